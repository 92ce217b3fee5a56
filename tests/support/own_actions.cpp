#include "tests/support/own_actions.hpp"

#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

struct Curtain {
  static Schema declare() { return describe<Curtain>("curtain", ""); }
};

bool has_curtain(const Level& level) {
  bool found = false;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    for (const EntitySpec& spec : stack)
      found = found || spec.prefab == "curtain" || spec.components.find("curtain") != nullptr;
  });
  return found;
}

void open_curtains(Turn& turn) {
  if (turn.is_over() || turn.state().actions().name(turn.action()) != "chant" || turn.agent_position()->x != 2) return;
  for (const Entity curtain : turn.world().entities_with(component_id<Curtain>)) turn.world().destroy(curtain);
}

}  // namespace

Catalog chanting_catalog(int fillers, bool promises) {
  Catalog catalog = standard_catalog();
  catalog.rules.add_components<Curtain>();
  catalog.prefabs.push_back({"curtain", EntitySpec{}.add("curtain").add("blocking")});
  catalog.rules.add_action({.name = "shrug", .key = "D"});
  catalog.rules.add_system(
      {.name = "open_curtains",
       .help = "",
       .run = system_function<open_curtains>,
       .needs = schemas_of<Curtain>(),
       .promises = {.contained = promises, .settled = promises, .forgetful = promises, .local = promises},
       .relax = promises ? relax_wanderers<Curtain> : nullptr});
  catalog.rules.place_last(Phase::own_action, {"open_curtains"});
  catalog.level_rules.emplace_back([fillers](const Level& level, Ruleset& rules) {
    if (!has_curtain(level)) return;
    for (int i = 0; i < fillers; ++i) rules.add_action({"gesture_" + std::to_string(i)});
    rules.add_action({"chant", "Takes the curtains away.", "Q", "no curtain hears it"});
  });
  return catalog;
}

Level curtained(const std::vector<std::string>& rows) { return board(rows, {{'|', {EntitySpec::of("curtain")}}}); }

}  // namespace gridwright::testing
