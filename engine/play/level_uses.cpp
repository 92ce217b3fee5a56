#include "engine/play/level_uses.hpp"

#include <algorithm>
#include <set>

#include "engine/language/program.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/players.hpp"

namespace gridwright {
namespace {

void note_pieces(const State& start, LevelUses& uses) {
  const World& world = start.world();
  for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
    const Traits* traits = world.count(id) > 0 ? world.schema(id)->traits : nullptr;
    if (traits == nullptr) continue;
    const auto is_survivable = [&](Entity each) { return !world.has<LethalDamage>(each); };
    if (traits->wounds && !uses.health) uses.health = std::ranges::any_of(world.entities_with(id), is_survivable);
    if (traits->scores == nullptr || uses.score) continue;
    uses.score =
        std::ranges::any_of(world.entities_with(id), [&](Entity each) { return traits->scores(world.row(each, id)); });
  }
  for (const Blueprint& blueprint : start.setup().blueprints) {
    for (const auto& [schema, row] : blueprint.components) {
      if (schema->traits == nullptr) continue;
      uses.health |= schema->traits->wounds;
      uses.score |= schema->traits->scores != nullptr && schema->traits->scores(row.data());
    }
  }
}

/// Numbers of `Program::fields`.
std::set<int> assigned_fields(const language::Program& program) {
  std::set<int> fields;
  const auto note = [&](const std::vector<language::Put>& puts) {
    for (const language::Put& put : puts) {
      if (put.braces < 0) continue;
      for (const language::FieldClause& clause : program.braces[static_cast<std::size_t>(put.braces)].clauses)
        fields.insert(clause.field);
    }
  };
  for (const language::Rule& rule : program.rules) {
    for (const language::Variant& variant : rule.variants) {
      for (const language::Bracket& bracket : variant.brackets) {
        for (const language::CellPattern& cell : bracket.cells) {
          note(cell.puts);
          note(cell.pool);
        }
      }
    }
  }
  return fields;
}

void note_rules(const State& start, const language::Program& program, LevelUses& uses) {
  for (const int number : assigned_fields(program)) {
    const language::FieldAccess& access = program.fields[static_cast<std::size_t>(number)];
    const Schema& schema = *access.schema;
    uses.health |= schema.id == component_id<Health>;
    uses.score |= schema.traits != nullptr && schema.traits->scores != nullptr;
    const bool is_own =
        std::ranges::any_of(start.setup().own_components, [&](const auto& each) { return each->id == schema.id; });
    if (is_own && access.field->type == FieldType::integer) uses.own_counters.push_back({&schema, access.field});
  }
}

bool rules_ask_for(const language::Program* program, Action action) {
  if (program == nullptr) return false;
  const Word bit = Word{1} << static_cast<unsigned>(action);
  return std::ranges::any_of(program->rules, [&](const language::Rule& rule) {
    return std::ranges::any_of(rule.variants, [&](const language::Variant& each) { return (each.intents & bit) != 0; });
  });
}

bool moves_without_the_player(const State& start) {
  if (start.setup().objective.reads.turn_horizon != nullptr) return true;
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    const auto goes_on = [](const System& system) { return !system.promises.settled && !system.promises.score_only; };
    if (std::ranges::any_of(start.lifecycle().systems(static_cast<Phase>(phase)), goes_on)) return true;
  }
  return false;
}

}  // namespace

LevelUses uses_of(const State& start) {
  LevelUses uses{.score = start.score() != 0};
  note_pieces(start, uses);
  const language::Program* program = start.setup().program.get();
  if (program != nullptr) note_rules(start, *program, uses);
  if (const auto* health = start.world().try_get<Health>(first_player(start))) uses.first_health = health->health;
  for (const auto& [action, phase] :
       {std::pair(Action::pick_up, Phase::pick_up), std::pair(Action::use_key, Phase::use_key)}) {
    if (!start.lifecycle().systems(phase).empty() || rules_ask_for(program, action))
      uses.spot_actions.push_back(action);
  }
  if (moves_without_the_player(start) || rules_ask_for(program, Action::wait))
    uses.spot_actions.push_back(Action::wait);
  std::erase_if(uses.spot_actions, [&](Action action) { return !start.actions()[action].is_offered; });
  return uses;
}

const Health* shown_health(const State& state, const LevelUses& uses) {
  const auto* health = state.world().try_get<Health>(first_player(state));
  return health != nullptr && (uses.health || health->health != uses.first_health) ? health : nullptr;
}

}  // namespace gridwright
