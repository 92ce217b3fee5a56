#pragma once

#include <functional>

#include "engine/debug/recording.hpp"
#include "engine/render/painter.hpp"

namespace gridwright {

inline constexpr int kMostGifTurns = 2000;

struct GifOptions {
  std::size_t branch = 0;
  int first_turn = 0;
  std::optional<int> last_turn{};    ///< The branch's last, if not given.
  std::optional<int> cell_pixels{};  ///< 48, or less for a large level.
  double turns_per_second = 4;
  bool animated = true;         ///< If not, each turn is one frame.
  Rgba background{24, 26, 33};  ///< Unless the texture map has one.
  /// Told the fraction done after each turn. Returning false cancels, and no file is written.
  std::function<bool(double)> progress{};
  bool whole_board = false;  ///< Even with `flickscreen` or `zoomscreen`.
};

/// Turns of a branch as a looping GIF. A worker thread needs its own copy of the recording and its own painter.
Result<std::string> encode_gif(const Recording& recording, Painter& painter, const GifOptions& options);
/// The same in a file, marked as a picture.
Result<Done> save_gif(const Recording& recording, Painter& painter, const std::string& path, const GifOptions& options);

}  // namespace gridwright
