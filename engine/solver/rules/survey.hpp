#pragma once

#include <memory>
#include <vector>

#include "engine/rules/relaxation.hpp"
#include "engine/solver/rules/deeds.hpp"

namespace gridwright {

using Quantifier = language::ConditionSyntax::Quantifier;

/// What a level's own rules and its built-in systems can do between them. The bounds under rules all start from this.
struct Survey {
  /// Null unless the level has rules of its own on entities, and all that can happen in it can be put in these terms.
  static std::shared_ptr<const Survey> of(const State& start);

  const language::Program& program() const { return *rules; }
  bool is_walled(Cell cell) const { return (census.scenery[size.number(cell)] & walls) != 0; }
  /// Whether a deed only makes the agent take the step that it was about to.
  bool is_agents_step(const Deed& deed) const;

  Size size;
  Judge judge = Judge::turn;
  int forbidden_line = 0;
  std::shared_ptr<const language::Program> rules;
  Census census;
  Deeds deeds;
  /// Of the built-in systems. Its wanderers include all that the rules can move or remove.
  Relaxation systems{};
  /// Of the built-in objective, if a win needs that. It may be incomplete.
  Relaxation objective{};

  std::vector<Sorts> possible{};  ///< By cell: all that may ever be on it.

  Sorts erratic = 0;  ///< It may move, come or go in ways that the deeds and the agent's pushes do not tell.
  Sorts rooted = 0;   ///< It never moves, and only deeds make and remove it.
  Sorts changed = 0;  ///< The rules can move or remove it.
  Sorts walls = 0;    ///< As scenery, it stops whatever walks or is pushed.
  bool has_single_steps = false;    ///< The move function is the default, and nothing adds to it.
  bool has_refined_bodies = false;  ///< Blocking is more than a matter of what stands on a cell.
  bool has_throws = false;          ///< Machines can put the agent or a body on another cell.
  /// Whether the agent moves only by its intent, once in an action, and by what `systems` describes.
  bool agent_obeys = false;
  /// Whether nothing moves it but rules that carry it, and one step along the board in an action.
  bool agent_walks = false;
  /// Whether an action takes it one cell at most, along the board, perhaps by a rule that `is_agents_step`.
  bool agent_steps = false;
  bool agent_keeps_out_of_walls = false;
  /// Whether it enters any cell that has nothing solid, and nothing of its layer.
  bool has_plain_steps = false;
};

/// Without the systems that play a level's own rules.
Lifecycle without_rounds(const Lifecycle& lifecycle);

}  // namespace gridwright
