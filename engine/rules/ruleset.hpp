#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ecs/scheduler.hpp"
#include "engine/rules/action.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Where `win` and `lose` run: after the action, or in each Arrival.
enum class Judge { turn, submove };

/// The systems of `settle` do not run in a row: each runs once for every consequence that its `watch` has found.
/// Those of `own_action` run for every action past the standard seven, and `Turn::action` says which.
/// `early` and `late` come on either side of the action, in a level with a designer's own rules.
enum class Phase { before, submove, use_key, pick_up, arrival, after, settle, own_action, early, late };
inline constexpr std::size_t kPhaseCount = 10;
/// The system that works through Phase::settle, wherever it is placed. Levels with nothing to settle leave it out.
inline constexpr std::string_view kSettleSystem = "settle";

/// What the engine may assume of a system. Each promise enables a shortcut; with none it is slower but right.
struct SystemPromises {
  /// It keeps its components' promises, writes to no entity whose components are all `still`, links to no entity
  /// made during the game, and does not read the score or the turn count.
  bool contained = false;
  bool settled = false;     ///< While the agent waits or is stopped, it does nothing that the turn before left undone.
  bool forgetful = false;   ///< It reads neither previous cells nor trails.
  bool score_only = false;  ///< It changes nothing but the score.
  /// It ignores an agent that steps from one cell to another, unless one of the two holds something with a component
  /// that it `needs`; and it ignores `pick_up` and `use_key` unless the agent's cell or a neighbour does.
  bool local = false;
  /// An exception to `contained`: it may also change or destroy live entities that promise to be `only_moved`.
  bool consumes = false;
};

/// One rule of the turn. `Ruleset::add_system` registers it, and a Placement says when it runs.
struct System {
  std::string name;
  std::string help;
  Scheduler<Turn>::Function run = nullptr;
  /// It runs in levels that have any of these components; with none listed, in all.
  std::vector<const Schema*> needs{};
  SystemPromises promises{};
  /// @cond internal
  /// It only keeps previous cells or trails, and so runs only beside a system that is not forgetful.
  bool keeps_history = false;
  /// For a system of a submove: whether one into this cell gives it nothing to do, in `start` and every later state.
  /// One of Phase::early answers for a step to a neighbouring cell that has only scenery on it.
  bool (*is_futile)(const State& start, Cell target) = nullptr;
  /// @endcond
  /// For a system of Phase::settle: looks at the state and at `Turn::shifts`, changes nothing, and calls `Turn::wake`
  /// for each thing that there is to do.
  void (*watch)(Turn&) = nullptr;
  /// Systems that are left out of levels that run this one.
  std::vector<std::string> replaces{};
  /// @cond internal
  /// Tells the solver every way in which it can move, make or remove pieces in `start` and later. Without it, the
  /// solver has no estimate of how far a win is.
  void (*relax)(const State& start, Relaxation&) = nullptr;
  /// @endcond
  /// In place of `run` and `watch`, for a system that carries data. Any thread may call them, so they only read it.
  std::function<void(Turn&)> run_with_data{};
  std::function<void(Turn&)> watch_with_data{};
  /// It is how pieces get about by themselves. The editor runs such systems alone to show those pieces' routes.
  bool makes_routes = false;
  /// @cond internal
  /// It may treat `pick_up` and `use_key` otherwise than `wait`, though it is in neither's phase.
  bool tells_actions_apart = false;
  /// @endcond

  bool watches() const { return watch != nullptr || watch_with_data; }
};

/// @cond internal
/// The `relax` of a system that moves, makes and removes no agent, pushable or collectible.
inline void relaxes_nothing(const State& /*start*/, Relaxation& /*relaxation*/) {}
/// @endcond

/// Makes a `void(Turn&)` function schedulable.
template <void (*Plain)(Turn&)>
inline constexpr Scheduler<Turn>::Function system_function = &Scheduler<Turn>::without_tick<Plain>;

/// For a system's `needs`.
template <class... Components>
std::vector<const Schema*> schemas_of() {
  return {&schema_of<Components>()...};
}

/// What a move function or an objective reads that the solver would otherwise leave out of its key.
struct Reads {
  bool declared = false;                    ///< If not, it is taken to read everything, the score included.
  std::vector<const Schema*> components{};  ///< Those among the `unread` that it does read.
  /// The turn count from which further turns make no difference to it. Null if it never reads the count.
  std::int64_t (*turn_horizon)(const State&) = nullptr;
};

/// One submove: the cell to enter, and the way that the agent is going.
struct PathStep {
  Cell target;
  Offset direction;
};
using Path = std::vector<PathStep>;

/// Turns a direction into the cells that the agent tries to enter, in order.
struct MoveFunction {
  std::string name;
  std::string help;
  /// Appends to an empty path.
  void (*plan)(const State&, Cell from, Offset direction, Path& path) = nullptr;
  Reads reads{};
  const Schema* parameters = nullptr;
  bool wraps = false;  ///< Whether pushed entities wrap around the edges too.
  bool fixed = false;  ///< Whether a path depends on nothing but the cell and the direction.
};

/// @cond internal
/// Where a move that `wraps` takes a cell that is at most one board's length off the board.
constexpr Cell wrapped(Size size, Cell cell) {
  return {(cell.x + size.width) % size.width, (cell.y + size.height) % size.height};
}
/// @endcond

/// Something that keeps an objective from holding. The text follows the entity's name, or stands alone without one.
struct Lack {
  Entity entity;
  std::string text;
};

/// One part of a level's goal, as a player is told it.
struct GoalStep {
  std::string text;        ///< Such as "Push every box onto an exit."
  std::string progress{};  ///< Such as "2 of 4". Empty where there is nothing to count.
  bool is_met = false;
};

/// Says when a level is won.
struct Objective {
  std::string name;
  std::string help;
  bool (*holds)(const State&) = nullptr;
  Reads reads{};
  const Schema* parameters = nullptr;
  /// Appends what is still to be done, for the debugger. Without it, the debugger shows `help`.
  void (*lacks)(const State&, std::vector<Lack>&) = nullptr;
  /// @cond internal
  /// Tells the solver where pieces have to be for a win, and which cells can matter to it.
  void (*relax)(const State& start, Relaxation&) = nullptr;
  /// @endcond
  /// In a level that has this component, the parameters are also a component of `State::kGameEntity`, which play may
  /// change. That is how an objective remembers, and `from_state` carries it on.
  const Schema* tracks = nullptr;
  /// In place of `holds` and `lacks`, for an objective that carries data. Any thread may call them.
  std::function<bool(const State&)> holds_with_data{};
  std::function<void(const State&, std::vector<Lack>&)> lacks_with_data{};
  /// Appends its parts and how far each has come, for a player. Without it, the player sees `help`.
  void (*steps)(const State&, std::vector<GoalStep>&) = nullptr;

  bool is_met(const State& state) const { return holds != nullptr ? holds(state) : holds_with_data(state); }
  bool lists_lacks() const { return lacks != nullptr || lacks_with_data; }
  std::vector<Lack> lacks_in(const State& state) const;
};

/// @cond internal
/// Says how many times over the agent makes a move, while a live entity has the component.
struct Pace {
  ComponentId component = 0;
  int (*repeats)(Turn&) = nullptr;
};
/// @endcond

/// What components promise in one level: what they declare, unless that has been replaced.
class ComponentPromises {
 public:
  void set(const Schema& component, Promises promises) { replaced_[component.id] = promises; }
  Promises of(const Schema& component) const {
    const auto found = replaced_.find(component.id);
    return found != replaced_.end() ? found->second : component.promises;
  }

 private:
  std::map<ComponentId, Promises> replaced_;
};

/// A system's place in a phase.
struct Placement {
  std::string system;
  std::optional<Judge> only_with{};
};

/// Everything that a level can name: components, systems, move functions, objectives and actions, and the turn's order.
/// A game copies `standard_rules()` and adds its own. A repeated or unknown name throws std::invalid_argument.
class Ruleset {
 public:
  template <class... Components>
  void add_components() {
    (add_component(schema_of<Components>()), ...);
  }
  /// The schema must outlive the ruleset and every state made with it.
  void add_component(const Schema& schema);
  void add_system(System system);
  void add_move(MoveFunction move);
  void add_objective(Objective objective);
  /// Systems of Phase::own_action carry it out.
  Action add_action(ActionInfo action) { return actions_.add(std::move(action)); }

  /// These two replace what was declared. They are for `Catalog::level_rules`, which knows one level.
  void set_promises(std::string_view system, SystemPromises promises);
  void set_promises(const Schema& component, Promises promises) { promises_.set(component, promises); }

  /// @cond internal
  /// Hides any component of the same name.
  void add_own_component(std::shared_ptr<const Schema> schema);
  /// Each takes the place of the one of its name, if there is one.
  void replace_system(System system);
  void replace_objective(Objective objective);
  void place_first(Phase phase, Placement placement);
  Pace pace;
  /// @endcond

  /// A system runs only where it has been placed.
  void place_last(Phase phase, Placement placement);
  void place_after(Phase phase, std::string_view existing, Placement placement);

  const std::vector<const Schema*>& components() const { return components_; }
  const std::vector<MoveFunction>& moves() const { return moves_; }
  const std::vector<Objective>& objectives() const { return objectives_; }
  const ActionTable& actions() const { return actions_; }
  const ComponentPromises& promises() const { return promises_; }
  const std::vector<Placement>& placements(Phase phase) const { return phases_.at(static_cast<std::size_t>(phase)); }

  /// Null if there is none, as for the next three.
  const Schema* find_component(std::string_view name) const;
  const System* find_system(std::string_view name) const;
  const MoveFunction* find_move(std::string_view name) const;
  const Objective* find_objective(std::string_view name) const;

 private:
  std::vector<const Schema*> components_;
  std::vector<System> systems_;
  std::vector<MoveFunction> moves_;
  std::vector<Objective> objectives_;
  ActionTable actions_;
  ComponentPromises promises_;
  std::vector<std::shared_ptr<const Schema>> own_components_;
  std::array<std::vector<Placement>, kPhaseCount> phases_;
};

/// The built-in components, systems, move functions and objectives.
const Ruleset& standard_rules();

}  // namespace gridwright
