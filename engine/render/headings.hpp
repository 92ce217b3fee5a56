#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "engine/ecs/journal.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Which way each piece last moved, and where it started. Drawing needs these, and a State does not keep them.
/// To undo, go back to a copy.
class Headings {
 public:
  /// Takes in some changes of a journal. `state` is the one after them.
  void follow(const State& state, const Journal& journal, std::span<const Change> changes);
  /// The same for a game that keeps no journal, from the states before and after a turn.
  void follow(const State& before, const State& after);

  bool empty() const { return moved_.empty(); }
  /// Both are nothing for a piece that has not moved. A jump, as through a portal, leaves the heading as it was.
  std::optional<Offset> heading(Entity piece) const;
  std::optional<Cell> home(Entity piece) const;

 private:
  struct Moved {
    Entity piece{};
    Cell home{};
    std::optional<Offset> heading{};
  };

  const Moved* find(Entity piece) const;
  Moved& note(Entity piece, Cell from);

  std::unordered_map<std::uint32_t, Moved> moved_;  ///< By the piece's index.
};

/// @cond internal
/// Whether a move is a step off one edge of the board and on at the other.
bool wraps_round(const State& state, Offset moved);
/// @endcond

}  // namespace gridwright
