#include "engine/interchange/puzzlescript/statements.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright::puzzlescript {
namespace {

using language::Token;
using Words = std::vector<std::string>;

void add_terms(const std::vector<language::Term>& terms, const Speller& spell, Words& words) {
  for (const language::Term& term : terms) {
    if (!term.modifier.text.empty()) words.push_back(term.modifier.text);
    words.push_back(spell(term.name));
  }
}

void add_side(const std::vector<language::BracketSyntax>& side, const Speller& spell, Words& words) {
  for (const language::BracketSyntax& bracket : side) {
    for (const language::CellSyntax& cell : bracket) {
      words.emplace_back(&cell == &bracket.front() ? "[" : "|");
      if (cell.is_ellipsis) words.emplace_back("...");
      add_terms(cell.terms, spell, words);
    }
    words.emplace_back("]");
  }
}

void add_directions(std::span<const Facing> directions, Words& words) {
  const auto takes = [&](const std::vector<Facing>& run, const char* word) {
    if (directions.size() < run.size() || !std::ranges::equal(directions.first(run.size()), run)) return false;
    directions = directions.subspan(run.size());
    words.emplace_back(word);
    return true;
  };
  using enum Facing;
  while (takes({up, down, left, right}, "orthogonal") || takes({up, down}, "vertical") ||
         takes({left, right}, "horizontal") || takes({up}, "up") || takes({down}, "down") || takes({left}, "left") ||
         takes({right}, "right")) {
  }
}

void add_commands(const language::Commands& commands, std::span<const Token> tokens, Words& words) {
  const std::size_t before = words.size();
  for (const Token& token : tokens) {
    const std::string word = lower_case(token.text);
    if (token.role == Token::Role::command && word.starts_with("sfx")) words.push_back(word);
  }
  if (commands.sound && words.size() == before) words.emplace_back("sfx0");
  if (commands.again) words.emplace_back("again");
  if (commands.cancel) words.emplace_back("cancel");
  if (commands.checkpoint) words.emplace_back("checkpoint");
  if (commands.restart) words.emplace_back("restart");
  if (commands.win) words.emplace_back("win");
  // Only PuzzleScript allows one with no words.
  const std::string& message = commands.message.text();
  if (!message.empty()) words.push_back("message " + (trim(message).empty() ? "..." : message));
}

class StatementFinder {
 public:
  std::vector<Statement> run(const language::Script& script, std::span<const std::string> lines) && {
    for (std::size_t i = 0; i < std::min(lines.size(), script.tokens.size()); ++i) {
      if (depth_ > 0) open_comment().emplace_back();
      if (depth_ == 0 && trim(lines[i]).empty() && (above_.empty() || !above_.back().empty())) above_.emplace_back();
      has_comment_above_ = depth_ > 0 && !is_after_;
      for (const Token& token : script.tokens[i]) see(token, lines[i], static_cast<int>(i) + 1);
    }
    if (depth_ > 0) open_comment().emplace_back(static_cast<std::size_t>(depth_), ')');
    found_.push_back({0, std::move(above_)});
    return std::move(found_);
  }

 private:
  Words& open_comment() { return is_after_ ? found_.back().after : above_; }

  void see(const Token& token, std::string_view line, int number) {
    const bool has_begun = !found_.empty() && found_.back().line == number;
    if (token.kind != Token::Kind::comment) {
      if (token.role == Token::Role::comment) return;
      if (!has_begun) found_.push_back({number, std::exchange(above_, {})});
      found_.back().has_message |= token.kind == Token::Kind::message;
      return;
    }
    // Such as a row of "=".
    if (depth_ == 0 && !token.text.starts_with('(')) return;
    // A comment's later lines keep their indent.
    const std::size_t begin = depth_ > 0 ? 0 : token.span.begin;
    const std::string_view text = line.substr(begin, token.span.end - begin);
    if (depth_ == 0) {
      is_after_ = has_begun;
      const bool joins = is_after_ ? !open_comment().empty() : std::exchange(has_comment_above_, true);
      joins ? void(open_comment().back() += ' ') : void(open_comment().emplace_back());
    }
    open_comment().back() += text.substr(0, text.find_last_not_of(" \t") + 1);
    depth_ += static_cast<int>(std::ranges::count(text, '(') - std::ranges::count(text, ')'));
    depth_ = std::max(depth_, 0);
  }

  std::vector<Statement> found_;
  Words above_;
  int depth_ = 0;
  bool is_after_ = false;           ///< Whether the last comment began after a statement.
  bool has_comment_above_ = false;  ///< From this line.
};

}  // namespace

std::string rule_text(const language::RuleSyntax& rule, std::span<const Token> tokens, const Speller& spell) {
  Words words;
  if (rule.joins) words.emplace_back("+");
  if (rule.is_late) words.emplace_back("late");
  if (rule.is_rigid) words.emplace_back("rigid");
  if (rule.is_random) words.emplace_back("random");
  add_directions(rule.directions, words);
  add_side(rule.left, spell, words);
  words.emplace_back("->");
  add_side(rule.right, spell, words);
  add_commands(rule.commands, tokens, words);
  return join(words, " ");
}

std::string definition_text(const language::Definition& definition, const Speller& spell) {
  Words members;
  for (const language::Name& member : definition.members) members.push_back(spell(member));
  return fmt::format("{} = {}", spell(definition.name), join(members, definition.is_aggregate ? " and " : " or "));
}

std::string condition_text(const language::ConditionSyntax& condition, const Speller& spell) {
  constexpr std::array<const char*, 3> kQuantifiers{"all", "some", "no"};
  Words words{kQuantifiers.at(static_cast<std::size_t>(condition.quantifier))};
  add_terms(condition.subject, spell, words);
  if (!condition.ground.empty()) words.emplace_back("on");
  add_terms(condition.ground, spell, words);
  return join(words, " ");
}

std::string layer_text(const std::vector<language::Name>& layer, const Speller& spell) {
  Words names;
  for (const language::Name& name : layer) names.push_back(spell(name));
  return join(names, ", ");
}

std::vector<std::string> setting_lines(const language::Settings& settings) {
  Words lines;
  if (settings.run_rules_on_level_start != 0) lines.emplace_back("run_rules_on_level_start");
  if (settings.require_player_movement != 0) lines.emplace_back("require_player_movement");
  if (settings.noundo) lines.emplace_back("noundo");
  if (settings.norestart) lines.emplace_back("norestart");
  if (settings.noaction) lines.emplace_back("noaction");
  if (const auto seconds = settings.realtime_interval) lines.push_back(fmt::format("realtime_interval {}", *seconds));
  if (const auto size = settings.flickscreen)
    lines.push_back(fmt::format("flickscreen {}x{}", size->width, size->height));
  if (const auto size = settings.zoomscreen)
    lines.push_back(fmt::format("zoomscreen {}x{}", size->width, size->height));
  return lines;
}

void each_used_name(const language::Script& script, const std::function<void(const language::Name&)>& visit) {
  const Speller spy = [&](const language::Name& name) {
    visit(name);
    return std::string();
  };
  for (const std::vector<language::Name>& layer : script.layers) layer_text(layer, spy);
  for (const language::RuleSyntax& rule : script.rules) rule_text(rule, {}, spy);
  for (const language::ConditionSyntax& condition : script.conditions) condition_text(condition, spy);
}

void Statement::write(const std::string& text, std::vector<std::string>& lines) const {
  for (std::size_t i = 0; i < above.size(); ++i)
    i == 0 && above[i].empty() ? add_blank_line(lines) : lines.push_back(above[i]);
  if (text.empty()) return;
  if (!has_message && !after.empty()) {
    lines.push_back(text + " " + after.front());
    lines.insert(lines.end(), after.begin() + 1, after.end());
    return;
  }
  lines.insert(lines.end(), after.begin(), after.end());
  lines.push_back(text);
}

std::vector<Statement> statements_of(const language::Script& script, std::span<const std::string> lines) {
  return StatementFinder().run(script, lines);
}

void add_blank_line(std::vector<std::string>& lines) {
  if (!lines.empty() && !lines.back().empty()) lines.emplace_back();
}

}  // namespace gridwright::puzzlescript
