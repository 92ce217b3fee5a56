#pragma once

#include <cstdint>
#include <initializer_list>

#include "engine/level/level.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright::testing {

/// A random level in the making, with its dice. Draw one number a statement, or in braces, since the order of a call's
/// arguments differs between compilers.
class Strewing {
 public:
  explicit Strewing(std::uint32_t seed) : random(seed) {}

  /// Both ends are included.
  int between(int low, int high);
  bool one_in(int count) { return between(1, count) == 1; }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }
  /// A value for a field `facing`.
  const char* any_facing() { return among({"up", "down", "left", "right"}); }
  /// One of few, so that pieces are often wired together.
  const char* any_channel() { return among({"a", "a", "b"}); }

  /// A cell from which a piece of that footprint stays on the board.
  Cell any_cell(Size footprint = {1, 1});
  /// Puts it on any cell, whatever is there.
  Cell place(const EntitySpec& spec);
  /// For bodies: puts it where nothing else was put apart, or anywhere if the board is too full.
  Cell place_apart(const EntitySpec& spec, Size footprint = {1, 1});
  /// Puts it there, and later pieces apart from it.
  void place_at(Cell cell, const EntitySpec& spec);
  bool is_taken(Cell cell) const;

  Mulberry32 random;
  Level level;

 private:
  std::vector<Cell> taken_;
};

// Each adds one or two small groups of pieces, with random settings, to a level of at least 3 by 3 cells that has an
// agent called "hero". The level must stay valid, and its states finite.
void strew_motion(Strewing& strewing);
void strew_signals(Strewing& strewing);
void strew_guards(Strewing& strewing);

}  // namespace gridwright::testing
