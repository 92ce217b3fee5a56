#pragma once

#include <map>

#include "engine/debug/timeline.hpp"
#include "engine/render/headings.hpp"

namespace gridwright {

/// The headings at any point of a play, however the cursor got there. Playing on costs no replay.
class HeadingHistory {
 public:
  /// At the cursor. Valid until the next call.
  const Headings& at(const Timeline& timeline);
  /// At the end of a turn, which must exist.
  Headings after(const Recording& recording, std::size_t branch, int turn);

 private:
  /// The branch that owns a turn, and the turn.
  using Key = std::pair<std::size_t, int>;

  void keep(const Recording& recording, std::size_t branch, int turn, const Headings& headings);

  std::uint64_t identity_ = 0;
  std::map<Key, Headings> kept_;  ///< The latest turns asked for, and every `stride_`th.
  int stride_ = 1;
  std::optional<std::uint64_t> revision_;
  Headings current_;
};

}  // namespace gridwright
