#include "engine/language/game_line.hpp"

#include <algorithm>
#include <array>

#include "engine/base/code_point.hpp"
#include "engine/base/text.hpp"

namespace gridwright::language {
namespace {

constexpr bool is_between(char32_t value, char32_t first, char32_t last) { return value >= first && value <= last; }

constexpr bool is_white(char32_t value) {
  if (value < 0x80) return value == ' ' || is_between(value, '\t', '\r');
  return value == 0xA0 || value == 0x1680 || is_between(value, 0x2000, 0x200A) || value == 0x2028 || value == 0x2029 ||
         value == 0x202F || value == 0x205F || value == 0x3000 || value == 0xFEFF;
}

/// Beyond ASCII, all but the blocks of signs count as letters.
constexpr bool is_of_a_name(char32_t value) {
  if (value < 0x80) return is_between(value | 0x20U, 'a', 'z') || is_between(value, '0', '9') || value == '_';
  if (value < 0xC0) return std::u32string_view(U"ª²³µ¹º¼½¾").find(value) != std::u32string_view::npos;
  return value != 0xD7 && value != 0xF7 && !is_white(value) && !is_between(value, 0x2000, 0x206F) &&
         !is_between(value, 0x2190, 0x245F) && !is_between(value, 0x2500, 0x2775) &&
         !is_between(value, 0x2794, 0x2BFF) && !is_between(value, 0x1F000, 0x1FAFF);
}

/// Every `step`th from `first` to `last` is a capital, `shift` before its small letter.
struct Capitals {
  char32_t first;
  char32_t last;
  int shift;
  char32_t step = 1;
};

constexpr auto kCapitals = std::to_array<Capitals>(
    {{'A', 'Z', 32},         {0xC0, 0xD6, 32},       {0xD8, 0xDE, 32},     {0x100, 0x12E, 1, 2}, {0x132, 0x136, 1, 2},
     {0x139, 0x147, 1, 2},   {0x14A, 0x176, 1, 2},   {0x178, 0x178, -121}, {0x179, 0x17D, 1, 2}, {0x1A0, 0x1A4, 1, 2},
     {0x1AF, 0x1AF, 1},      {0x1CD, 0x1DB, 1, 2},   {0x1DE, 0x1EE, 1, 2}, {0x1F8, 0x21E, 1, 2}, {0x222, 0x232, 1, 2},
     {0x243, 0x243, -195},   {0x246, 0x24E, 1, 2},   {0x386, 0x386, 38},   {0x388, 0x38A, 37},   {0x38C, 0x38C, 64},
     {0x38E, 0x38F, 63},     {0x391, 0x3AB, 32},     {0x3D8, 0x3EE, 1, 2}, {0x400, 0x40F, 80},   {0x410, 0x42F, 32},
     {0x460, 0x480, 1, 2},   {0x48A, 0x4BE, 1, 2},   {0x4C1, 0x4CD, 1, 2}, {0x4D0, 0x52E, 1, 2}, {0x531, 0x556, 48},
     {0x1E00, 0x1E94, 1, 2}, {0x1EA0, 0x1EFE, 1, 2}, {0x2160, 0x216F, 16}, {0x24B6, 0x24CF, 26}, {0xFF21, 0xFF3A, 32}});

char32_t small_letter(char32_t value) {
  const auto range = std::ranges::lower_bound(kCapitals, value, {}, &Capitals::last);
  const bool is_capital =
      range != kCapitals.end() && value >= range->first && (value - range->first) % range->step == 0;
  return is_capital ? static_cast<char32_t>(static_cast<int>(value) + range->shift) : value;
}

template <class Test>
std::string_view leading(std::string_view text, Test test) {
  std::size_t length = 0;
  while (length < text.size()) {
    const CodePoint next = code_point_at(text, length);
    if (!test(next.value)) break;
    length += next.length;
  }
  return text.substr(0, length);
}

std::string_view without_white_end(std::string_view text) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint next = code_point_at(text, at);
    at += next.length;
    if (!is_white(next.value)) end = at;
  }
  return text.substr(0, end);
}

}  // namespace

std::string folded(std::string_view text) {
  std::string out = lower_case(text);
  for (std::size_t at = 0; at < out.size();) {
    const auto [value, length] = code_point_at(out, at);
    // Each small letter has as many bytes as its capital.
    if (length > 1 && small_letter(value) != value) out.replace(at, length, utf8_of(small_letter(value)));
    at += length;
  }
  return out;
}

void GameLine::pass_comment() {
  std::size_t end = at_;
  int& depth = *open_comments_;
  while (end < text_.size() && (depth > 0 || end == at_)) {
    depth += (text_[end] == '(' ? 1 : 0) - (text_[end] == ')' ? 1 : 0);
    ++end;
  }
  if (end > at_) take(text_.substr(at_, end - at_), Token::Role::comment, Token::Kind::comment);
  passed_comment_ = true;
  ends_in_comment_ = end == text_.size();
}

bool GameLine::advance() {
  passed_comment_ = false;
  if (*open_comments_ > 0) pass_comment();
  while (true) {
    at_ += leading(text_.substr(at_), is_white).size();
    if (at_ == text_.size()) return false;
    if (text_[at_] == '(') {
      pass_comment();
    } else if (text_[at_] == ')') {
      const Span span = take(text_.substr(at_, 1), Token::Role::comment, Token::Kind::comment).span;
      stray_bracket_ = stray_bracket_.value_or(span);
      ends_in_comment_ = true;
    } else {
      return true;
    }
  }
}

std::string_view GameLine::name() const { return leading(text_.substr(at_), is_of_a_name); }

std::string_view GameLine::word(std::string_view stops) const {
  return leading(text_.substr(at_), [stops](char32_t value) {
    return value != '(' && !is_white(value) &&
           (value >= 0x80 || std::ranges::count(stops, static_cast<char>(value)) == 0);
  });
}

std::string_view GameLine::code() const { return without_white_end(text_.substr(at_, text_.find('(', at_) - at_)); }

std::string_view GameLine::rest() const {
  const std::string_view all = text_.substr(at_);
  return without_white_end(all.substr(leading(all, is_white).size()));
}

Span GameLine::span_of(std::string_view part) const {
  const auto begin = static_cast<std::size_t>(part.data() - text_.data());
  return {number_, begin, begin + part.size()};
}

Name GameLine::take(std::string_view part, Token::Role role, Token::Kind kind) {
  const Span span = span_of(part);
  if (tokens_ != nullptr) tokens_->push_back({kind, role, span, std::string(part)});
  at_ = span.end;
  return {std::string(part), span};
}

void GameLine::skip() {
  while (advance()) take(code(), Token::Role::text);
}

}  // namespace gridwright::language
