#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/language/syntax.hpp"

// From a tree back to tidy lines. Rules, groups and conditions read alike in PuzzleScript and in our own language.
namespace gridwright::puzzlescript {

using Speller = std::function<std::string(const language::Name&)>;

/// Without braces, `once` and `must_use`. `tokens` are those of its line, which say which sounds it plays.
std::string rule_text(const language::RuleSyntax& rule, std::span<const language::Token> tokens, const Speller& spell);
std::string definition_text(const language::Definition& definition, const Speller& spell);
/// Without `win`.
std::string condition_text(const language::ConditionSyntax& condition, const Speller& spell);
std::string layer_text(const std::vector<language::Name>& layer, const Speller& spell);
/// Those that PuzzleScript has too.
std::vector<std::string> setting_lines(const language::Settings& settings);

/// Visits each name that the layers, rules and conditions use.
void each_used_name(const language::Script& script, const std::function<void(const language::Name&)>& visit);

/// A line that says something, and its comments.
struct Statement {
  int line = 0;                      ///< 0 for the end of the text.
  std::vector<std::string> above{};  ///< With blank lines.
  std::vector<std::string> after{};  ///< The first is on its line.
  bool has_message = false;          ///< A comment after that would be part of it.

  /// With `text` in place of what it said. With none, only the comments above it.
  void write(const std::string& text, std::vector<std::string>& lines) const;
};
std::vector<Statement> statements_of(const language::Script& script, std::span<const std::string> lines);

/// Unless there are no lines, or the last is blank.
void add_blank_line(std::vector<std::string>& lines);

}  // namespace gridwright::puzzlescript
