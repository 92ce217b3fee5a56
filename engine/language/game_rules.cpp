#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"
#include "engine/language/line_reader.hpp"
#include "engine/language/program.hpp"

namespace gridwright::language {
namespace {

/// Reads one rule. A word that is out of place is left out, as the original leaves it.
class TolerantRuleParser {
 public:
  TolerantRuleParser(GameLine& line, const GameDraft& draft) : line_(&line), draft_(&draft) {}

  /// The original forgets some broken rules at once. Others keep their place in a group, and do nothing.
  enum class Outcome { whole, idle, forgotten };

  Outcome read(RuleSyntax& rule) {
    rule_ = &rule;
    rule.span = line_->span_of(line_->code());
    const bool has_comment = line_->code().size() != line_->rest().size();
    while (line_->advance() && !line_->passed_comment()) read_next();
    if (has_comment && !arrow_ && !has_stray_arrow_) {
      forget(rule.span, "a rule ends at its first comment, and this one has no -> before that");
    } else if (line_->advance()) {
      drop_line(line_->span_of(line_->code()), "a rule ends at its first comment, so this is left out");
    }
    if (is_forgotten_) return Outcome::forgotten;
    return is_whole() ? Outcome::whole : Outcome::idle;
  }

 private:
  using Role = Token::Role;

  void slip(Span span, std::string message) const { draft_->diagnostics->slip(span, std::move(message)); }
  void drop_line(Span span, std::string message) const { draft_->diagnostics->warn_of_drop(span, std::move(message)); }
  void warn(Span span, std::string message) const { draft_->diagnostics->warn(span, std::move(message)); }
  void forget(Span span, const std::string& reason) {
    slip(span, reason + ", so the rule is left out");
    is_forgotten_ = true;
  }

  void read_next() {
    std::string_view word = line_->word("[]|");
    if (word.empty()) return read_mark(line_->take(line_->word().substr(0, 1), Role::punctuation, Token::Kind::symbol));
    if (word.starts_with("->"))
      return read_arrow(line_->take(word.substr(0, 2), Role::keyword, Token::Kind::symbol).span);
    word = word.substr(0, word.find("->"));
    const std::string lower = lower_case(word);
    if (!has_begun_) return read_opening(word, lower);
    if (std::ranges::count(keywords().modifiers, lower) > 0) {
      read_modifier(
          {lower, line_->take(word, Role::modifier, lower[0] < 'a' ? Token::Kind::symbol : Token::Kind::word).span});
    } else if (draft_->find(word) != nullptr) {
      read_name(for_lookup(line_->take(word, Role::name)));
    } else if (word == "...") {
      const Span span = line_->take(word, Role::modifier, Token::Kind::symbol).span;
      if (!in_bracket_) return warn(span, "... belongs in a bracket, so it is left out");
      cell(span).is_ellipsis = true;
    } else if (apply_command(lower, rule_->commands)) {
      read_command(line_->take(word, Role::command).span, lower == "message");
    } else {
      const Name name = line_->take(word, Role::name);
      // In a bracket it is more likely an object that is gone than a fork's command.
      const bool may_be_a_forks = !in_bracket_ || lower.ends_with("click");
      draft_->reject(name, may_be_a_forks ? std::optional(Section::rules) : std::nullopt,
                     draft_->unknown(name) + "; the rule goes on without it");
    }
  }

  void read_opening(std::string_view word, const std::string& lower) {
    if (word == "+" || (word[0] == '+' && line_->span_of(word).begin == rule_->span.begin)) {
      const Span span = line_->take(word.substr(0, 1), Role::keyword, Token::Kind::symbol).span;
      if (span.begin != rule_->span.begin) slip(span, "+ belongs at the very start of a rule");
      rule_->joins = true;
      return;
    }
    const bool is_prefix = lower != "once" && lower != "must_use" && apply_prefix(lower, *rule_);
    const Name name = line_->take(word, is_prefix ? Role::keyword : Role::name);
    if (is_prefix) return;
    if (draft_->find(word) != nullptr) return slip(name.span, name.text + " belongs in a bracket, so it is left out");
    draft_->reject(name, Section::rules,
                   fmt::format("\"{}\" is no direction or other prefix, so it is left out", word));
  }

  CellSyntax& cell(Span first) {
    if (cell_.span.line == 0) cell_.span = first;
    return cell_;
  }

  void read_mark(const Name& mark) {
    if (mark.text == "[") {
      if (in_bracket_) warn(mark.span, "the bracket before this one is not closed");
      has_begun_ = in_bracket_ = true;
      cell_ = {};
      modifier_ = {};
      return;
    }
    const bool closes = mark.text == "]";
    if (!in_bracket_) {
      is_forgotten_ |= closes;
      return drop_line(mark.span, closes ? "this ] closes no bracket, so the rule is left out"
                                         : "| is outside any bracket, so it is left out");
    }
    if (modifier_.text.empty()) {
      bracket_.push_back(std::exchange(cell(mark.span), {}));
    } else {
      slip(modifier_.span, fmt::format("{} needs a name after it, so {} is left out", modifier_.text,
                                       closes ? "its cell" : "the next |"));
    }
    if (!closes) return;
    modifier_ = {};
    is_lost_ |= bracket_.empty();
    (arrow_ ? rule_->right : rule_->left).push_back(std::exchange(bracket_, {}));
    in_bracket_ = false;
  }

  void read_arrow(Span span) {
    if (in_bracket_) {
      warn(span, "-> cannot be inside a bracket");
      has_stray_arrow_ = true;
    } else if (arrow_) {
      forget(span, "there is a second ->");
    } else {
      arrow_ = span;
      has_begun_ = true;
    }
  }

  void read_modifier(Name word) {
    const std::string& text = word.text;
    if (!in_bracket_) {
      warn(word.span, "a direction belongs at the start of a rule, so this one is left out");
    } else if (!modifier_.text.empty()) {
      slip(word.span, "a name can have only one modifier in front of it, so this one is left out");
    } else if (rule_->is_late && text != "no" && text != "random" && text != "randomdir") {
      slip(word.span, fmt::format("a late rule runs after all has moved, so {} is left out", text));
    } else {
      modifier_ = std::move(word);
    }
  }

  void read_name(Name name) {
    if (!in_bracket_) return warn(name.span, name.text + " is outside any bracket, so it is left out");
    Term term{std::exchange(modifier_, {}), std::move(name)};
    const Span span = term.name.span;
    if (!arrow_ && term.modifier.text.starts_with("random")) {
      const bool is_direction = term.modifier.text == "randomdir";
      is_lost_ |= is_direction;
      return slip(term.modifier.span, fmt::format("{} belongs on the right, so the {} is left out", term.modifier.text,
                                                  is_direction ? "rule" : "term"));
    }
    std::vector<Term>& terms = cell(term.modifier.text.empty() ? span : term.modifier.span).terms;
    const auto is_same = [&](const Term& other) {
      return other.name.text.size() == term.name.text.size() &&
             lower_case(other.name.text) == lower_case(term.name.text);
    };
    // Past the limit the rule is refused, and need not be searched.
    const auto earlier = terms.size() <= kMostTermsInCell ? std::ranges::find_if(terms, is_same) : terms.end();
    if (earlier != terms.end() && (earlier->modifier.text != "no" || term.modifier.text != "no")) {
      slip(span, term.name.text + " is in this cell twice");
      if (arrow_ && earlier->modifier.text != "no" && term.modifier.text != "no") terms.erase(earlier);
    }
    terms.push_back(std::move(term));
  }

  void read_command(Span span, bool is_message) {
    if (!arrow_) slip(span, "a command belongs at the end of a rule");
    if (!is_message) return;
    const std::string_view text = line_->rest();
    // An empty one would count as none.
    rule_->commands.message = Symbol(text.empty() ? " " : text);
    rule_->span.end = std::max(span.end, line_->take(text, Role::text, Token::Kind::message).span.end);
  }

  bool is_whole() {
    const auto drop = [this](Span span, const std::string& reason, bool is_slip) {
      const std::string message = reason + ", so the rule is left out";
      is_slip ? slip(span, message) : drop_line(span, message);
      return false;
    };
    if (is_lost_) return false;
    if (!arrow_ && !rule_->commands.any())
      return drop(rule_->span, "there is no -> between two sides", !has_stray_arrow_);
    if (rule_->left.empty()) return drop(rule_->span, "there is no bracket to match", true);
    if (in_bracket_) warn(line_->span_of(line_->rest()), "the last bracket is not closed, so it is left out");
    if (rule_->is_late && std::exchange(rule_->is_rigid, false))
      slip(rule_->span, "a late rule cannot be rigid, so rigid is left out");
    const std::optional<Name> fault = fault_in_shape(*rule_, arrow_.value_or(rule_->span));
    if (!fault) return true;
    const bool has_as_many = rule_->left.size() == rule_->right.size();
    const auto cells = [](const BracketSyntax& bracket) { return bracket.size(); };
    if (!has_as_many || std::ranges::equal(rule_->left, rule_->right, {}, cells, cells))
      return drop(fault->span, fault->text, has_as_many);
    draft_->diagnostics->error(fault->span, fault->text);
    return false;
  }

  GameLine* line_;
  const GameDraft* draft_;
  RuleSyntax* rule_ = nullptr;
  BracketSyntax bracket_;
  CellSyntax cell_;
  Name modifier_;  ///< It waits for its name.
  std::optional<Span> arrow_;
  bool has_begun_ = false;  ///< The prefixes are over.
  bool in_bracket_ = false;
  bool has_stray_arrow_ = false;
  bool is_lost_ = false;
  bool is_forgotten_ = false;
};

}  // namespace

void GameRuleReader::read(GameLine& line) {
  if (const std::string word = lower_case(line.code().substr(0, 10)); word == "startloop" || word == "endloop")
    return read_loop(line.take(line.code(), Token::Role::keyword).span, word == "startloop");
  RuleSyntax rule{.span = {}, .loop = loop_};
  std::vector<RuleSyntax>& rules = draft_->script.rules;
  using Outcome = TolerantRuleParser::Outcome;
  if (const Outcome outcome = TolerantRuleParser(line, *draft_).read(rule); outcome != Outcome::whole) {
    lost_leader_ = lost_leader_ || (outcome == Outcome::idle && !rule.joins);
    return;
  }
  if (std::exchange(lost_leader_, false)) rule.joins = false;
  if (rules.empty() && std::exchange(rule.joins, false))
    draft_->diagnostics->slip(rule.span, "+ joins a rule to the one before, and there is none");
  rules.push_back(std::move(rule));
}

void GameRuleReader::read_loop(Span span, bool starts) {
  const bool opens = loop_ < 0;
  if (starts != opens) {
    draft_->diagnostics->slip(span, starts ? "loops cannot be inside each other, so this counts as endloop"
                                           : "there is no loop to end, so this counts as startloop");
  }
  std::vector<Span>& loops = draft_->script.loops;
  loop_ = opens ? static_cast<int>(loops.size()) : -1;
  if (opens) loops.push_back(span);
}

void GameRuleReader::finish() {
  if (loop_ < 0) return;
  Script& script = draft_->script;
  draft_->diagnostics->slip(script.loops.back(), "this startloop has no endloop, so it is left out");
  for (std::size_t i = script.rules.size(); i-- > 0 && script.rules[i].loop == loop_;) script.rules[i].loop = -1;
  script.loops.pop_back();
  loop_ = -1;
}

}  // namespace gridwright::language
