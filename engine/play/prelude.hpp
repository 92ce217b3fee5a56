#pragma once

#include <string>

#include "engine/rules/state.hpp"

// The settings of a PuzzleScript game that no rule reads.
namespace gridwright {

/// Empty if the game lacks it, or the rules are no game's.
std::string prelude_setting(const language::Program& program, const std::string& name);
/// How long each `again` round is shown, from `again_interval` as it is written.
double again_seconds(const std::string& written);

}  // namespace gridwright
