#include "engine/language/lexer.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"

namespace gridwright::language {
namespace {

constexpr std::string_view kMarks = "[]|{}()\"=,<>^";
constexpr std::string_view kMarksInBraces = ".+-*!";

/// What word processors and web pages make of what was typed.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kLookalikes{{{"\u2026", "..."},
                                                                                    {"\u2192", "->"},
                                                                                    {"\u2013>", "->"},
                                                                                    {"\u2014>", "->"},
                                                                                    {"\u2264", "<="},
                                                                                    {"\u2265", ">="},
                                                                                    {"\u2260", "!="}}};
constexpr std::array<std::string_view, 3> kQuotes{"\"", "\u201C", "\u201D"};
constexpr std::array<std::string_view, 7> kSpaces{" ", "\t", "\r", "\n", "\u00A0", "\u3000", "\uFEFF"};

std::size_t length_of_any(std::string_view text, std::span<const std::string_view> starts) {
  const auto found = std::ranges::find_if(starts, [&](std::string_view start) { return text.starts_with(start); });
  return found != starts.end() ? found->size() : 0;
}

/// The symbol at the start of the text, as written and as meant. Empty if there is none.
std::pair<std::string_view, std::string_view> symbol_at(std::string_view text, bool in_braces) {
  for (const auto& lookalike : kLookalikes) {
    if (text.starts_with(lookalike.first)) return lookalike;
  }
  for (const std::string_view symbol : {"->", "...", "<=", ">=", "!=", "=="}) {
    if (text.starts_with(symbol) && (in_braces || !symbol.ends_with('=')))
      return {symbol, symbol == "==" ? "=" : symbol};
  }
  if (kMarks.find(text[0]) != std::string_view::npos ||
      (in_braces && kMarksInBraces.find(text[0]) != std::string_view::npos))
    return {text.substr(0, 1), text.substr(0, 1)};
  return {};
}

std::size_t length_of_word(std::string_view text, bool in_braces) {
  std::size_t length = 0;
  for (; length < text.size(); ++length) {
    const std::string_view rest = text.substr(length);
    if (length_of_any(rest, kSpaces) + length_of_any(rest, kQuotes) + symbol_at(rest, in_braces).first.size() > 0)
      break;
  }
  return length;
}

bool is_digits(std::string_view word) { return word.find_first_not_of("0123456789") == std::string_view::npos; }

class Lexer {
 public:
  explicit Lexer(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

  std::vector<Token> read(std::string_view line, int number) {
    line_ = line;
    number_ = number;
    at_ = 0;
    in_braces_ = after_arrow_ = has_begun_ = false;
    while (at_ < line_.size()) next();
    return std::exchange(tokens_, {});
  }

  void finish() {
    if (depth_ > 0) diagnostics_->error(comment_start_, "this comment is never closed: it needs a )");
  }

 private:
  void add(Token::Kind kind, Token::Role role, std::size_t length, std::string_view text) {
    tokens_.push_back({kind, role, {number_, at_, at_ + length}, std::string(text)});
    at_ += length;
    has_begun_ = has_begun_ || kind != Token::Kind::comment;
  }

  void next() {
    const std::string_view rest = line_.substr(at_);
    if (depth_ > 0 || rest[0] == '(') return comment(rest);
    if (const std::size_t space = length_of_any(rest, kSpaces); space > 0) {
      at_ += space;
    } else if (length_of_any(rest, kQuotes) > 0) {
      quoted(rest);
    } else if (rest[0] == '+' && !has_begun_) {
      add(Token::Kind::symbol, Token::Role::keyword, 1, "+");
    } else if (const auto [written, meant] = symbol_at(rest, in_braces_); !written.empty()) {
      in_braces_ = meant == "{" || (in_braces_ && meant != "}");
      after_arrow_ = after_arrow_ || meant == "->";
      add(Token::Kind::symbol, Token::Role::punctuation, written.size(), meant);
    } else {
      word(rest.substr(0, length_of_word(rest, in_braces_)));
    }
  }

  void comment(std::string_view rest) {
    if (depth_ == 0) comment_start_ = {number_, at_, at_ + 1};
    if (in_braces_) diagnostics_->error(comment_start_, "round brackets make a comment, and cannot group a sum");
    std::size_t length = 0;
    do {
      depth_ += (rest[length] == '(' ? 1 : 0) - (rest[length] == ')' ? 1 : 0);
    } while (++length < rest.size() && depth_ > 0);
    add(Token::Kind::comment, Token::Role::comment, length, rest.substr(0, length));
  }

  void quoted(std::string_view rest) {
    const bool is_curly = rest[0] != '"';
    std::string text;
    std::size_t length = length_of_any(rest, kQuotes);
    for (; length < rest.size(); text += rest[length++]) {
      const std::size_t closing = is_curly || rest[length] == '"' ? length_of_any(rest.substr(length), kQuotes) : 0;
      if (closing > 0) return add(Token::Kind::quoted, Token::Role::text, length + closing, text);
      if (rest.substr(length).starts_with("\\\"") || rest.substr(length).starts_with("\\\\")) ++length;
    }
    diagnostics_->error({number_, at_, line_.size()}, "this text is never closed: it needs a \"");
    add(Token::Kind::quoted, Token::Role::text, length, text);
  }

  void word(std::string_view text) {
    if (in_braces_ && is_digits(text)) return add(Token::Kind::number, Token::Role::value, text.size(), text);
    const bool is_field = in_braces_;
    add(Token::Kind::word, is_field ? Token::Role::field : Token::Role::name, text.size(), text);
    if (is_field || !after_arrow_ || lower_case(text) != "message") return;
    add(Token::Kind::message, Token::Role::text, line_.size() - at_, trim(line_.substr(at_)));
  }

  Diagnostics* diagnostics_;
  std::string_view line_;
  int number_ = 0;
  std::size_t at_ = 0;
  bool in_braces_ = false;
  bool after_arrow_ = false;
  bool has_begun_ = false;
  int depth_ = 0;  ///< Of comments, which go on from line to line.
  Span comment_start_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<std::vector<Token>> tokenize(std::span<const std::string> lines, Diagnostics& diagnostics) {
  Lexer lexer(diagnostics);
  std::vector<std::vector<Token>> tokens;
  for (const std::string& line : lines) tokens.push_back(lexer.read(line, static_cast<int>(tokens.size()) + 1));
  lexer.finish();
  return tokens;
}

std::string spelled(std::string_view name) {
  const std::string lower = lower_case(name);
  const Keywords& words = keywords();
  // A modifier is one only in front of a name, but a term may well have another after it.
  const bool is_reserved = std::ranges::count(words.modifiers, lower) + std::ranges::count(words.commands, lower) > 0 ||
                           lower == "on" || lower == "or" || lower == "and";
  if (!name.empty() && name[0] != '+' && !is_reserved && length_of_word(name, false) == name.size())
    return std::string(name);
  std::string text = "\"";
  for (const char letter : name) text += (letter == '"' || letter == '\\' ? "\\" : "") + std::string(1, letter);
  return text + '"';
}

}  // namespace gridwright::language
