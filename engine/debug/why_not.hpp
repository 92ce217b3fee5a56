#pragma once

#include "engine/debug/why.hpp"

namespace gridwright {

/// Why the rule on a line did not fire at a cell in the cursor's turn: its nearest miss among the matches that would
/// cover the cell, as the board and the intents were when the rule was tried. If it did fire there, says so.
Reasons why_not(const Timeline& timeline, int line, Cell cell);

}  // namespace gridwright
