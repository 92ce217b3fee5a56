#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/ecs/world.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/lifecycle.hpp"

namespace gridwright {

/// Where an entity came from in its level.
struct Origin {
  Symbol id;
  Symbol prefab;
  std::uint32_t order = 0;
};

/// @cond internal
/// A prefab that the level's systems may spawn.
struct Blueprint {
  Symbol prefab;
  std::vector<std::pair<const Schema*, Row>> components;
  bool is_loose = false;  ///< Its place in entity order cannot matter.
};

/// Whether a piece of the level can be told from others by more than what and where it is.
enum class Identity : std::uint8_t {
  named,
  alike,     ///< No: the level has others of its sort.
  makeable,  ///< No: others of its sort can be made.
};

class DerivedData;
/// @endcond

/// What stays the same through a whole game.
struct Setup {
  MoveFunction move;
  Row move_parameters;
  Objective objective;
  Row objective_parameters;
  Judge judge = Judge::turn;
  std::uint32_t seed = 0;
  std::optional<int> turn_limit;
  /// @cond internal
  Pace pace;
  int first_turn = 0;
  std::string seed_text;             ///< For PuzzleScript's generator.
  std::vector<Origin> live_origins;  ///< By slot, as are the next.
  std::vector<Origin> scenery_origins;
  std::vector<std::shared_ptr<const Schema>> own_components;  ///< Those that the level defines.
  std::vector<Blueprint> blueprints;
  std::shared_ptr<DerivedData> derived;                   ///< See `derived`.
  std::shared_ptr<const Ruleset> own_rules;               ///< Keeps alive what a level's own systems point to.
  std::shared_ptr<const language::Program> program;       ///< Null in a level with no rules of its own.
  int forbidden_line = 0;                                 ///< An action that fires the rule on this line is cancelled.
  std::shared_ptr<language::Checkpoints> checkpoints;     ///< Null unless the game can restart.
  std::shared_ptr<const language::SlotRules> slot_rules;  ///< Null unless the pieces are kept in slots.
  /// By live slot. Empty in a level that has no rules of its own and spawns nothing.
  std::vector<Identity> identities;
  /// @endcond
  ActionTable actions;
  ComponentPromises promises;
};

/// A game at one moment; `Reducer::init` makes one. A copy shares all that cannot change, so it costs what the
/// moving pieces do. Live entities' slots are in entity order, after the one that holds the Game component.
class State {
 public:
  static constexpr Entity kGameEntity{0, 1};

  /// @cond internal
  State(World start, std::shared_ptr<const Setup> setup, Lifecycle lifecycle);
  const Lifecycle& lifecycle() const { return *lifecycle_; }
  void set_lifecycle(Lifecycle lifecycle);
  /// The top of PuzzleScript's undo stack. Only the `undo` action reads it, so the journal leaves it out. Null where
  /// the undo and restart keys do nothing, as in a search.
  std::shared_ptr<const language::PastBoard> past;
  /// @endcond

  World& world() { return world_; }
  const World& world() const { return world_; }
  const Setup& setup() const { return *setup_; }
  const ActionTable& actions() const { return setup_->actions; }

  Game game() const { return world_.get<Game>(kGameEntity); }
  int turn() const { return game().turn; }
  std::int64_t score() const { return game().score; }
  GameStatus status() const { return game().status; }

  /// The objective's parameters as they stand now. See `Objective::tracks`.
  const Word* objective_row() const {
    const Schema* schema = setup_->objective.parameters;
    const Word* tracked = schema != nullptr ? world_.row(kGameEntity, schema->id) : nullptr;
    return tracked != nullptr ? tracked : setup_->objective_parameters.data();
  }

  /// The first agent on the board, or no entity.
  Entity agent() const {
    const Entity first = world_.first_live<Agent>();
    return world_.has<Position>(first) ? first : agent_on_board();
  }

  /// Entities made during the game have no id, and come last in entity order. They have a prefab only in a level with
  /// rules of its own.
  Origin origin(Entity entity) const;
  std::uint32_t order(Entity entity) const { return origin(entity).order; }
  void sort_in_entity_order(std::vector<Entity>& entities) const;
  /// The living entity with this id, or no entity. Looks at every entity.
  Entity find(std::string_view id) const;
  /// All on a cell, in entity order.
  std::vector<Entity> entities_at(Cell cell) const;

  /// Replaces `found` with those on a cell that have the component, in entity order.
  template <class T>
  void find_at(Cell cell, std::vector<Entity>& found) const {
    found.clear();
    if (!world_.any_at<T>(cell)) return;
    world_.each_at(cell, [&](Entity entity) {
      if (world_.has<T>(entity)) found.push_back(entity);
    });
    sort_in_entity_order(found);
  }

 private:
  Entity agent_on_board() const;

  World world_;
  std::shared_ptr<const Setup> setup_;
  std::shared_ptr<const Lifecycle> lifecycle_;
};

}  // namespace gridwright
