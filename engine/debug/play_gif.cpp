#include "engine/debug/play_gif.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/debug/compare.hpp"
#include "engine/debug/replay.hpp"
#include "engine/pictures/gif_writer.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/animation.hpp"
#include "engine/render/settled.hpp"

namespace gridwright {
namespace {

constexpr int kUsualCellPixels = 48;
constexpr int kUsualLongestSide = 960;
constexpr int kLargestGifSide = 4096;

// In hundredths of a second, as GIF counts. Viewers slow down anything under 2.
constexpr int kShortestDelay = 2;
constexpr int kFrameDelay = 4;
constexpr int kOpeningDelay = 70;
constexpr int kClosingDelay = 150;

/// Draws a state and its animation. A cell's draw list is kept until a turn touches the cell.
class Camera {
 public:
  Camera(Painter& painter, Size board, int cell_pixels)
      : painter_(&painter), board_(board), cell_pixels_(cell_pixels), lists_(board.area()) {}

  void forget(std::span<const Cell> cells) {
    for (const Cell cell : cells) {
      if (board_.contains(cell)) lists_[board_.number(cell)].reset();
    }
  }

  void look_over(const State& state) { art_ = draw_board_overlays(painter_->style(), state); }

  Image shoot(const State& state, const Animation& animation) {
    const std::vector<PlacedItem> effects = animation.effects();
    return render_board(board_, cell_pixels_, [&](Cell cell) {
      std::optional<DrawList>& kept = lists_[board_.number(cell)];
      if (!kept) kept = painter_->draw_cell(state, cell);
      DrawList list = art_.merged(cell, *kept);
      animation.displace(state, cell, list);
      for (const PlacedItem& effect : effects) {
        if (effect.cell == cell) list.push_back(effect.item);
      }
      return list;
    });
  }

 private:
  Painter* painter_;
  Size board_;
  int cell_pixels_;
  std::vector<std::optional<DrawList>> lists_;
  BoardArt art_;
};

/// Adds `delay` worth of frames: short ones while anything moves, then one for the rest.
void film(const State& state, Animation& animation, Camera& camera, GifWriter& gif, int delay) {
  camera.look_over(state);
  while (delay > 0) {
    const int shown = animation.is_busy() && delay >= kFrameDelay + kShortestDelay ? kFrameDelay : delay;
    animation.advance(shown / 100.0);
    gif.add_frame(camera.shoot(state, animation), shown);
    delay -= shown;
  }
}

}  // namespace

Result<std::string> encode_gif(const Recording& recording, Painter& painter, const GifOptions& options) {
  const Point last = recording.clamped({options.branch, options.last_turn.value_or(std::numeric_limits<int>::max())});
  const int turns = last.turn - options.first_turn;
  if (options.first_turn < 0 || turns < 0) {
    return Error{"", "", fmt::format("the first turn must be from 0 to {}, not {}", last.turn, options.first_turn)};
  }
  if (turns > kMostGifTurns) {
    return Error{"", "",
                 fmt::format("a GIF holds at most {} turns, not {}; choose a part of the play", kMostGifTurns, turns)};
  }
  const Size board = recording.start().world().size();
  const int longest = std::max(board.width, board.height);
  const int cell_pixels = options.cell_pixels.value_or(std::clamp(kUsualLongestSide / longest, 1, kUsualCellPixels));
  if (cell_pixels < 1 || cell_pixels > kLargestGifSide / longest) {
    return Error{"", "",
                 fmt::format("a GIF is at most {} pixels a side, so a cell can have 1 to {}", kLargestGifSide,
                             kLargestGifSide / longest)};
  }
  const double speed = options.turns_per_second > 0.1 ? options.turns_per_second : 0.1;
  const int turn_delay = std::max(kShortestDelay, static_cast<int>(std::lround(100 / speed)));

  GifWriter gif({board.width * cell_pixels, board.height * cell_pixels}, options.background);
  Camera camera(painter, board, cell_pixels);
  Animation animation;
  animation.set_enabled(options.animated);
  Replay replay(recording, last.branch, options.first_turn);
  film(as_drawn(replay.state()), animation, camera, gif, kOpeningDelay);
  while (replay.turn() < last.turn && replay.next()) {
    const Events events = replay.record().events();
    camera.forget(cells_touched(replay.state(), events));
    if (replay.record().fault == nullptr) animation.show(replay.state(), *events.journal, events.changes, events.notes);
    film(as_drawn(replay.state()), animation, camera, gif, replay.turn() == last.turn ? kClosingDelay : turn_delay);
    if (options.progress && !options.progress(static_cast<double>(replay.turn() - options.first_turn) / turns)) {
      return Error{"", "", "cancelled, so it was not written"};
    }
  }
  return std::move(gif).finish();
}

Result<Done> save_gif(const Recording& recording, Painter& painter, const std::string& path,
                      const GifOptions& options) {
  Result<std::string> bytes = encode_gif(recording, painter, options);
  return bytes ? write_file(path, marked_as(OutputKind::picture, *std::move(bytes))) : bytes.error().in_file(path);
}

}  // namespace gridwright
