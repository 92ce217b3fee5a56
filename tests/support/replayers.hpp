#pragma once

#include <string>
#include <vector>

#include "engine/level/level.hpp"

// The programs in tests/platforms/replayer, which play games through the C interface.
namespace gridwright::testing {

using Replayer = std::vector<std::string>;

Replayer native_replayer();
Replayer web_replayer();

/// A game's two lines in their file.
std::string replayer_game(const Level& level, const std::vector<std::string>& inputs);

/// What it prints for the games. Throws if it fails.
std::string run_replayer(Replayer replayer, const std::string& games, bool is_timed = false);

}  // namespace gridwright::testing
