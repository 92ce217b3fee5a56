#pragma once

#include <array>
#include <string>

#include "engine/mechanisms/random.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::language {

/// On the game's entity: how far PuzzleScript's generator has come.
struct Draws {
  int count = 0;

  static Schema declare();
};

/// PuzzleScript's generator of random numbers.
class Rc4 {
 public:
  explicit Rc4(std::string_view key = "");

  /// In [0, 1].
  double fraction();
  int draws() const { return draws_; }

 private:
  std::array<std::uint8_t, 256> bytes_{};
  std::uint8_t i_ = 0;
  std::uint8_t j_ = 0;
  int draws_ = 0;
};

/// The random numbers of one action: by the seed and the turn or, with `as_puzzlescript`, the next of one long row.
class Chance {
 public:
  void start(Turn& turn);
  /// In [0, count).
  std::uint32_t below(std::uint32_t count);

  /// Whether the state must remember that this action has drawn some, even if it is cancelled.
  bool has_advanced() const { return is_rc4_ && rc4_.draws() != at_start_.draws(); }
  void store(World& world) const;

 private:
  Mulberry32 by_turn_{0};
  bool is_rc4_ = false;
  std::string key_;
  Rc4 rc4_;
  Rc4 at_start_;  ///< Of the action, which is often played again.
};

}  // namespace gridwright::language
