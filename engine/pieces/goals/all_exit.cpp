#include <fmt/core.h>

#include "engine/pieces/goals/exits.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

struct AllExitGoal {
  bool lost_twin = false;

  static void note_lost_twin(World& world, Entity doomed) {
    if (world.has<Twin>(doomed) && world.has<Position>(doomed))
      world.emplace_or_replace(State::kGameEntity, AllExitGoal{true});
  }
  static Schema declare() {
    Schema schema = describe<AllExitGoal>(
        "all_exit", "What the objective remembers.", {},
        {field("lost_twin", &AllExitGoal::lost_twin, "A twin has been destroyed, so there is no winning.")
             .since(2)
             .shown_as(Widget::when_set)});
    schema.before_destroy = note_lost_twin;
    return schema;
  }
};

/// Calls `report(Entity, const char*)` for each that is not where it should be.
template <class Report>
void each_straggler(const State& state, Report report) {
  const World& world = state.world();
  const auto check = [&](Entity walker) {
    if (world.has<Dead>(walker)) return report(walker, "is dead");
    if (!is_on_exit(world, walker)) report(walker, "is not on an exit");
  };
  if (from_row<AllExitGoal>(state.objective_row()).lost_twin) report(Entity{}, "a twin has been destroyed");
  check(state.agent());
  world.each_live<Twin>([&](Entity twin) {
    if (twin != state.agent() && world.has<Position>(twin)) check(twin);
  });
}

bool all_on_exits(const State& state) {
  bool holds = true;
  each_straggler(state, [&](Entity /*walker*/, const char* /*text*/) { holds = false; });
  return holds;
}

void lacks_exits(const State& state, std::vector<Lack>& lacks) {
  each_straggler(state, [&](Entity walker, const char* text) { lacks.push_back({walker, text}); });
}

void straggler_steps(const State& state, std::vector<GoalStep>& steps) {
  std::size_t left = 0;
  each_straggler(state, [&](Entity /*walker*/, const char* /*text*/) { ++left; });
  steps.push_back({"Bring the agent and every twin onto exits at once.", fmt::format("{} to go", left), left == 0});
}

struct TwinCount {
  std::size_t twins = 0;
};

void count_twin(const Piece& piece, Linter& linter) {
  if (!linter.is_spawned() && !piece.has<Agent>()) ++linter.notes<TwinCount>().twins;
}

void lint_all_exit(Linter& linter) {
  const std::size_t walkers = linter.notes<TwinCount>().twins + 1;
  const std::size_t exits = linter.count_with_spawned<Exit>();
  if (linter.level().objective.name == "all_exit" && exits < walkers)
    linter.report("/objective",
                  fmt::format("there are more walkers ({}) than exits for them to stand on ({})", walkers, exits));
}

}  // namespace

void add_all_exit(Kit& kit) {
  kit.rules.add_objective({.name = "all_exit",
                           .help = "Bring the agent and every twin onto exits at once.",
                           .holds = all_on_exits,
                           .reads = {.declared = true},
                           .parameters = &schema_of<AllExitGoal>(),
                           .lacks = lacks_exits,
                           .relax = kit.rules.find_objective("exit")->relax,
                           .tracks = &schema_of<Twin>(),
                           .steps = straggler_steps});
  kit.lints.push_back({"all_exit", &schema_of<Twin>(), count_twin, lint_all_exit});
}

}  // namespace gridwright
