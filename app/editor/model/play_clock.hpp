#pragma once

#include <optional>

namespace gridwright::editor {

/// Says when a game in real time is due its next tick.
class PlayClock {
 public:
  /// Call it every frame, with nothing while the game should stand still. After a stall one tick is due, not many.
  bool is_due(double now, std::optional<double> interval) {
    if (!interval) {
      last_tick_.reset();
      return false;
    }
    if (!last_tick_) last_tick_ = now;
    if (now < *last_tick_ + *interval) return false;
    last_tick_ = now < *last_tick_ + 2 * *interval ? *last_tick_ + *interval : now;
    return true;
  }

 private:
  std::optional<double> last_tick_;
};

}  // namespace gridwright::editor
