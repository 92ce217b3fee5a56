#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"
#include "engine/language/line_reader.hpp"

namespace gridwright::language {
namespace {

/// Reads one rule. A word that is out of place is left out, as the original leaves it.
class TolerantRuleParser {
 public:
  TolerantRuleParser(GameLine& line, const GameDraft& draft) : line_(&line), draft_(&draft) {}

  /// False if the rule is to be left out.
  bool read(RuleSyntax& rule) {
    rule_ = &rule;
    rule.span = line_->span_of(line_->code());
    if (line_->word().starts_with('+')) {
      line_->take(line_->word().substr(0, 1), Token::Role::keyword, Token::Kind::symbol);
      rule.joins = true;
    }
    while (line_->advance()) {
      if (line_->passed_comment()) {
        warn(line_->span_of(line_->code()), "a rule ends at its first comment, so this is left out");
        break;
      }
      read_next();
    }
    return is_whole();
  }

 private:
  using Role = Token::Role;

  void slip(Span span, std::string message) const { draft_->diagnostics->slip(span, std::move(message)); }
  void warn(Span span, std::string message) const { draft_->diagnostics->warn(span, std::move(message)); }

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
      draft_->reject(name, Section::rules, draft_->unknown(name) + "; the rule goes on without it");
    }
  }

  void read_opening(std::string_view word, const std::string& lower) {
    const bool is_prefix = lower != "once" && lower != "must_use" && apply_prefix(lower, *rule_);
    const Name name = line_->take(word, is_prefix ? Role::keyword : Role::name);
    if (is_prefix) return;
    if (draft_->find(word) != nullptr && lower != "global" && lower != "once")
      return slip(name.span, name.text + " belongs in a bracket, so it is left out");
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
    if (!in_bracket_) return warn(mark.span, mark.text + " is outside any bracket, so it is left out");
    if (!modifier_.text.empty()) slip(modifier_.span, modifier_.text + " needs a name after it, so it is left out");
    modifier_ = {};
    bracket_.push_back(std::exchange(cell(mark.span), {}));
    if (mark.text == "|") return;
    (arrow_ ? rule_->right : rule_->left).push_back(std::exchange(bracket_, {}));
    in_bracket_ = false;
  }

  void read_arrow(Span span) {
    if (in_bracket_) {
      warn(span, "-> cannot be inside a bracket");
      has_stray_arrow_ = true;
    } else if (arrow_) {
      slip(span, "a rule has only one ->, so this one is left out");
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
    cell(term.modifier.text.empty() ? span : term.modifier.span).terms.push_back(std::move(term));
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
      is_slip ? slip(span, message) : warn(span, message);
      return false;
    };
    if (is_lost_) return false;
    if (!arrow_) return drop(rule_->span, "there is no -> between two sides", !has_stray_arrow_);
    if (rule_->left.empty()) return drop(rule_->span, "there is no bracket before the ->", true);
    if (in_bracket_) warn(line_->span_of(line_->rest()), "the last bracket is not closed, so it is left out");
    if (rule_->is_late && std::exchange(rule_->is_rigid, false))
      slip(rule_->span, "a late rule cannot be rigid, so rigid is left out");
    const std::optional<Name> fault = fault_in_shape(*rule_, *arrow_);
    return !fault || drop(fault->span, fault->text, rule_->left.size() == rule_->right.size());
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
};

}  // namespace

void GameRuleReader::read(GameLine& line) {
  if (const std::string word = lower_case(line.code().substr(0, 10)); word == "startloop" || word == "endloop")
    return read_loop(line.take(line.code(), Token::Role::keyword).span, word == "startloop");
  RuleSyntax rule{.span = {}, .loop = loop_};
  std::vector<RuleSyntax>& rules = draft_->script.rules;
  if (!TolerantRuleParser(line, *draft_).read(rule)) {
    lost_leader_ = lost_leader_ || !rule.joins;
    return;
  }
  if (std::exchange(lost_leader_, false)) rule.joins = false;
  if (rules.empty() && std::exchange(rule.joins, false))
    draft_->diagnostics->slip(rule.span, "+ joins a rule to the one before, and there is none");
  rules.push_back(std::move(rule));
}

void GameRuleReader::read_loop(Span span, bool starts) {
  if (starts == (loop_ >= 0)) {
    return draft_->diagnostics->slip(span, starts ? "loops cannot be inside each other, so this line is left out"
                                                  : "this endloop has no startloop, so it is left out");
  }
  std::vector<Span>& loops = draft_->script.loops;
  loop_ = starts ? static_cast<int>(loops.size()) : -1;
  if (starts) loops.push_back(span);
}

void GameRuleReader::finish() {
  if (loop_ < 0) return;
  Script& script = draft_->script;
  draft_->diagnostics->slip(script.loops.back(), "this startloop has no endloop, so it is left out");
  for (std::size_t i = script.rules.size(); i-- > 0 && script.rules[i].loop == loop_;) script.rules[i].loop = -1;
  script.loops.pop_back();
  loop_ = -1;
}

void read_condition_line(GameLine& line, GameDraft& draft) {
  using Quantifier = ConditionSyntax::Quantifier;
  ConditionSyntax condition{{std::string(line.code()), line.span_of(line.code())}};
  std::vector<Name> words;
  do {
    words.push_back(line.take(line.word(), words.size() % 2 == 0 ? Token::Role::keyword : Token::Role::name));
  } while (line.advance() && !line.passed_comment());
  const auto reject = [&](const Name& word, std::string complaint) {
    draft.reject(word, Section::conditions, std::move(complaint));
  };
  const std::string first = lower_case(words[0].text);
  const bool is_known = first == "all" || first == "no" || first == "some" || first == "any";
  if (words.size() == 1) return reject(words[0], "a condition is all, some or no and a name, so this one is left out");
  if (!is_known)
    reject(words[0], fmt::format("expected all, some or no, not \"{}\"; it counts as some", words[0].text));
  if (first != "all") condition.quantifier = first == "no" ? Quantifier::no : Quantifier::some;
  if (words.size() == 3 || words.size() > 4) {
    reject(words[2], "only on and one name can follow here, so the rest of the line is left out");
    words.resize(2);
  } else if (words.size() == 4 && lower_case(words[2].text) != "on") {
    reject(words[2], fmt::format("expected on, not \"{}\"; it counts as on", words[2].text));
  }
  for (std::size_t i = 1; i < words.size(); i += 2) {
    if (draft.find(words[i].text) == nullptr)
      return reject(words[i], draft.unknown(words[i]) + "; the condition is left out");
    (i == 1 ? condition.subject : condition.ground).push_back({{}, for_lookup(words[i])});
  }
  draft.script.conditions.push_back(std::move(condition));
}

}  // namespace gridwright::language
