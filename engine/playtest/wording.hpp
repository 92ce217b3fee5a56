#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/playtest/report.hpp"

// A report in words, for the command line and the editor.
namespace gridwright::playtest {

/// "won", "gave_up" or "only_looked".
std::string_view outcome_name(Outcome outcome);
/// "undid", "restarted", "lost" or "left".
std::string_view end_name(StretchEnd end);

/// "8 s" or "2 min 05 s".
std::string time_text(std::int64_t milliseconds);
/// "3 of 5 players pushed the box at (4, 2) left".
std::string headline(const FatalMove& fatal, const LevelReport& report);
/// "played on for 12 moves and 20 s", with the medians.
std::string played_on_text(const FatalMove& fatal);
/// "action 7 pushed the box at (4, 2) left; played on for 12 moves and 20 s, then restarted".
std::string stretch_text(const Stretch& stretch, const Attempt& attempt);

}  // namespace gridwright::playtest
