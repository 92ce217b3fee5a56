#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/playtest/attempt.hpp"

namespace gridwright::playtest {

/// How attempts know a level.
struct LevelKey {
  std::string name{};
  int number = 0;             ///< Its place in the game, from 1.
  std::string fingerprint{};  ///< Empty for a level that cannot be played.
};

LevelKey key_of(const Level& level, int number, const Catalog& catalog = standard_catalog());

struct LevelAttempts {
  std::vector<SharedAttempt> current{};
  std::vector<SharedAttempt> older{};  ///< They have the level's name, and another version's fingerprint.
};

struct Matching {
  std::vector<LevelAttempts> levels{};  ///< One for each key.
  std::vector<SharedAttempt> of_no_level{};
  std::vector<SharedAttempt> of_other_games{};
};

/// By fingerprint, and else by name. Attempts under another title are of this game too if one of them has a level's
/// fingerprint, if most of their levels' names are here, or if that title is in `own_folder`, the game's playtests.
Matching match_attempts(std::span<const SharedAttempt> attempts, std::span<const LevelKey> levels,
                        std::string_view title, const std::string& own_folder = "");

/// "6 attempts by 2 players", with the older ones.
std::string tally_text(std::span<const LevelAttempts> levels);

}  // namespace gridwright::playtest
