#include "engine/rules/state.hpp"
#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

/// An objective's parameters are declared as a component's fields are.
struct Outlast {
  int turns = 5;

  static Schema declare() {
    return describe<Outlast>("outlast", "", {},
                             {field("turns", &Outlast::turns, "Turns to survive first.").range(0, 999)});
  }
};

std::int64_t turns_to_outlast(const State& state) {
  return from_row<Outlast>(state.setup().objective_parameters.data()).turns;
}

bool is_on_exit(const State& state) {
  const auto* position = state.world().try_get<Position>(state.agent());
  return position != nullptr && state.world().any_at<Exit>(*position);
}

bool has_outlasted(const State& state) { return state.turn() >= turns_to_outlast(state) && is_on_exit(state); }

void list_lacks(const State& state, std::vector<Lack>& lacks) {
  const std::int64_t left = turns_to_outlast(state) - state.turn();
  if (left > 0)
    lacks.push_back({state.agent(), "must last " + std::to_string(left) + (left == 1 ? " more turn" : " more turns")});
  if (!is_on_exit(state)) lacks.push_back({state.agent(), "is not on an exit"});
}

}  // namespace

void add_outlast(Ruleset& rules) {
  rules.add_objective({.name = "outlast",
                       .help = "Survive some turns, then reach an exit.",
                       .holds = has_outlasted,
                       .reads = {.declared = true, .turn_horizon = turns_to_outlast},
                       .parameters = &schema_of<Outlast>(),
                       .lacks = list_lacks});
}

}  // namespace marsh
