#include "app/editor/model/rule_edits.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "app/editor/model/rule_names.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

using language::Span;
using language::Token;

bool is_sign(const Token* token, std::string_view sign) {
  return token != nullptr && token->kind == Token::Kind::symbol && token->text == sign;
}

/// A name in the text. Tokens, unlike the tree, are there for lines with errors too.
struct Mention {
  const Token* token = nullptr;
  Declared meant{};
  bool is_term = false;
  std::string group{};  ///< If that is what it names.
};

Mention term_mention(const Token& token, const RuleNames& names) {
  const RuleNames::Meaning meaning = names.meaning(token.text);
  Mention mention{.token = &token, .is_term = true};
  if (meaning.kind == RuleNames::Kind::group) mention.group = meaning.name;
  if (meaning.kind == RuleNames::Kind::prefab) mention.meant.prefab = meaning.name;
  if (meaning.kind == RuleNames::Kind::component) mention.meant.component = meaning.name;
  return mention;
}

std::vector<const Token*> without_comments(const std::vector<Token>& tokens) {
  std::vector<const Token*> code;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::comment) code.push_back(&token);
  }
  return code;
}

/// Null unless the tokens start with "= CHOICE" or "!= CHOICE".
const std::string* choice_after(const Field& field, std::span<const Token* const> rest) {
  if (rest.size() < 2 || !(is_sign(rest[0], "=") || is_sign(rest[0], "!=")) || rest[1]->kind == Token::Kind::symbol ||
      (rest.size() > 2 && is_sign(rest[2], ".")))
    return nullptr;
  auto found = std::ranges::find(field.choices, rest[1]->text);
  if (found == field.choices.end()) found = std::ranges::find(field.choices, lower_case(rest[1]->text), lower_case);
  return found != field.choices.end() ? &*found : nullptr;
}

/// The tokens start with the component's name and a dot.
void add_field_mentions(const Schema& schema, std::span<const Token* const> tokens, std::vector<Mention>& found) {
  found.push_back({tokens[0], {.component = schema.name}});
  const Field* field = tokens.size() > 2 ? field_named(schema, tokens[2]->text) : nullptr;
  if (field == nullptr) return;
  found.push_back({tokens[2], {.component = schema.name, .field = field->name}});
  if (const std::string* choice = choice_after(*field, tokens.subspan(3)))
    found.push_back({tokens[4], {.component = schema.name, .field = field->name, .choice = *choice}});
}

std::vector<Mention> mentions_in(const std::vector<Token>& line, const RuleNames& names) {
  const std::vector<const Token*> tokens = without_comments(line);
  std::vector<Mention> found;
  if (tokens.empty() || (tokens.front()->kind == Token::Kind::word && lower_case(tokens.front()->text) == "action"))
    return found;
  bool in_braces = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = *tokens[i];
    if (is_sign(&token, "{") || is_sign(&token, "}")) in_braces = token.text == "{";
    if (token.kind != Token::Kind::word && token.kind != Token::Kind::quoted) continue;
    if (!in_braces && token.role == Token::Role::name) found.push_back(term_mention(token, names));
    const Schema* schema = i + 1 < tokens.size() && is_sign(tokens[i + 1], ".") ? names.component(token.text) : nullptr;
    if (in_braces && schema != nullptr) add_field_mentions(*schema, std::span(tokens).subspan(i), found);
  }
  return found;
}

/// The members of the group or layer on a line, if that is what the line is.
const std::vector<language::Name>* members_on(const language::Script& script, int line) {
  for (const language::Definition& definition : script.definitions) {
    if (definition.name.span.line == line) return &definition.members;
  }
  for (const std::vector<language::Name>& layer : script.layers) {
    if (!layer.empty() && layer.front().span.line == line) return &layer;
  }
  return nullptr;
}

/// Each goes with the word that joins it to the others. False, with no change, if none would be left.
bool drop_members(std::string& line, const std::vector<language::Name>& members, const std::set<std::size_t>& begins) {
  const auto stays = [&](const language::Name& member) { return !begins.contains(member.span.begin); };
  const auto kept = static_cast<std::size_t>(std::ranges::find_if(members, stays) - members.begin());
  if (kept == members.size()) return false;
  for (std::size_t i = members.size() - 1; i > kept; --i) {
    if (!stays(members[i])) line.erase(members[i - 1].span.end, members[i].span.end - members[i - 1].span.end);
  }
  line.erase(members.front().span.begin, members[kept].span.begin - members.front().span.begin);
  return true;
}

std::string commented_out(const std::string& line, const std::vector<Token>& tokens) {
  const std::vector<const Token*> code = without_comments(tokens);
  const std::size_t begin = code.front()->span.begin;
  const std::size_t end = code.back()->span.end;
  std::string inside = line.substr(begin, end - begin);
  // A bracket in a message would end the comment, or keep it open.
  std::ranges::replace(inside, '(', '<');
  std::ranges::replace(inside, ')', '>');
  return line.substr(0, begin) + "( " + inside + " )" + line.substr(end);
}

void erase_with_spaces(std::string& line, Span span) {
  line.erase(span.begin, line.find_first_not_of(' ', span.end) - span.begin);
}

/// Where a "+" group has lost its first rule, the next starts it, and takes on its `random` and `once`.
void restart_groups(const language::Script& script, const std::set<std::size_t>& gone_rows, Lines& lines) {
  // The early and the late rules of a group each have a first.
  std::array<const language::RuleSyntax*, 2> lost_first{};
  std::array<bool, 2> has_first{};
  for (const language::RuleSyntax& rule : script.rules) {
    if (!rule.joins) {
      lost_first = {};
      has_first = {};
    }
    const auto row = static_cast<std::size_t>(rule.span.line - 1);
    const std::size_t part = rule.is_late ? 1 : 0;
    const language::RuleSyntax*& lost = lost_first.at(part);
    if (gone_rows.contains(row)) {
      if (lost == nullptr) lost = &rule;
      continue;
    }
    const bool starts = !has_first[0] && !has_first[1] && (lost_first[0] != nullptr || lost_first[1] != nullptr);
    if (std::exchange(has_first.at(part), true)) continue;
    const std::vector<const Token*> code = without_comments(script.tokens[row]);
    if (lost != nullptr && lost->is_once && !rule.is_once) lines[row].insert(code[1]->span.begin, "once ");
    if (lost != nullptr && lost->is_random && !rule.is_random) lines[row].insert(code[1]->span.begin, "random ");
    if (starts) erase_with_spaces(lines[row], code[0]->span);
  }
}

}  // namespace

bool clashes_in_rules(const Document& document, const Declared& renamed, const std::string& name) {
  const RuleNames names(document.program().script, document.resolver());
  const RuleNames::Meaning taken = names.meaning(name);
  const bool is_prefab = !renamed.prefab.empty();
  if (taken.kind == RuleNames::Kind::unknown ||
      taken.kind == (is_prefab ? RuleNames::Kind::prefab : RuleNames::Kind::component))
    return false;
  // The new name either is hidden by what has it, or hides that.
  const bool hides = is_prefab && taken.kind == RuleNames::Kind::component;
  return std::ranges::any_of(document.program().script.tokens, [&](const std::vector<Token>& line) {
    return std::ranges::any_of(mentions_in(line, names), [&](const Mention& mention) {
      return mention.is_term && mention.meant == (hides ? Declared{.component = taken.name} : renamed);
    });
  });
}

Lines rules_with_renamed(const Resolver& resolver, Lines lines, const Declared& renamed, const std::string& name) {
  const language::Program& program = *resolver.program(lines);
  const language::Script& script = program.script;
  const RuleNames names(script, resolver);
  for (std::size_t row = 0; row < script.tokens.size(); ++row) {
    const std::vector<Mention> mentions = mentions_in(script.tokens[row], names);
    for (std::size_t last = mentions.size(); last-- > 0;) {
      const Mention* mention = &mentions[last];
      const Span span = mention->token->span;
      if (mention->meant != renamed) continue;
      lines[row].replace(span.begin, span.end - span.begin,
                         mention->is_term ? spelled_as_term(name, program.actions) : spelled_in_braces(name));
    }
  }
  return lines;
}

PrunedRules rules_without(const Resolver& resolver, const Lines& lines, const Declared& removed) {
  const language::Script& script = resolver.program(lines)->script;
  const RuleNames names(script, resolver);
  std::set<std::size_t> gone_rows;
  std::set<std::string> emptied;
  PrunedRules pruned;
  // A group that loses its last member goes too, which takes another pass.
  for (std::size_t passes = 0; passes <= emptied.size();) {
    passes = emptied.size() + 1;
    pruned = {lines};
    for (std::size_t row = 0; row < script.tokens.size(); ++row) {
      const std::vector<Mention> mentions = mentions_in(script.tokens[row], names);
      std::set<std::size_t> begins;
      for (const Mention& mention : mentions) {
        if (mention.meant == removed || emptied.contains(mention.group)) begins.insert(mention.token->span.begin);
      }
      if (begins.empty()) continue;
      const std::vector<language::Name>* members = members_on(script, static_cast<int>(row + 1));
      if (members != nullptr && drop_members(pruned.lines[row], *members, begins)) continue;
      const Mention& first = mentions.front();
      if (members != nullptr && !first.group.empty() && first.token->span.begin < members->front().span.begin)
        emptied.insert(first.group);
      pruned.lines[row] = commented_out(pruned.lines[row], script.tokens[row]);
      gone_rows.insert(row);
    }
  }
  restart_groups(script, gone_rows, pruned.lines);
  pruned.commented_out = static_cast<int>(gone_rows.size());
  return pruned;
}

std::optional<std::size_t> row_in_rules(const Problem& problem) {
  constexpr std::string_view kStart = "/rules/";
  const std::string& path = problem.path;
  std::size_t row = 0;
  if (!path.starts_with(kStart) ||
      std::from_chars(path.data() + kStart.size(), path.data() + path.size(), row).ec != std::errc())
    return std::nullopt;
  return row;
}

void toggle_rule_must_use(Document& document, int line) {
  const language::Script& script = document.program().script;
  if (std::ranges::none_of(script.rules, [&](const auto& rule) { return rule.span.line == line; })) return;
  const auto row = static_cast<std::size_t>(line - 1);
  const std::vector<const Token*> tokens = without_comments(script.tokens[row]);
  const auto bracket = std::ranges::find_if(tokens, [](const Token* token) { return is_sign(token, "["); });
  const auto prefix =
      std::find_if(tokens.begin(), bracket, [](const Token* token) { return lower_case(token->text) == "must_use"; });
  std::string text = document.level().rules[row];
  if (prefix == bracket) {
    text.insert(tokens[is_sign(tokens.front(), "+") ? 1 : 0]->span.begin, "must_use ");
  } else {
    erase_with_spaces(text, (*prefix)->span);
  }
  document.edit(prefix == bracket ? "Demand a rule" : "Stop demanding a rule",
                [&](Draft& draft) { draft.level.rules[row] = text; });
}

}  // namespace gridwright::editor
