#include "engine/interchange/puzzlescript/plain_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/interchange/puzzlescript/statements.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"

namespace gridwright::puzzlescript {
namespace {

using namespace language;

bool only_draws(const Schema* schema) {
  return schema == &schema_of<Appearance>() || schema == &schema_of<Colour>() || schema == &schema_of<Transform>() ||
         schema == &schema_of<Shape>() || schema == &schema_of<Depth>();
}

/// Each line that says something, without its comments.
std::vector<std::pair<std::string, int>> words_by_line(const Script& script) {
  std::vector<std::pair<std::string, int>> lines;
  for (const std::vector<Token>& tokens : script.tokens) {
    std::string words;
    for (const Token& token : tokens) words += token.role == Token::Role::comment ? "" : token.text + " ";
    if (!words.empty()) lines.emplace_back(std::move(words), tokens.front().span.line);
  }
  return lines;
}

class PlainnessChecker {
 public:
  PlainnessChecker(std::span<const SourceLevel> levels, const Catalog& catalog)
      : levels_(levels),
        game_{&*std::ranges::min_element(levels, {}, [](const SourceLevel& each) { return each.level.rules.size(); })},
        resolver_(game_.model->level, catalog) {
    game_.program = resolver_.program(game_.model->level.rules);
  }

  Result<PlainGame> run() && {
    const Program& program = *game_.program;
    if (const auto error = std::ranges::find(program.diagnostics, true, &Diagnostic::is_error);
        program.has_errors && error != program.diagnostics.end())
      return game_.on_line(error->span.line, error->message);
    index_names();
    if (program.script.game == nullptr) check_lines();
    if (first_fault_) return game_.on_line(first_fault_->first, first_fault_->second);
    for (const std::string& object : game_.objects) {
      if (std::optional<Error> error = check_prefab(object)) return game_.located(*std::move(error));
    }
    for (const SourceLevel& level : levels_) {
      if (std::optional<Error> error = check_rules_of(level)) return *std::move(error);
      if (std::optional<Error> error = check_level(level.level)) return game_.located(*std::move(error), &level);
    }
    if (program.player.empty())
      return game_.located({"", "", "PuzzleScript needs a prefab or a group called player, on a layer"});
    return std::move(game_);
  }

 private:
  static Error refusal(std::string place, std::string cause) { return {"", std::move(place), std::move(cause)}; }

  void index_names() {
    const std::vector<Prefab>& own = game_.model->level.prefabs;
    for (const Prefab& prefab : own) game_.prefabs.emplace(prefab.name, prefab.name);
    for (const Prefab& prefab : own) {
      if (resolver_.prefab(lower_case(prefab.name)) == nullptr)
        game_.prefabs.emplace(lower_case(prefab.name), prefab.name);
    }
    for (const Definition& group : game_.program->script.definitions) {
      std::set<std::string> members;
      for (const Name& member : group.members) members.merge(game_.members_of(member));
      game_.members.emplace(lower_case(group.name.text), std::move(members));
      game_.groups.emplace(lower_case(group.name.text), &group);
    }
    std::set<std::string> listed;
    for (const std::vector<Name>& layer : game_.program->script.layers) {
      for (const Name& name : layer) listed.merge(game_.members_of(name));
    }
    for (const Prefab& prefab : own) {
      if (listed.contains(prefab.name)) game_.objects.push_back(prefab.name);
    }
    std::ranges::stable_sort(game_.objects, {}, [&](const std::string& object) { return game_.layer_of(object); });
    objects_ = std::move(listed);
  }

  void fail(int line, std::string cause) {
    if (!first_fault_ || line < first_fault_->first) first_fault_ = {line, std::move(cause)};
  }

  void check_name(const Name& name) {
    if (game_.group_named(name) != nullptr) return;
    const std::string* prefab = game_.object_named(name);
    if (prefab != nullptr && !objects_.contains(*prefab)) {
      fail(name.span.line, fmt::format("{} is on no layer, and PuzzleScript needs one for every piece", name.text));
    } else if (prefab == nullptr) {
      const std::string lower = lower_case(name.text);
      const char* what = resolver_.prefab(lower) != nullptr ? "a built-in piece" : "a component";
      fail(name.span.line, fmt::format("{} is {}, which PuzzleScript does not have", name.text,
                                       lower == "player" ? "the built-in agent here" : what));
    }
  }

  void check_terms(const std::vector<Term>& terms) {
    for (const Term& term : terms) {
      const std::string& word = term.modifier.text;
      if (!term.clauses.empty()) fail(term.name.span.line, "PuzzleScript has no fields, and so no braces");
      if (!word.empty() && std::ranges::count(keywords().modifiers, word) == 0)
        fail(term.name.span.line, fmt::format("PuzzleScript has no action {}", word));
    }
  }

  void check_lines() {
    const Script& script = game_.program->script;
    for (const ActionSyntax& action : script.actions) {
      if (action.name.text != "action")
        fail(action.name.span.line, fmt::format("PuzzleScript has no action {}", action.name.text));
    }
    for (const RuleSyntax& rule : script.rules) {
      if (rule.is_once) fail(rule.span.line, "PuzzleScript has no once");
      for (const std::vector<BracketSyntax>* side : {&rule.left, &rule.right}) {
        for (const BracketSyntax& bracket : *side) {
          for (const CellSyntax& cell : bracket) check_terms(cell.terms);
        }
      }
    }
    for (const ConditionSyntax& condition : script.conditions) {
      const int line = condition.whole.span.line;
      if (!condition.wins) fail(line, "PuzzleScript has no lose");
      check_terms(condition.subject);
      check_terms(condition.ground);
      if (condition.subject.size() > 1 || condition.ground.size() > 1)
        fail(line, "a condition in PuzzleScript has just one name on each side of on");
    }
    for (const Definition& group : script.definitions) {
      for (const Name& member : group.members) check_name(member);
    }
    each_used_name(script, [&](const Name& name) { check_name(name); });
  }

  std::optional<Error> check_prefab(const std::string& name) const {
    const std::string place = pointer_to("/prefabs", name);
    const Level& level = game_.model->level;
    const Piece* piece = resolver_.prefab(name);
    if (piece == nullptr) return refusal(place, fmt::format("the prefab {} has an error", name));
    const Prefab* prefab = level.find_prefab(name);
    for (int depth = 0; prefab != nullptr && !prefab->spec.prefab.empty() && depth < kDeepestNesting; ++depth) {
      const std::string& base = prefab->spec.prefab;
      prefab = base != prefab->name ? level.find_prefab(base) : nullptr;
      if (prefab == nullptr)
        return refusal(
            place, fmt::format("{} is built on the built-in piece {}, which PuzzleScript does not have", name, base));
      if (objects_.contains(base))
        return refusal(place, fmt::format("{} is built on {}, and in PuzzleScript a name is one object", name, base));
    }
    const auto other = std::ranges::find_if_not(piece->components, only_draws, &Piece::Component::schema);
    if (other == piece->components.end()) return std::nullopt;
    return refusal(place, fmt::format("{} has the component {}, and PuzzleScript's objects have only a picture", name,
                                      other->schema->name));
  }

  std::optional<Error> check_rules_of(const SourceLevel& source) const {
    if (source.level.rules == game_.program->lines) return std::nullopt;
    Diagnostics diagnostics(source.level.rules);
    const auto own = words_by_line(parse(source.level.rules, {}, diagnostics));
    const auto shared = words_by_line(game_.program->script);
    using Line = std::pair<std::string, int>;
    const auto [extra, missing] = std::ranges::mismatch(own, shared, {}, &Line::first, &Line::first);
    const std::string cause = "all levels have the same rules in PuzzleScript, and not all of these have this line";
    if (extra != own.end()) return game_.on_line(extra->second, cause, &source);
    return missing != shared.end() ? std::optional(game_.on_line(missing->second, cause)) : std::nullopt;
  }

  std::optional<Error> check_level(const Level& level) {
    const Level& model = game_.model->level;
    for (const std::string& name : level.prefabs == model.prefabs ? std::vector<std::string>() : game_.objects) {
      if (const Prefab* own = level.find_prefab(name); own == nullptr || *own != *model.find_prefab(name))
        return refusal(pointer_to("/prefabs", name), fmt::format("{} is not the same in all levels", name));
    }
    std::optional<Error> first;
    std::set<const void*> seen;
    level.board.each_stack([&](Cell cell, const Stack& stack) {
      if (first || !seen.insert(stack.identity()).second) return;
      if (const std::optional<std::string> cause = check_stack(stack, level))
        first = refusal(fmt::format("cell ({}, {})", cell.x, cell.y), *cause);
    });
    return first ? first : unheld_setting(level);
  }

  bool is_ground(const std::string& name, const Level& level) {
    const bool is_plain = level.find_prefab(name) != nullptr ? !check_prefab(name) : name == "floor";
    if (game_.ground.empty() && is_plain && (name == "floor" || name == "background")) game_.ground = name;
    return is_plain && name == game_.ground;
  }

  std::optional<std::string> check_stack(const Stack& stack, const Level& level) {
    std::map<int, std::string> layers;
    for (const EntitySpec& spec : stack) {
      const std::string& name = spec.prefab;
      if (name.empty()) return "this piece has no prefab, and PuzzleScript has only kinds of object";
      if (!objects_.contains(name) && !is_ground(name, level)) {
        if (level.find_prefab(name) != nullptr)
          return fmt::format("{} is on no layer, and PuzzleScript needs one for every piece", name);
        return fmt::format("{} is {}", name,
                           resolver_.prefab(name) != nullptr ? "a built-in piece, which PuzzleScript does not have"
                                                             : "an unknown prefab");
      }
      if (!spec.components.members().empty())
        return fmt::format("this {} has fields, and PuzzleScript's objects have none", name);
      if (const auto [rival, is_free] = layers.emplace(game_.layer_of(name), name); !is_free && name != game_.ground)
        return fmt::format("{} and {} are on one layer, so they cannot share a cell", rival->second, name);
    }
    return std::nullopt;
  }

  std::span<const SourceLevel> levels_;
  PlainGame game_;
  Resolver resolver_;
  std::set<std::string> objects_;
  std::optional<std::pair<int, std::string>> first_fault_;
};

}  // namespace

const Definition* PlainGame::group_named(const Name& name) const {
  const auto found = groups.find(lower_case(name.text));
  if (found == groups.end()) return nullptr;
  // Up to its own line, a group does not hide the prefab of its name from other groups.
  const std::vector<Definition>& all = program->script.definitions;
  const auto is_on_line = [&](const Definition& each) { return each.name.span.line == name.span.line; };
  const bool is_hidden = name.span.line <= found->second->name.span.line && &name != &found->second->name &&
                         object_named(name) != nullptr && std::ranges::any_of(all, is_on_line);
  return is_hidden ? nullptr : found->second;
}

const std::string* PlainGame::object_named(const Name& name) const {
  auto found = prefabs.find(name.text);
  if (found == prefabs.end() && program->kind_named(Symbol(name.text)) < 0) found = prefabs.find(lower_case(name.text));
  return found != prefabs.end() ? &found->second : nullptr;
}

std::set<std::string> PlainGame::members_of(const Name& name) const {
  if (group_named(name) != nullptr) return members.at(lower_case(name.text));
  const std::string* object = object_named(name);
  return object != nullptr ? std::set{*object} : std::set<std::string>();
}

int PlainGame::layer_of(const std::string& prefab) const {
  const int kind = program->kind_named(Symbol(prefab));
  return kind < 0 ? -1 : program->layer_of(program->class_of_kind(kind));
}

Error PlainGame::located(Error error, const SourceLevel* level) const {
  const SourceLevel& source = level != nullptr ? *level : *model;
  PlacedProblem placed =
      place_problem(source.level, {Severity::error, std::move(error.place), std::move(error.message)});
  return {placed.file.empty() ? source.file : placed.file, std::move(placed.problem.path),
          std::move(placed.problem.message), Error::Kind::invalid};
}

Error PlainGame::on_line(int line, const std::string& cause, const SourceLevel* level) const {
  if (line <= 0) return located({"", "", cause}, level);
  return located(
      {"", pointer_to("/rules", static_cast<std::size_t>(line - 1)), fmt::format("line {}: {}", line, cause)}, level);
}

Result<PlainGame> plain_game(std::span<const SourceLevel> levels, const Catalog& catalog) {
  if (levels.empty()) return Error{"", "", "a game needs at least one level", Error::Kind::invalid};
  return PlainnessChecker(levels, catalog).run();
}

}  // namespace gridwright::puzzlescript
