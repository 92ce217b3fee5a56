#pragma once

#include <string>
#include <vector>

#include "engine/analysis/progress.hpp"
#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// Whether a level can be won without using one piece, or firing one rule, that has `must_use`.
///
/// A piece is used once the player moves, takes or touches it; to have a player or a pushable on its cell is to touch
/// it, unless it is solid or collectible, and so is to go through the gap that a solid one has left. One that something
/// else has changed is used if the same actions do not win without it. One that nothing can change is used by a turn
/// that would have gone differently without it. A level's own rules may read any piece, so there a piece is used,
/// changed or not, if the same actions do not win without it.
struct Cheat {
  enum class Kind { found, none, unknown };

  std::string label;  ///< As `entity_label` gives it, or such as "the rule on line 3".
  std::string id{};   ///< Empty if the piece has none.
  Cell cell{};        ///< Its holder's, if it is held.
  Kind kind = Kind::unknown;
  std::vector<Action> actions{};  ///< If found, the shortest win that does not use it.
  Limit limit = Limit::none;      ///< If unknown.
  /// No play can leave the piece alone for even one turn, as with the floor under the agent. The mark then says nothing
  /// of the level.
  bool is_used_at_once = false;
  bool has_no_win = false;  ///< The level is known to be unsolvable, so nor does it here.

  int line = 0;  ///< A rule has this, and no `cell`.

  std::string text() const;
};

/// One for each marked piece, in entity order, and then for each marked rule; or the level's first error. Wins of every
/// length are searched.
Result<std::vector<Cheat>> find_cheats(const Level& level, const SolveOptions& options, Progress* progress,
                                       const Catalog& catalog);

}  // namespace gridwright
