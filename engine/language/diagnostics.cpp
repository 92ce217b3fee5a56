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
  if (std::ranges::any_of(found_, is_same)) return;
  const std::string_view before =
      std::string_view(lines_[static_cast<std::size_t>(span.line - 1)]).substr(0, span.begin);
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  found_.push_back(
      {is_error, span, static_cast<int>(std::ranges::count_if(before, starts_character)) + 1, std::move(message)});
}

std::vector<Diagnostic> Diagnostics::take() && {
  std::ranges::stable_sort(found_, {},
                           [](const Diagnostic& each) { return std::pair(each.span.line, each.span.begin); });
  return std::move(found_);
}

}  // namespace gridwright::language
