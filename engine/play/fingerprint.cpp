#include "engine/play/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"
#include "engine/language/program.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

std::vector<std::string> folded_words(const std::vector<language::Token>& line) {
  std::vector<std::string> words;
  for (const language::Token& token : line) {
    if (token.kind != language::Token::Kind::comment) words.push_back(language::folded(token.text));
  }
  return words;
}

/// 64-bit FNV-1a over a description of a state.
class Digest {
 public:
  explicit Digest(const State& state) : state_(&state) {}

  void add(std::string_view word) {
    for (const char letter : word) add_byte(static_cast<unsigned char>(letter));
    add_byte(0);
  }

  /// Leaves out fields that have their defaults, so that a field added in a later version changes nothing.
  void add(const Schema& schema, const Word* row) {
    add(schema.name);
    for (const Field& field : schema.fields) {
      const Value value = field.type == FieldType::link ? target_of(field, row) : read_field(field, row);
      if (value == read_field(field, schema.defaults.data())) continue;
      add(field.name);
      add(to_json(value));
    }
  }

  template <class Rule>
  void add_rule(const Rule& rule, const Word* parameters) {
    add(rule.name);
    const Schema* schema = rule.parameters;
    if (schema == nullptr) return;
    // Nor does a rule's gaining its first parameters change anything.
    const bool had_some = schema->fields.empty() || std::ranges::count(schema->fields, 1, &Field::file_version) > 0;
    if (had_some || !schema->equal(parameters, schema->defaults.data())) add(*schema, parameters);
  }

  /// Word by word, so that comments, spacing and blank lines do not count.
  void add_own_rules(const language::Program& program) {
    for (const std::vector<language::Token>& line : program.script.tokens) {
      bool has_words = false;
      for (const language::Token& token : line) {
        if (token.kind == language::Token::Kind::comment) continue;
        add(token.kind == language::Token::Kind::quoted ? '"' + token.text : token.text);
        has_words = true;
      }
      if (has_words) add("\n");
    }
  }

  /// Only what bears on play: not the title, sprites, sounds or letter case, nor a name that only the maps use.
  void add_game(const language::Program& program) {
    using language::Section;
    const language::GameText& game = *program.script.game;
    const language::Settings& settings = program.settings();
    add(fmt::format("{} {} {} {} {} {}", settings.run_rules_on_level_start != 0, settings.require_player_movement != 0,
                    settings.noundo, settings.norestart, settings.noaction, settings.realtime_interval.has_value()));
    std::set<std::string> used{"player", "background"};
    // From the end, since a name is defined before it is used.
    for (auto line = static_cast<int>(program.script.tokens.size()); line > game.heading(Section::legend); --line) {
      const std::vector<std::string> words = folded_words(program.script.tokens[static_cast<std::size_t>(line - 1)]);
      if (words.empty() || words.front().starts_with('=')) continue;
      const bool is_legend = line < game.heading(Section::sounds);
      if (line <= game.heading(Section::layers) && !(is_legend && used.contains(words.front()))) continue;
      used.insert(words.begin(), words.end());
      add(join(words, " "));
    }
    for (const language::GameObject& object : game.objects) {
      for (const language::Name& alias : object.aliases) {
        if (used.contains(language::folded(alias.text))) add(language::folded(alias.text + " " + object.name.text));
      }
    }
  }

  /// With the kinds that it is built on. Only rules can tell.
  void add_kind(Symbol prefab) {
    const language::Program* program = state_->setup().program.get();
    for (int kind = program != nullptr ? program->kind_named(prefab) : -1; kind >= 0;) {
      const language::KindInfo& info = program->vocabulary.kinds[static_cast<std::size_t>(kind)];
      add("kind " + info.name.text());
      kind = info.base;
    }
  }

  std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  void add_byte(unsigned byte) { hash_ = (hash_ ^ byte) * 0x100000001B3U; }

  Value target_of(const Field& field, const Word* row) const {
    const auto target = load_field<Entity>(field, row);
    return state_->world().alive(target) ? Value(state_->order(target)) : Value();
  }

  const State* state_;
  std::uint64_t hash_ = 0xCBF29CE484222325U;
};

}  // namespace

std::string fingerprint_of(const State& start) {
  const World& world = start.world();
  const Setup& setup = start.setup();
  Digest digest(start);
  digest.add(fmt::format("{} {} {} {} {} {}", world.size().width, world.size().height, start.turn(), start.score(),
                         setup.turn_limit.value_or(-1), setup.judge == Judge::turn ? "turn" : "submove"));
  digest.add_rule(setup.move, setup.move_parameters.data());
  digest.add_rule(setup.objective, start.objective_row());
  for (const Action action : setup.actions.all()) {
    if (is_own_action(action)) digest.add("action " + setup.actions.name(action));
  }

  if (const auto& program = setup.program)
    program->script.game ? digest.add_game(*program) : digest.add_own_rules(*program);
  std::vector<Entity> entities = world.entities_with(component_id<Position>);
  for (const Entity held : world.entities_with(component_id<Held>)) entities.push_back(held);
  start.sort_in_entity_order(entities);
  for (const Entity entity : entities) {
    digest.add("entity");
    digest.add_kind(start.origin(entity).prefab);
    for (const Schema* schema : world.components_of(entity)) digest.add(*schema, world.row(entity, schema->id));
  }
  for (const Blueprint& blueprint : setup.blueprints) {
    digest.add(blueprint.prefab.text());
    digest.add_kind(blueprint.prefab);
    for (const auto& [schema, row] : blueprint.components) digest.add(*schema, row.data());
  }
  return digest.text();
}

}  // namespace gridwright
