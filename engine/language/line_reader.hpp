#pragma once

#include "engine/language/syntax.hpp"

namespace gridwright::language {

/// Walks through the tokens of one line, past its comments. After its first error it is at the end.
class LineReader {
 public:
  LineReader(std::vector<Token>& tokens, std::string_view text, Diagnostics& diagnostics);

  bool is_done() const { return has_failed_ || next_ == tokens_.size(); }
  bool has_failed() const { return has_failed_; }
  /// Null past the end.
  const Token* peek(std::size_t ahead = 0) const;
  /// A plain word in lower case, or a symbol. Empty for anything else.
  std::string sign(std::size_t ahead = 0) const;
  bool is_name(std::size_t ahead = 0) const;
  bool has(std::string_view symbol) const;

  Name take(Token::Role role);
  bool accept(std::string_view wanted, Token::Role role = Token::Role::punctuation);
  Name take_name(std::string_view wanted, Token::Role role = Token::Role::name);
  /// Of the next token, or of the line's end.
  Span here() const;
  /// From `first` to the end of the last token taken.
  Name since(Span first) const;

  void fail(Span span, std::string message);
  /// Fails with "expected WANTED, not ...".
  void expected(std::string_view wanted);

 private:
  std::vector<Token*> tokens_;
  std::string_view text_;
  Diagnostics* diagnostics_;
  std::size_t next_ = 0;
  bool has_failed_ = false;
};

/// Each takes a word in lower case, and says whether it is one. `message` needs its text yet.
bool apply_prefix(std::string_view word, RuleSyntax& rule);
bool apply_command(std::string_view word, Commands& commands);
/// Says where the ellipses are out of place or the two sides differ in shape, and how.
std::optional<Name> fault_in_shape(const RuleSyntax& rule, Span arrow);

/// `MODIFIER NAME{CLAUSES}`. `modifiers` has the actions' names too.
Term read_term(LineReader& line, std::span<const std::string> modifiers);
/// A line that has a pattern. Of no use if the reader has failed.
RuleSyntax read_rule(LineReader& line, std::span<const std::string> modifiers);

}  // namespace gridwright::language
