#pragma once

#include <vector>

#include "engine/solver/expander.hpp"

namespace gridwright {

/// Finds the states that differ only in their reserves, such as health or energy. One with no less of each, reached in
/// no more actions, makes the other needless.
class Dominance {
 public:
  /// Whether a stored state makes this one needless. If not, closes those that this one does.
  bool is_needless(const Expander& expander, AStarStore& store, std::span<const Word> key, int actions);
  std::uint64_t bytes() const { return (heads_.capacity() + next_.capacity()) * sizeof(std::uint32_t); }

 private:
  void catch_up(const Expander& expander, const AStarStore& store);
  std::uint32_t& head_of(const Expander& expander, std::span<const Word> key);

  /// Chains of states, newest first, by the hash of their keys without the reserves.
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> next_;  ///< By state.
  std::vector<Word> rest_;
  std::vector<Word> other_;
};

}  // namespace gridwright
