#pragma once

#include "engine/language/syntax.hpp"

namespace gridwright::language {

/// In lower case, in the alphabets that have two cases. PuzzleScript compares names so.
std::string folded(std::string_view text);

/// Walks along one line of a PuzzleScript text, past its white space and comments.
class GameLine {
 public:
  /// `open_comments` goes on from line to line. What is passed is added to `tokens`, unless that is null.
  GameLine(std::string_view text, int number, int& open_comments, std::vector<Token>* tokens)
      : text_(text), number_(number), open_comments_(&open_comments), tokens_(tokens) {}

  /// Goes to the next thing that is no comment. False at the end.
  bool advance();
  /// Whether a line with nothing to advance to counts as blank: a comment at its very end says no.
  bool is_blank() const { return !ends_in_comment_; }
  /// Whether the last `advance` passed a comment.
  bool passed_comment() const { return passed_comment_; }
  /// The first ")" that closed nothing.
  const std::optional<Span>& stray_bracket() const { return stray_bracket_; }

  // What lies ahead.
  /// Letters, digits and "_".
  std::string_view name() const;
  /// Up to white space, a comment or one of `stops`.
  std::string_view word(std::string_view stops = "") const;
  /// Up to a comment, without white space at its end.
  std::string_view code() const;
  /// The rest of the line, in which brackets are text.
  std::string_view rest() const;
  Span span_of(std::string_view part) const;

  /// Passes `part`, which starts here.
  Name take(std::string_view part, Token::Role role, Token::Kind kind = Token::Kind::word);
  /// Passes all that is left, as words that play no part.
  void skip();

 private:
  void pass_comment();

  std::string_view text_;
  int number_;
  int* open_comments_;
  std::vector<Token>* tokens_;
  std::size_t at_ = 0;
  bool ends_in_comment_ = false;
  bool passed_comment_ = false;
  std::optional<Span> stray_bracket_;
};

}  // namespace gridwright::language
