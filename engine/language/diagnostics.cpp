#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/syntax.hpp"

namespace gridwright::language {

std::string Diagnostic::text() const { return fmt::format("line {}, column {}: {}", span.line, column, message); }

void Diagnostics::add(bool is_error, Span span, std::string message) {
  if ((is_error ? errors_++ : found_.size()) >= kMostDiagnostics) return;
  // Each variant of a rule finds the same mistake.
  const auto is_same = [&](const Diagnostic& other) {
    return other.span.line == span.line && other.span.begin == span.begin && other.is_error == is_error;
  };
  if (std::ranges::none_of(found_, is_same)) append(is_error, span, std::move(message));
}

void Diagnostics::slip(Span span, std::string message) {
  const auto is_same = [&](const Diagnostic& other) {
    return other.is_slip && other.span.line == span.line &&
           (other.span.begin == span.begin || other.message == message);
  };
  if (slips_ >= kMostDiagnostics || std::ranges::any_of(found_, is_same)) return;
  ++slips_;
  append(false, span, std::move(message)).is_slip = true;
}

void Diagnostics::warn_of_drop(Span span, std::string message) {
  if (found_.size() < 2 * kMostDiagnostics) append(false, span, std::move(message)).drops_line = true;
}

void Diagnostics::judge_slips() {
  if (errors_ > 0 || slips_ <= kMostSlips) return;
  std::ranges::stable_sort(
      found_, {}, [](const Diagnostic& each) { return std::tuple(!each.is_slip, each.span.line, each.span.begin); });
  Diagnostic& first = found_.front();
  // The cause may be only in the second, as when a misspelt colour is taken for the next object's name.
  first = {true, first.span, first.column,
           fmt::format("{}. The next is on {}", too_many_slips(first.message), found_[1].text())};
  ++errors_;
}

Diagnostic& Diagnostics::append(bool is_error, Span span, std::string message) {
  const std::string_view before =
      std::string_view(lines_[static_cast<std::size_t>(span.line - 1)]).substr(0, span.begin);
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return found_.emplace_back(Diagnostic{
      is_error, span, static_cast<int>(std::ranges::count_if(before, starts_character)) + 1, std::move(message)});
}

std::vector<Diagnostic> Diagnostics::take() && {
  std::ranges::stable_sort(found_, {},
                           [](const Diagnostic& each) { return std::pair(each.span.line, each.span.begin); });
  return std::move(found_);
}

std::string too_many_slips(std::string_view first) {
  return fmt::format("the game has more than {} errors, so PuzzleScript would not play it. The first is here: {}",
                     kMostSlips, first);
}

bool is_within_limits(std::string_view line, std::size_t index, std::size_t bytes, Diagnostics& diagnostics) {
  const Span start{static_cast<int>(index) + 1};
  const std::size_t earlier_errors = diagnostics.errors();
  if (index == kMostLines) diagnostics.error(start, fmt::format("rules can have at most {} lines", kMostLines));
  if (line.size() > kLongestLine)
    diagnostics.error(start, fmt::format("a line can have at most {} bytes", kLongestLine));
  if (bytes > kMostText) diagnostics.error(start, fmt::format("rules can have at most {} bytes", kMostText));
  return diagnostics.errors() == earlier_errors;
}

}  // namespace gridwright::language
