#include "engine/solver/rules/decoration.hpp"

#include <algorithm>

#include "engine/language/checkpoints.hpp"
#include "engine/language/piece_index.hpp"
#include "engine/language/systems.hpp"
#include "engine/rules/verdict.hpp"
#include "engine/solver/rules/needed_rules.hpp"

namespace gridwright {
namespace {

using language::Program;

bool says_nothing(const Program& program, const Census& census, Sorts needed) {
  return program.group_count() == 0 && program.wins.empty() && program.losses.empty() && program.player.empty() &&
         census.layer_mates(needed & Census::kAgent) == 0 && program.settings().require_player_movement == 0;
}

/// Whether `restart` only leads back to this state, so that no shortest win has one. No machine may act on that board
/// before the next action, and it must not be a win itself.
bool restarts_in_vain(const State& start) {
  const Setup& setup = start.setup();
  const Program& program = *setup.program;
  const auto is_idle = [](const System& system) { return system.needs.empty() || system.promises.score_only; };
  const auto has_no_machine = [&](Phase phase) {
    return std::ranges::all_of(start.lifecycle().systems(phase), is_idle);
  };
  return !program.commands.checkpoint && !program.settings().as_puzzlescript &&
         program.settings().run_rules_on_level_start == 0 && setup.forbidden_line == 0 &&
         has_no_machine(Phase::settle) && has_no_machine(Phase::after) && !setup.objective.is_met(start) &&
         setup.checkpoints->of(start).bytes == language::save_entities(start).bytes;
}

/// The level's built-in systems, and those that play a program, which may be null.
Lifecycle lifecycle_with(const State& start, const Program* program) {
  Ruleset rules;
  bool settles_late = false;
  for (std::size_t number = 0; number < kPhaseCount; ++number) {
    const auto phase = static_cast<Phase>(number);
    for (const System& system : start.lifecycle().systems(phase)) {
      const bool judges = system.name == kWinSystem || system.name == kLoseSystem || system.name == kVerdictSystem;
      settles_late |= language::settles_late(system);
      if (language::plays_rules(system) && !judges) continue;
      if (rules.find_system(system.name) == nullptr)
        rules.add_system(judges && program == nullptr ? *standard_rules().find_system(system.name) : system);
      rules.place_last(phase, {system.name});
    }
  }
  if (program != nullptr) language::install_rounds(*program, rules);
  const auto has = [](const Schema& /*schema*/) { return true; };
  return Lifecycle(rules, start.setup().judge, has).narrowed(has, [&](const System& system) {
    return settles_late || !language::settles_late(system);
  });
}

void forget_rules(Setup& setup, World& world) {
  setup.program = nullptr;
  std::ranges::replace(setup.identities, Identity::alike, Identity::named);
  if (setup.blueprints.empty()) setup.identities.clear();
  for (Blueprint& blueprint : setup.blueprints)
    std::erase_if(blueprint.components,
                  [](const auto& component) { return component.first->id == component_id<Kind>; });
  for (const Entity piece : world.live_entities()) world.remove<Kind>(piece);
}

}  // namespace

SearchSpace without_decoration(SearchSpace space) {
  const State& whole = space.start;
  const Program* program = whole.setup().program.get();
  if (program == nullptr || space.reads_score || whole.setup().slot_rules != nullptr) return space;
  if (whole.setup().checkpoints != nullptr && !restarts_in_vain(whole)) return space;
  const std::optional<Census> census = Census::of(whole);
  const NeededRules needed = census ? find_needed_rules(*census, whole.setup()) : NeededRules{};
  if (needed.program == nullptr) return space;

  const auto setup = std::make_shared<Setup>(whole.setup());
  setup->program = needed.program;
  setup->checkpoints = nullptr;
  setup->promises.set(schema_of<Kind>(), {.unordered = true, .only_moved = needed.program->only_moves});
  const Objective* standard = standard_rules().find_objective(setup->objective.name);
  if (program->has_chance && !needed.program->has_chance && standard != nullptr)
    setup->objective.reads.turn_horizon = standard->reads.turn_horizon;
  std::erase_if(setup->blueprints, [&](const Blueprint& blueprint) {
    const Sorts sort = census->of_prefab(blueprint.prefab);
    return sort != 0 && (sort & (census->spawned | needed.sorts)) == 0;
  });
  World world = whole.world();
  world.tracking() = {};
  whole.world().each_live<Kind>([&](Entity piece) {
    if ((census->of_live(world, piece) & needed.sorts) == 0) world.destroy(piece);
  });
  if (says_nothing(*needed.program, *census, needed.sorts)) forget_rules(*setup, world);

  State start(std::move(world), setup, lifecycle_with(whole, setup->program.get()));
  if (setup->program != nullptr) language::PieceIndex::of(start);
  SearchSpace less = narrow(start);
  if (needed.drops_again && !less.start.lifecycle().all_promise(&SystemPromises::settled)) return space;
  if (program->commands.restart && less.turn_horizon > 0) return space;
  return less;
}

}  // namespace gridwright
