#pragma once

#include "app/cli/inputs.hpp"
#include "engine/debug/debug_setup.hpp"
#include "engine/debug/timeline.hpp"

namespace gridwright::cli {

/// A level with actions to play on it, or a saved play.
struct PlayInput {
  Input input;
  std::optional<Timeline> saved{};
  DebugSetup setup{};  ///< Of the saved play.
};

/// The arguments of a command that takes saved plays as well as levels.
struct PlayArguments : LevelArguments {
  std::string actions;
  std::string seed;
  std::optional<std::int64_t> branch;

  /// Those of LevelArguments, `--actions`, `--seed` and `--branch`, then `others`.
  std::vector<Option> options(std::vector<Option> others);
  /// Nothing if the actions are wrong.
  std::vector<PlayInput> load_plays(Console& console) const;
  /// The play, with the actions added at its cursor and the cursor after them. Else tells the console why not.
  std::optional<Timeline> open(PlayInput& play, Console& console) const;
};

}  // namespace gridwright::cli
