#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/expander.hpp"

namespace gridwright {

/// Tells how near a state is to the states along a win, which are its path. States are compared by where their boxes
/// stand if there are any, and otherwise by the bits of their keys.
class PathGuide {
 public:
  struct Nearness {
    int cost = 0;   ///< Lower for a state that is more like the path, or like a later part of it.
    int place = 0;  ///< Of the state of the path that gives this.
  };

  /// The path is the store's first states.
  void follow(Expander& expander, const AStarStore& store, std::uint32_t states);
  /// Looks only at the part of the path around a place.
  Nearness nearness(Expander& expander, std::span<const Word> key, int actions, int around);
  std::uint64_t bytes() const { return path_.capacity() * sizeof(Word); }

 private:
  std::span<const Word> bits_of(Expander& expander, std::span<const Word> key, int actions);

  std::size_t words_ = 1;
  std::vector<Word> path_;
  std::vector<TileNumber> boxes_;
  std::vector<Word> bits_;
};

}  // namespace gridwright
