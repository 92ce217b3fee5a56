#include "app/cli/game_problems.hpp"

#include <fmt/core.h>

#include <charconv>

namespace gridwright::cli {
namespace {

/// The number that follows `key`, as in "/rules/3".
std::optional<int> row_under(std::string_view path, std::string_view key) {
  int row = 0;
  if (!path.starts_with(key)) return std::nullopt;
  const auto [end, error] = std::from_chars(path.data() + key.size(), path.data() + path.size(), row);
  return error == std::errc() ? std::optional(row) : std::nullopt;
}

const puzzlescript::Entry& entry_of_map(const Input& input) {
  std::size_t maps = 0;
  for (const puzzlescript::Entry& entry : input.game->entries) {
    if (!entry.message && ++maps >= input.number) return entry;
  }
  return input.game->entries.back();
}

}  // namespace

bool is_of_whole_game(const Input& input, const std::string& path, const std::string& message) {
  // The compiler gives a column, and what only playing a map can show does not.
  return input.game && path.starts_with("/rules/") && message.find(", column ") != std::string::npos;
}

int line_in_game(const Input& input, const std::string& path) {
  if (const std::optional<int> row = row_under(path, "/rules/")) return *row + 1;
  return entry_of_map(input).first_line;
}

int line_of(const Error& error) { return row_under(error.place, "line ").value_or(0); }

Error locate_in_game(const Input& input, Error error) {
  const bool is_shared = is_of_whole_game(input, error.place, error.message);
  error.file = input.number == 0 || is_shared ? input.file : fmt::format("{}, level {}", input.file, input.number);
  if (!error.place.starts_with('/')) return error;
  const std::string line = fmt::format("line {}", line_in_game(input, error.place));
  error.place = error.message.starts_with(line) ? "" : line;
  return error;
}

}  // namespace gridwright::cli
