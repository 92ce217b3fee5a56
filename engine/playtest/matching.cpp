#include "engine/playtest/matching.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "engine/play/fingerprint.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright::playtest {
namespace {

using LevelIndex = std::map<std::string_view, std::vector<std::size_t>>;

/// Of the levels under a key, the one with the attempt's name, and then with its number.
std::optional<std::size_t> likeliest(const LevelIndex& index, std::string_view key, const Attempt& attempt,
                                     std::span<const LevelKey> levels) {
  const auto found = index.find(key);
  if (found == index.end()) return std::nullopt;
  return *std::ranges::max_element(found->second, {}, [&](std::size_t level) {
    return std::pair(levels[level].name == attempt.level, levels[level].number == attempt.number);
  });
}

}  // namespace

LevelKey key_of(const Level& level, int number, const Catalog& catalog) {
  const Result<Play> play = Reducer::init(level, {}, catalog);
  return {level.name, number, play ? fingerprint_of(play->state) : ""};
}

Matching match_attempts(std::span<const SharedAttempt> attempts, std::span<const LevelKey> levels,
                        std::string_view title) {
  LevelIndex by_fingerprint;
  LevelIndex by_name;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!levels[i].fingerprint.empty()) by_fingerprint[levels[i].fingerprint].push_back(i);
    if (!levels[i].name.empty()) by_name[levels[i].name].push_back(i);
  }
  // A transcript names no game.
  std::set<std::string_view> titles{title, ""};
  for (const SharedAttempt& attempt : attempts) {
    if (by_fingerprint.contains(attempt->fingerprint)) titles.insert(attempt->game);
  }
  Matching matching{std::vector<LevelAttempts>(levels.size())};
  for (const SharedAttempt& attempt : attempts) {
    if (const auto same = likeliest(by_fingerprint, attempt->fingerprint, *attempt, levels)) {
      matching.levels[*same].current.push_back(attempt);
    } else if (!titles.contains(attempt->game)) {
      matching.of_other_games.push_back(attempt);
    } else if (const auto named = likeliest(by_name, attempt->level, *attempt, levels)) {
      matching.levels[*named].older.push_back(attempt);
    } else {
      matching.of_no_level.push_back(attempt);
    }
  }
  return matching;
}

}  // namespace gridwright::playtest
