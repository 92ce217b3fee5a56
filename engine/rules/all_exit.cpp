#include "engine/rules/all_exit.hpp"

#include "engine/rules/damage.hpp"
#include "engine/rules/state.hpp"
#include "engine/rules/twins.hpp"

namespace gridwright {
namespace {

/// Calls `report(Entity, const char*)` for each that is not where it should be.
template <class Report>
void each_straggler(const State& state, Report report) {
  const World& world = state.world();
  const auto check = [&](Entity walker) {
    const auto* position = world.try_get<Position>(walker);
    if (world.has<Dead>(walker)) return report(walker, "is dead");
    if (position == nullptr || !world.any_at<Exit>(*position)) report(walker, "is not on an exit");
  };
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

}  // namespace

void add_all_exit(Ruleset& rules) {
  rules.add_objective({.name = "all_exit",
                       .help = "Bring the agent and every twin onto exits at once.",
                       .holds = all_on_exits,
                       .reads = {.declared = true},
                       .lacks = lacks_exits});
}

}  // namespace gridwright
