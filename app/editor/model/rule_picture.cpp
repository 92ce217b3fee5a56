#include "app/editor/model/rule_picture.hpp"

#include <algorithm>
#include <array>

#include "app/editor/model/rule_names.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

std::vector<Offset> arrows_of(const std::string& modifier, Offset ahead) {
  const Offset aside{ahead.y, -ahead.x};
  const std::map<std::string_view, std::vector<Offset>> arrows{{">", {ahead}},
                                                               {"<", {-ahead}},
                                                               {"^", {aside}},
                                                               {"v", {-aside}},
                                                               {"up", {kUp}},
                                                               {"down", {kDown}},
                                                               {"left", {kLeft}},
                                                               {"right", {kRight}},
                                                               {"horizontal", {kLeft, kRight}},
                                                               {"vertical", {kUp, kDown}},
                                                               {"parallel", {ahead, -ahead}},
                                                               {"perpendicular", {aside, -aside}},
                                                               {"moving", {kUp, kDown, kLeft, kRight}},
                                                               {"orthogonal", {kUp, kDown, kLeft, kRight}}};
  const auto found = arrows.find(modifier);
  return found != arrows.end() ? found->second : std::vector<Offset>{};
}

/// What follows the field's name, without spaces or a plain "=".
std::string brief_clause(const language::Clause& clause) {
  constexpr std::array<const char*, 6> kSigns{"", "!=", "<", "<=", ">", ">="};
  std::string words = kSigns.at(static_cast<std::size_t>(clause.comparison));
  for (const language::Product& product : clause.sum) {
    if (product.is_negative || &product != &clause.sum.front()) words += product.is_negative ? "-" : "+";
    for (const language::Operand& factor : product.factors) {
      if (&factor != &product.factors.front()) words += "*";
      if (factor.kind == language::Operand::Kind::number) {
        words += std::to_string(factor.number);
      } else {
        words += factor.kind == language::Operand::Kind::field ? factor.field.text : factor.name.text;
      }
    }
  }
  if (words == "true") return clause.field.text;
  return words == "false" ? "not " + clause.field.text : words;
}

std::string term_in_full(const language::Term& term) {
  std::vector<std::string> clauses;
  for (const language::Clause& clause : term.clauses) clauses.push_back(clause.whole.text);
  return (term.modifier.text.empty() ? "" : term.modifier.text + " ") + term.name.text +
         (clauses.empty() ? "" : "{" + join(clauses, ", ") + "}");
}

/// The value that a clause fixes, which may change how the piece looks. Null if it fixes none.
Value fixed_value(const language::Clause& clause, const Field& field) {
  if (clause.comparison != language::Comparison::equal || clause.sum.size() != 1 || clause.sum[0].factors.size() != 1)
    return {};
  const language::Operand& operand = clause.sum[0].factors[0];
  const std::string& word = operand.name.text;
  if (operand.kind == language::Operand::Kind::number && !clause.sum[0].is_negative) return operand.number;
  if (operand.kind == language::Operand::Kind::text || std::ranges::count(field.choices, word) > 0) return word;
  return word == "true" || word == "false" ? Value(word == "true") : Value();
}

class Illustrator {
 public:
  Illustrator(const language::Script& script, const Resolver& resolver) : names_(script, resolver) {}

  RulePicture of(const language::RuleSyntax& rule) {
    const bool faces_right = rule.directions.empty() || std::ranges::count(rule.directions, Facing::right) > 0;
    const bool faces_down = std::ranges::count(rule.directions, Facing::down) > 0;
    const Offset ahead = faces_right ? kRight : (faces_down ? kDown : offset_of(rule.directions.front()));
    RulePicture picture;
    for (const language::BracketSyntax& bracket : rule.left) picture.parts.push_back(part_of(bracket, ahead));
    picture.parts.emplace_back();
    for (const language::BracketSyntax& bracket : rule.right) picture.parts.push_back(part_of(bracket, ahead));
    const language::Commands& commands = rule.commands;
    for (const auto& [is_given, word] :
         {std::pair(commands.again, "again"), std::pair(commands.cancel, "cancel"),
          std::pair(commands.checkpoint, "checkpoint"), std::pair(commands.restart, "restart"),
          std::pair(commands.win, "win"), std::pair(commands.sound, "sound"),
          std::pair(!commands.message.empty(), "message")}) {
      if (is_given) picture.parts.push_back({.word = word});
    }
    return picture;
  }

  RulePicture of(const language::ConditionSyntax& condition) {
    constexpr std::array<const char*, 3> kQuantifiers{"all", "some", "no"};
    RulePicture picture{{{.word = kQuantifiers.at(static_cast<std::size_t>(condition.quantifier))},
                         {.tiles = {tile_of(condition.subject, kRight)}}}};
    if (!condition.ground.empty())
      picture.parts.insert(picture.parts.end(), {{.word = "on"}, {.tiles = {tile_of(condition.ground, kRight)}}});
    picture.parts.emplace_back();
    picture.parts.push_back({.word = condition.wins ? "win" : "lose"});
    return picture;
  }

  RulePicture of(const std::vector<language::Name>& members) {
    constexpr std::size_t kMostMembers = 8;
    RulePicture picture;
    for (const language::Name& member : members) {
      if (picture.parts.size() == kMostMembers) {
        picture.parts.push_back({.word = "+" + std::to_string(members.size() - kMostMembers)});
        break;
      }
      picture.parts.push_back({.tiles = {tile_of({{.name = member}}, kRight)}});
    }
    return picture;
  }

 private:
  RulePicture::Part part_of(const language::BracketSyntax& bracket, Offset ahead) {
    RulePicture::Part part{.is_upright = ahead.x == 0};
    for (const language::CellSyntax& cell : bracket) {
      part.tiles.push_back(tile_of(cell.terms, ahead));
      part.tiles.back().is_ellipsis = cell.is_ellipsis;
    }
    if (ahead == kLeft || ahead == kUp) std::ranges::reverse(part.tiles);
    return part;
  }

  RulePicture::Tile tile_of(const std::vector<language::Term>& terms, Offset ahead) {
    RulePicture::Tile tile;
    for (const language::Term& term : terms) {
      RulePicture::Term drawn{term.name.text, {}, term.modifier.text == "no", arrows_of(term.modifier.text, ahead)};
      if (!drawn.is_absent && drawn.arrows.empty()) drawn.intent = term.modifier.text;
      const auto [entry, is_new] = examples_.try_emplace(term.name.text);
      if (is_new) entry->second = names_.examples(term.name.text);
      for (const std::string& prefab : entry->second) drawn.specs.push_back(EntitySpec::of(prefab));
      for (const language::Clause& clause : term.clauses) {
        tile.fields += (tile.fields.empty() ? "" : ",") + brief_clause(clause);
        fix_field(drawn.specs, clause);
      }
      tile.words += (tile.words.empty() ? "" : "\n") + term_in_full(term);
      tile.terms.push_back(std::move(drawn));
    }
    return tile;
  }

  void fix_field(std::vector<EntitySpec>& specs, const language::Clause& clause) const {
    const Schema* schema = names_.component(clause.component.text);
    const Field* field = schema != nullptr ? field_named(*schema, clause.field.text) : nullptr;
    const Value value = field != nullptr ? fixed_value(clause, *field) : Value();
    if (field == nullptr || value.is_null()) return;
    for (EntitySpec& spec : specs) spec.set(schema->name, field->name, value);
  }

  RuleNames names_;
  std::map<std::string, std::vector<std::string>> examples_;
};

}  // namespace

std::map<int, RulePicture> rule_pictures(const language::Script& script, const Resolver& resolver) {
  Illustrator picture(script, resolver);
  std::map<int, RulePicture> pictures;
  for (const language::RuleSyntax& rule : script.rules) pictures[rule.span.line] = picture.of(rule);
  for (const language::ConditionSyntax& each : script.conditions) pictures[each.whole.span.line] = picture.of(each);
  for (const language::Definition& each : script.definitions) pictures[each.name.span.line] = picture.of(each.members);
  for (const std::vector<language::Name>& layer : script.layers) {
    if (!layer.empty()) pictures[layer.front().span.line] = picture.of(layer);
  }
  return pictures;
}

}  // namespace gridwright::editor
