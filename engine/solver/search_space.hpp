#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/action.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A game narrowed to what can affect its outcome. Every narrowing rests on the promises of the level's components,
/// systems, move function and objective, and is left out where one of them makes none.
struct SearchSpace {
  /// Without loot that nothing reads, and without the systems that only keep score or count unread turns.
  State start;
  /// Those that can differ from each other. `wait` comes before the actions that may do no more than it.
  std::vector<Action> actions{};
  /// The same, but always with `wait`: the start has not been judged yet, so waiting may win there.
  std::vector<Action> first_actions{};
  /// Sets of entities that can swap cells with no effect on the outcome, each in the reading order of its cells.
  std::vector<std::vector<Entity>> interchangeable{};
  /// Turn counts from here on are all alike. The turn limit needs none: a state's first visit is its best.
  std::int64_t turn_horizon = 0;
  bool reads_score = false;
  bool counts_turns = false;
  /// Entities that never share a cell with each other, and on how many cells they will be seen. `narrow` names none.
  std::vector<Entity> kept_apart{};
  std::size_t room_apart = 0;
  std::vector<Relaxation::Reserve> reserves{};  ///< Nor any of these.
  bool needs_interchangeable = false;           ///< One of them can be destroyed. That state is lost, and has no key.
  bool has_slow_rules = false;
  bool remembers_endings = false;  ///< See EndingCache. `narrow` does not ask for it.
  bool keeps_all = false;          ///< Of bare slots: nothing is left out, folded or estimated.

  /// Whether a step may take so long that a look at the clock costs nothing beside it.
  bool has_slow_steps() const {
    return start.world().live_count() > 48 || start.world().size().area() > 2048 || has_slow_rules;
  }
};

/// Sets the turn count, which keys may leave out, without a record in the journal.
void restore_turn(State& state, int turn);

/// Whether loot, and the systems that keep score, stay in. The score itself stays out of the key either way.
enum class Scoring { dropped, kept };

SearchSpace narrow(const State& state, Scoring scoring = Scoring::dropped);

/// The sets that would be interchangeable, if no system consumed them.
std::vector<std::vector<Entity>> alike_pieces(const State& state);
/// Destroys those to which nothing that is read links.
void drop_unlinked(State& state, std::span<const Entity> entities);

}  // namespace gridwright
