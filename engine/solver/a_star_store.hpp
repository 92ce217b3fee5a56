#pragma once

#include "engine/solver/state_store.hpp"

namespace gridwright {

/// A store whose labels hold what A* needs: the fewest actions known to reach a state, and whether it is closed.
/// `set_parent` with a number of actions opens a state again.
class AStarStore : public StateStore {
 public:
  static constexpr std::uint16_t kUnreached = 0x7FFF;

  explicit AStarStore(std::uint32_t key_bits) : StateStore(key_bits, Load::high) {}

  int actions(std::uint32_t number) const { return label(number) & kUnreached; }
  bool is_closed(std::uint32_t number) const { return label(number) >= kClosed; }
  void close(std::uint32_t number) { set_label(number, label(number) | kClosed); }

 private:
  static constexpr std::uint16_t kClosed = 0x8000;
};

}  // namespace gridwright
