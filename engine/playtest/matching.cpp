#include "engine/playtest/matching.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/reducer.hpp"
#include "engine/playtest/reader.hpp"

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

/// Such as "Level 3", which any game may have.
bool is_named_by_place(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1) == "Level ";
}

/// Those under which more than half of the levels have a name that is here.
std::set<std::string> titles_that_fit(std::span<const SharedAttempt> attempts, const LevelIndex& by_name) {
  std::map<std::string_view, std::set<std::string_view>> played;
  for (const SharedAttempt& attempt : attempts) played[attempt->game].insert(attempt->level);
  std::set<std::string> titles;
  for (const auto& game : played) {
    // A page of one level has that level's name for its title.
    const auto fits = [&](std::string_view name) {
      return by_name.contains(name) && (name == game.first || !is_named_by_place(name));
    };
    if (2 * std::ranges::count_if(game.second, fits) > std::ssize(game.second)) titles.emplace(game.first);
  }
  return titles;
}

}  // namespace

LevelKey key_of(const Level& level, int number, const Catalog& catalog) {
  const Result<Play> play = Reducer::init(level, {}, catalog);
  return {level.name, number, play ? fingerprint_of(play->state) : ""};
}

Matching match_attempts(std::span<const SharedAttempt> attempts, std::span<const LevelKey> levels,
                        std::string_view title, const std::string& own_folder) {
  LevelIndex by_fingerprint;
  LevelIndex by_name;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!levels[i].fingerprint.empty()) by_fingerprint[levels[i].fingerprint].push_back(i);
    if (!levels[i].name.empty()) by_name[levels[i].name].push_back(i);
  }
  std::set<std::string> titles = titles_that_fit(attempts, by_name);
  titles.emplace(title);
  titles.emplace();  // A transcript names no game.
  for (const SharedAttempt& attempt : attempts) {
    if (by_fingerprint.contains(attempt->fingerprint)) titles.insert(attempt->game);
  }
  const auto is_known = [&](const SharedAttempt& attempt) { return titles.contains(attempt->game); };
  if (!own_folder.empty() && !std::ranges::all_of(attempts, is_known)) {
    const Reading kept = load_playtests(own_folder);
    for (const Attempt& attempt : kept.attempts) titles.insert(attempt.game);
  }
  Matching matching{std::vector<LevelAttempts>(levels.size())};
  for (const SharedAttempt& attempt : attempts) {
    if (const auto same = likeliest(by_fingerprint, attempt->fingerprint, *attempt, levels)) {
      matching.levels[*same].current.push_back(attempt);
    } else if (!is_known(attempt)) {
      matching.of_other_games.push_back(attempt);
    } else if (const auto named = likeliest(by_name, attempt->level, *attempt, levels)) {
      matching.levels[*named].older.push_back(attempt);
    } else {
      matching.of_no_level.push_back(attempt);
    }
  }
  return matching;
}

std::string tally_text(std::span<const LevelAttempts> levels) {
  long long count = 0;
  std::set<std::string_view> players;
  for (const LevelAttempts& level : levels) {
    for (const auto* attempts : {&level.current, &level.older}) {
      count += std::ssize(*attempts);
      for (const SharedAttempt& attempt : *attempts) players.insert(attempt->player_id);
    }
  }
  return counted(count, "attempt") + " by " + counted(std::ssize(players), "player");
}

}  // namespace gridwright::playtest
