#include "app/editor/model/rule_completion.hpp"

#include <algorithm>
#include <set>

#include "app/editor/model/game_sections.hpp"
#include "app/editor/model/rule_names.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

bool can_be_in_rules(const Field& field) {
  return field.type == FieldType::integer || field.type == FieldType::boolean || field.type == FieldType::choice ||
         field.type == FieldType::text;
}

/// The start of a line, up to the word being typed.
struct LineStart {
  std::vector<const language::Token*> tokens;
  bool is_prose = false;
  bool in_brackets = false;
  bool in_braces = false;
  bool after_arrow = false;
  std::string owner;  ///< Of the braces.

  /// In lower case, counting back from 1. Empty before the line's start.
  std::string back(std::size_t count) const {
    return count <= tokens.size() ? lower_case(tokens[tokens.size() - count]->text) : "";
  }
  const std::string& written(std::size_t count) const { return tokens.at(tokens.size() - count)->text; }
};

LineStart line_start(const std::vector<language::Token>& tokens, std::size_t begin, std::size_t caret) {
  using Kind = language::Token::Kind;
  LineStart start;
  for (const language::Token& token : tokens) {
    if (token.span.begin >= caret) break;
    const bool is_prose = token.kind == Kind::comment || token.kind == Kind::message || token.kind == Kind::quoted;
    start.is_prose = is_prose && caret <= token.span.end;
    if (token.span.end > begin || token.kind == Kind::comment) continue;
    if (token.kind == Kind::symbol) {
      if (token.text == "[" || token.text == "]") start.in_brackets = token.text == "[";
      if (token.text == "{" || token.text == "}") start.in_braces = token.text == "{";
      if (token.text == "{" && !start.tokens.empty()) start.owner = start.written(1);
      start.after_arrow = start.after_arrow || token.text == "->";
    }
    start.tokens.push_back(&token);
  }
  return start;
}

class Completer {
 public:
  explicit Completer(const Document& document)
      : program_(&document.program()), resolver_(&document.resolver()), names_(program_->script, *resolver_) {}

  std::vector<Completion> after(const LineStart& start) && {
    const language::Keywords& keywords = language::keywords();
    const std::string first = start.back(std::max<std::size_t>(1, start.tokens.size()));
    if (start.in_braces) {
      add_in_braces(start);
    } else if (start.in_brackets) {
      add_names();
      add_words(keywords.modifiers, "modifier");
      add_actions();
    } else if (start.after_arrow) {
      add_words(keywords.commands, "command");
    } else if (first == "win" || first == "lose") {
      if (start.tokens.size() == 1) add_words({"all", "some", "no", "any"}, "keyword");
      if (start.tokens.size() > 2) add_words({"on", "no"}, "keyword");
      if (start.tokens.size() > 1) add_names();
    } else if (first == "layer" || (start.tokens.size() > 1 && start.tokens[1]->text == "=")) {
      if (first != "layer" && start.tokens.size() % 2 == 1) add_words({"or", "and"}, "keyword");
      if (items_.empty()) add_names();
    } else if (first != "action") {
      add_words(keywords.prefixes, "prefix");
      if (start.tokens.empty()) add_words(keywords.statements, "keyword");
      if (start.tokens.empty()) add_words({"player"}, "group");
    }
    return std::move(items_);
  }

  /// A PuzzleScript text has only its own names, and each section its own words.
  std::vector<Completion> in_game(const LineStart& start, language::Section section) && {
    using language::Section;
    const language::Keywords& keywords = language::keywords();
    if (section == Section::rules && start.in_brackets) {
      add_game_names();
      add_words(keywords.modifiers, "modifier");
    } else if (section == Section::rules && start.after_arrow) {
      add_words({"again", "cancel", "checkpoint", "message", "restart", "win"}, "command");
    } else if (section == Section::rules) {
      add_words({"late", "rigid", "random", "up", "down", "left", "right", "horizontal", "vertical", "orthogonal"},
                "prefix");
      if (start.tokens.empty()) add_words({"startloop", "endloop"}, "keyword");
    } else if (section == Section::conditions && start.tokens.size() % 2 == 0) {
      start.tokens.empty() ? add_words({"all", "some", "no", "any"}, "keyword") : add_words({"on"}, "keyword");
    } else if (section == Section::legend && start.tokens.size() > 2 && start.tokens.size() % 2 == 1) {
      add_words({"or", "and"}, "keyword");
    } else if (section == Section::conditions || section == Section::layers ||
               (section == Section::legend && start.tokens.size() > 1)) {
      add_game_names();
    }
    return std::move(items_);
  }

 private:
  void add_game_names() {
    for (const language::GameObject& object : program_->script.game->objects) add_name(object.name.text, "object");
    for (const language::Definition& definition : program_->script.definitions) {
      if (characters(definition.name.text).size() > 1) add_name(definition.name.text, "group");
    }
  }

  void add_words(const std::vector<std::string>& words, const char* kind) {
    for (const std::string& word : words) items_.push_back({word, kind});
  }

  void add_name(const std::string& name, const char* kind, const std::string& help = "") {
    items_.push_back({name, kind, help, name});
  }

  void add_names() {
    for (const language::Definition& definition : program_->script.definitions) add_name(definition.name.text, "group");
    // The level's own are listed last, and wanted first.
    const std::vector<std::string>& prefabs = resolver_->prefab_names();
    const auto own = prefabs.begin() + std::min(std::ssize(prefabs), std::ssize(resolver_->catalog().prefabs));
    std::for_each(own, prefabs.end(), [this](const std::string& name) { add_name(name, "prefab"); });
    std::for_each(prefabs.begin(), own, [this](const std::string& name) { add_name(name, "prefab"); });
    add_name("player", "group", "The pieces that actions go to.");
    for (const Schema* schema : resolver_->components()) add_name(schema->name, "component", schema->help);
  }

  void add_actions() {
    for (const language::ActionSyntax& action : program_->script.actions)
      items_.push_back({action.name.text, "action"});
    const ActionTable& table = program_->vocabulary.actions;
    for (const Action action : table.all()) items_.push_back({table.name(action), "action", table[action].help});
  }

  void add_in_braces(const LineStart& start) {
    if (start.back(1) == ".") {
      const Schema* schema = names_.component(start.written(2));
      if (schema == nullptr) return;
      for (const Field& field : schema->fields) {
        if (can_be_in_rules(field)) items_.push_back({spelled_in_braces(field.name), "field", field.help});
      }
    } else if (start.back(1) == "{" || start.back(1) == ",") {
      add_components(start.owner);
    } else if (start.back(3) == "." && start.tokens.size() > 3) {
      const Schema* schema = names_.component(start.written(4));
      const Field* field = schema != nullptr ? field_named(*schema, start.written(2)) : nullptr;
      if (field == nullptr) return;
      if (field->type == FieldType::boolean) add_words({"true", "false"}, "value");
      for (const std::string& choice : field->choices) items_.push_back({spelled_in_braces(choice), "choice"});
    }
  }

  /// Those that the piece has come first, and its designer's before the rest.
  void add_components(const std::string& owner) {
    std::vector<const Schema*> schemas = resolver_->components();
    if (std::ranges::count(schemas, &schema_of<Position>()) == 0) schemas.push_back(&schema_of<Position>());
    const std::vector<std::string> examples = names_.examples(owner);
    const Piece* piece = examples.empty() ? nullptr : resolver_->prefab(examples.front());
    std::ranges::stable_sort(schemas, {}, [&](const Schema* schema) {
      return std::pair(
          piece == nullptr || piece->find(*schema) == nullptr,
          std::ranges::count(resolver_->own_components(), schema, [](auto& own) { return own.get(); }) == 0);
    });
    for (const Schema* schema : schemas) {
      if (std::ranges::any_of(schema->fields, can_be_in_rules))
        items_.push_back({spelled_in_braces(schema->name) + ".", "component", schema->help});
    }
  }

  const language::Program* program_;
  const Resolver* resolver_;
  RuleNames names_;
  std::vector<Completion> items_;
};

}  // namespace

Completions complete_rule(const Document& document, TextPlace caret) {
  const Lines& lines = document.level().rules;
  const language::Script& script = document.program().script;
  const std::string line = caret.row < lines.size() ? lines[caret.row] : "";
  Completions found{caret.byte};
  while (found.begin > 0 && is_word_byte(line[found.begin - 1])) --found.begin;
  const std::string typed = lower_case(line.substr(found.begin, caret.byte - found.begin));
  const LineStart start =
      caret.row < script.tokens.size() ? line_start(script.tokens[caret.row], found.begin, caret.byte) : LineStart{};
  if (start.is_prose) return found;

  const RuleNames names(script, document.resolver());
  std::set<std::string> seen;
  std::vector<Completion> offered = script.game
                                        ? Completer(document).in_game(start, section_at(*script.game, caret.row))
                                        : Completer(document).after(start);
  for (Completion& item : offered) {
    const std::size_t at = lower_case(item.text).find(typed);
    if (at == std::string::npos || (at > 0 && typed.size() < 3) || item.text.empty()) continue;
    if (item.prefab.empty() && !is_word_byte(item.text.front()) && item.text.front() != '"') continue;
    if (!seen.insert(item.text).second) continue;
    if (!item.prefab.empty()) {
      const std::vector<std::string> examples = names.examples(item.prefab);
      item.prefab = examples.empty() ? "" : examples.front();
      if (!script.game) item.text = spelled_as_term(item.text, document.program().actions);
    }
    found.items.push_back(std::move(item));
  }
  std::ranges::stable_sort(found.items, {}, [&](const Completion& item) {
    return std::pair(lower_case(item.text) != typed, !lower_case(item.text).starts_with(typed));
  });
  const bool is_whole = !found.items.empty() && lower_case(found.items.front().text) == typed;
  const bool is_mid_word = caret.byte < line.size() && is_word_byte(line[caret.byte]);
  found.is_due = !found.items.empty() && !is_whole && !is_mid_word && (!typed.empty() || start.in_braces);
  return found;
}

}  // namespace gridwright::editor
