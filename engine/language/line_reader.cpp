#include "engine/language/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright::language {

LineReader::LineReader(std::vector<Token>& tokens, std::string_view text, Diagnostics& diagnostics)
    : text_(text), diagnostics_(&diagnostics) {
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::comment) tokens_.push_back(&token);
  }
}

const Token* LineReader::peek(std::size_t ahead) const {
  return !has_failed_ && next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : nullptr;
}

std::string LineReader::sign(std::size_t ahead) const {
  const Token* token = peek(ahead);
  const bool is_plain = token != nullptr && (token->kind == Token::Kind::word || token->kind == Token::Kind::symbol);
  return is_plain ? lower_case(token->text) : "";
}

bool LineReader::is_name(std::size_t ahead) const {
  const Token* token = peek(ahead);
  return token != nullptr && (token->kind == Token::Kind::word || token->kind == Token::Kind::quoted);
}

bool LineReader::has(std::string_view symbol) const {
  return std::ranges::any_of(
      tokens_, [&](const Token* token) { return token->kind == Token::Kind::symbol && token->text == symbol; });
}

Name LineReader::take(Token::Role role) {
  Token& token = *tokens_[next_++];
  token.role = role;
  return {token.text, token.span};
}

bool LineReader::accept(std::string_view wanted, Token::Role role) {
  if (sign() != wanted) return false;
  take(role);
  return true;
}

Name LineReader::take_name(std::string_view wanted, Token::Role role) {
  if (is_name()) return take(role);
  expected(wanted);
  return {};
}

Span LineReader::here() const { return tokens_[std::min(next_, tokens_.size() - 1)]->span; }

Name LineReader::since(Span first) const {
  const std::size_t end = std::max(first.begin, tokens_[std::max<std::size_t>(next_, 1) - 1]->span.end);
  return {std::string(text_.substr(first.begin, end - first.begin)), {first.line, first.begin, end}};
}

void LineReader::fail(Span span, std::string message) {
  if (!std::exchange(has_failed_, true)) diagnostics_->error(span, std::move(message));
}

void LineReader::expected(std::string_view wanted) {
  fail(here(), is_done() ? fmt::format("expected {}, but the line ends", wanted)
                         : fmt::format("expected {}, not \"{}\"", wanted, peek()->text));
}

}  // namespace gridwright::language
