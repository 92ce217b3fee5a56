#pragma once

#include "engine/playtest/report.hpp"

namespace gridwright::playtest {

/// Works out the players, the medians and the groups of moves from a report's attempts, and marks those in the heat
/// map.
void summarise(LevelReport& report);

}  // namespace gridwright::playtest
