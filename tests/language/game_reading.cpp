#include "tests/language/game_reading.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::testing {

puzzlescript::Game game_from(std::string_view text) { return must(puzzlescript::read_game(text, standard_catalog())); }

std::string refusal_of(std::string_view text) {
  const Result<puzzlescript::Game> read = puzzlescript::read_game(text, standard_catalog());
  return read ? "read" : read.error().text();
}

std::vector<std::string> warnings_about(std::string_view text) {
  const puzzlescript::Game read = game_from(text);
  std::vector<std::string> warnings;
  for (const Error& warning : read.warnings) warnings.push_back(warning.text());
  for (const Problem& problem : validate(read.levels.front(), standard_catalog())) {
    EXPECT_EQ(problem.severity, Severity::warning) << problem.message;
    if (std::ranges::count(warnings, problem.message) == 0) warnings.push_back(problem.message);
  }
  return warnings;
}

std::string with_replaced(std::string_view text, std::string_view old, std::string_view fresh) {
  return std::string(text).replace(text.find(old), old.size(), fresh);
}

std::string board_after(std::string_view text, std::string_view actions, std::uint32_t seed) {
  constexpr auto kHighestFirst = std::to_array<std::pair<std::string_view, char>>(
      {{"player", 'P'}, {"wall", '#'}, {"crate", '*'}, {"a", 'A'}, {"b", 'B'}, {"c", 'C'}, {"y", 'Y'}, {"x", 'X'}});
  Level level = game_from(text).levels.front();
  level.seed = seed;
  State state = must(to_state(level, standard_catalog()));
  for (const Action action : must(state.actions().parse_list(actions))) step(state, action);
  std::string board;
  for (int y = 0; y < level.size().height; ++y) {
    if (y > 0) board += '/';
    for (int x = 0; x < level.size().width; ++x) {
      const std::vector<Entity> there = state.entities_at({x, y});
      const auto* highest = std::ranges::find_if(kHighestFirst, [&](const auto& each) {
        return std::ranges::any_of(there,
                                   [&](Entity entity) { return state.origin(entity).prefab.text() == each.first; });
      });
      board += highest != kHighestFirst.end() ? highest->second : '.';
    }
  }
  return board;
}

}  // namespace gridwright::testing
