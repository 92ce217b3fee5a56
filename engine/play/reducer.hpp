#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A level being played.
struct Play {
  State state;
  int actions_used = 0;
  std::optional<StarThresholds> thresholds{};
};

/// A counter's name and amount, for a game to show.
struct CounterView {
  std::string name;
  int amount = 0;

  friend bool operator==(const CounterView&, const CounterView&) = default;
};

/// What a game shows of a play, beside the board.
struct PlayView {
  GameStatus status = GameStatus::playing;
  std::optional<int> stars;  ///< For a win in a level with thresholds.
  int actions_used = 0;
  int turn = 0;
  std::int64_t score = 0;
  std::span<const Action> actions;      ///< Those on offer, or none once the game has ended.
  std::vector<std::string> messages{};  ///< Of the triggers and rules that fired in the latest turn.
  std::vector<CounterView> counters{};
};

/// The pure face of the step function: the same arguments give the same result, and none is changed.
struct Reducer {
  /// `seed` replaces the level's own.
  static Result<Play> init(const Level& level, std::optional<std::uint32_t> seed = {},
                           const Catalog& catalog = standard_catalog());
  /// Rejects any action once the game is won or lost, one that the level lacks, and one whose turn has to be taken
  /// back. One that a rule cancels gives the same play again.
  static std::optional<Play> apply(const Play& play, Action action);
  /// Everything that there is to show but the board.
  static PlayView view(const Play& play);
};

/// Whether a cancelled action can still use up random numbers, as it does in a PuzzleScript game.
bool cancelling_draws(const State& state);

/// Whether these actions are all on offer, and the last, and no earlier one, wins from `start`.
bool wins_with(State start, std::span<const Action> actions);

}  // namespace gridwright
