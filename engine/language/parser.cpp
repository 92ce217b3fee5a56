#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_text.hpp"
#include "engine/language/lexer.hpp"
#include "engine/language/line_reader.hpp"
#include "engine/language/settings.hpp"
#include "engine/rules/action.hpp"

namespace gridwright::language {
namespace {

std::vector<std::string> words_of(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ' ');
  return {parts.begin(), parts.end()};
}

bool are_within_limits(std::span<const std::string> lines, Diagnostics& diagnostics) {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    bytes += lines[i].size();
    if (!is_within_limits(lines[i], i, bytes, diagnostics)) return false;
  }
  return true;
}

class Parser {
 public:
  Parser(std::span<const std::string> lines, std::span<const std::string> action_names, Diagnostics& diagnostics)
      : lines_(lines), diagnostics_(&diagnostics), modifiers_(keywords().modifiers) {
    modifiers_.insert(modifiers_.end(), action_names.begin(), action_names.end());
  }

  Script run() && {
    script_.tokens = tokenize(lines_, *diagnostics_);
    // Actions come first, since their names are modifiers on every line.
    for (const bool wants_actions : {true, false}) {
      for (std::size_t i = 0; i < lines_.size(); ++i) {
        LineReader line(script_.tokens[i], lines_[i], *diagnostics_);
        if (line.is_done() || declares_action(line) != wants_actions) continue;
        wants_actions ? read_action(line) : read_line(line);
        if (!line.is_done()) line.expected("the end of the line");
      }
    }
    if (loop_ >= 0) diagnostics_->error(script_.loops.back(), "this startloop has no endloop");
    return std::move(script_);
  }

 private:
  static bool declares_action(const LineReader& line) {
    return line.sign() == "action" && line.sign(1) != "=" && !line.has("[");
  }

  void read_action(LineReader& line) {
    line.take(Token::Role::keyword);
    ActionSyntax action{line.take_name("the action's name", Token::Role::modifier)};
    action.name.text = lower_case(action.name.text);
    if (line.is_name()) action.key = line.take(Token::Role::value).text;
    if (line.has_failed()) return;
    if (script_.actions.size() < ActionTable::kMostActions) modifiers_.push_back(action.name.text);
    script_.actions.push_back(std::move(action));
  }

  void read_line(LineReader& line) {
    const std::string first = line.sign();
    if (first == "=") {
      while (line.accept("=", Token::Role::comment)) {
      }
    } else if (line.sign(1) != "=" && (first.starts_with("//") || first.starts_with('#') || first.starts_with("--"))) {
      line.fail(line.here(), "a comment goes in round brackets, ( like this )");
    } else if (line.is_name() && line.sign(1) == "=") {
      read_definition(line);
    } else if (first == "win" || first == "lose") {
      read_condition(line);
    } else if (line.has("[") || line.has("->")) {
      RuleSyntax rule = read_rule(line, modifiers_);
      rule.loop = loop_;
      if (!line.has_failed()) script_.rules.push_back(std::move(rule));
    } else if (first == "layer") {
      read_layer(line);
    } else if (first == "startloop" || first == "endloop") {
      read_loop(line, first == "startloop");
    } else if (std::ranges::count(keywords().statements, first) > 0) {
      read_setting(line, first);
    } else if (first == "all" || first == "some" || first == "any" || first == "no") {
      line.fail(line.here(), "a condition needs win or lose in front of it");
    } else if (std::ranges::count(words_of("objects legend sounds collisionlayers rules winconditions levels"), first) >
               0) {
      line.fail(
          line.here(),
          "rules have no sections, so leave out this heading. Start a layer with layer, and a condition with win");
    } else if (line.is_name() && line.sign(1) == ",") {
      line.fail(line.here(), "a collision layer needs layer in front of it");
    } else if (line.is_name() && std::ranges::count(keywords().prefixes, first) == 0) {
      line.fail(line.here(), unknown_name("word", line.peek()->text, keywords().statements));
    } else {
      line.fail(line.here(), "a rule needs its cells in square brackets, as in [ > agent | box ] -> cancel");
    }
  }

  void read_definition(LineReader& line) {
    Definition definition{line.take(Token::Role::name)};
    line.take(Token::Role::punctuation);
    definition.members.push_back(line.take_name("a name"));
    const std::string joiner = line.sign();
    definition.is_aggregate = joiner == "and";
    while (line.sign() == "or" || line.sign() == "and") {
      if (!line.accept(joiner, Token::Role::keyword)) line.fail(line.here(), "a group cannot mix or with and");
      definition.members.push_back(line.take_name("a name"));
    }
    if (!line.is_done()) line.expected("or, and, or the end of the line");
    if (!line.has_failed()) script_.definitions.push_back(std::move(definition));
  }

  void read_layer(LineReader& line) {
    line.take(Token::Role::keyword);
    std::vector<Name> names;
    do {
      names.push_back(line.take_name("a name"));
      line.accept(",");
    } while (!line.is_done());
    if (!line.has_failed()) script_.layers.push_back(std::move(names));
  }

  std::vector<Term> read_terms(LineReader& line) {
    std::vector<Term> terms;
    do {
      const Term& term = terms.emplace_back(read_term(line, modifiers_));
      if (!term.modifier.text.empty() && (term.modifier.text != "no" || terms.size() == 1))
        line.fail(term.modifier.span, fmt::format("{} cannot stand here in a condition", term.modifier.text));
    } while (line.is_name() && line.sign() != "on");
    return terms;
  }

  void read_condition(LineReader& line) {
    using Quantifier = ConditionSyntax::Quantifier;
    const bool wins = line.sign() == "win";
    line.take(Token::Role::keyword);
    const Span first = line.here();
    ConditionSyntax condition{{}, wins};
    if (line.accept("some", Token::Role::keyword) || line.accept("any", Token::Role::keyword)) {
      condition.quantifier = Quantifier::some;
    } else if (line.accept("no", Token::Role::keyword)) {
      condition.quantifier = Quantifier::no;
    } else if (!line.accept("all", Token::Role::keyword)) {
      line.expected("all, some or no");
    }
    condition.subject = read_terms(line);
    if (line.accept("on", Token::Role::keyword)) condition.ground = read_terms(line);
    condition.whole = line.since(first);
    if (!line.has_failed()) script_.conditions.push_back(std::move(condition));
  }

  void read_loop(LineReader& line, bool starts) {
    const Span span = line.take(Token::Role::keyword).span;
    if (starts && loop_ >= 0) return line.fail(span, "loops cannot be inside each other");
    if (!starts && loop_ < 0) return line.fail(span, "this endloop has no startloop");
    loop_ = starts ? static_cast<int>(script_.loops.size()) : -1;
    if (starts) script_.loops.push_back(span);
  }

  void read_setting(LineReader& line, const std::string& name) {
    const int number = line.take(Token::Role::keyword).span.line;
    Name value;
    if (name == "realtime_interval") value = line.take_name("a number of seconds", Token::Role::value);
    if (name.ends_with("screen")) value = line.take_name("a size, such as 12x8", Token::Role::value);
    if (const auto complaint = apply_setting(name, value.text, number, script_.settings))
      line.fail(value.span, *complaint);
  }

  std::span<const std::string> lines_;
  Diagnostics* diagnostics_;
  std::vector<std::string> modifiers_;
  Script script_;
  int loop_ = -1;
};

}  // namespace

const Keywords& keywords() {
  static const Keywords words{
      words_of("action layer win lose startloop endloop run_rules_on_level_start require_player_movement noundo "
               "norestart noaction realtime_interval flickscreen zoomscreen as_puzzlescript"),
      words_of("late rigid random once must_use up down left right horizontal vertical orthogonal"),
      words_of("> < ^ v no up down left right action moving stationary orthogonal horizontal vertical parallel "
               "perpendicular random randomdir"),
      words_of("again cancel checkpoint restart win message sfx0 sfx1 sfx2 sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10")};
  return words;
}

Script parse(std::span<const std::string> lines, std::span<const std::string> action_names, Diagnostics& diagnostics) {
  if (has_game_headings(lines)) return parse_game(lines, diagnostics);
  if (are_within_limits(lines, diagnostics)) return Parser(lines, action_names, diagnostics).run();
  Script script;
  script.tokens.resize(lines.size());
  return script;
}

}  // namespace gridwright::language
