#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// A game that is won or lost takes no more actions.
enum class GameStatus { playing, won, lost };
std::string_view status_name(GameStatus status);

/// Scores stop here, where a double, and so any JSON reader, still holds them exactly.
inline constexpr std::int64_t kLargestScore = (std::int64_t{1} << 53) - 1;

/// The game's own figures. They are a row like any other, so that the journal sees them change.
struct Game {
  std::int64_t score = 0;
  int turn = 0;
  GameStatus status = GameStatus::playing;

  static Schema declare();
};

/// The system that counts turns and applies the turn limit.
inline constexpr std::string_view kTurnSystem = "turn";

/// @cond internal
void add_game(Ruleset& rules);
/// @endcond

}  // namespace gridwright
