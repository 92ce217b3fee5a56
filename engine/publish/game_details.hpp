#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"

namespace gridwright {

namespace puzzlescript {
struct Game;
}  // namespace puzzlescript

/// What a pack's index says of a PuzzleScript game as a whole. No rule reads any of it.
struct GameDetails {
  std::string author{};
  std::vector<std::string> ending{};  ///< The messages after the last level.
  std::optional<double> again_interval{};

  /// `level` is one of the game's, and has its text as it is now.
  static GameDetails of_game(const puzzlescript::Game& game, const Level& level, const Catalog& catalog);
  /// Nothing unless the project was made of a game.
  static std::optional<GameDetails> of_project(const Project& project);
  /// Nothing if it has none of the keys.
  static std::optional<GameDetails> of_index(const Value& index);

  /// Sets the keys that are used, and removes the others.
  void store_in(Value& index) const;
  bool operator==(const GameDetails&) const = default;
};

}  // namespace gridwright
