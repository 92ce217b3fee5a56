#pragma once

#include "engine/language/slot_rules.hpp"

namespace gridwright {

language::SlotView whole_view(const language::SlotOutline& outline);

/// Without the variants that cannot affect a win, and with one kind standing in for all that the rest cannot tell
/// apart. A kind that nothing tells from an empty slot is left out.
///
/// What is left out can still keep `again` or a loop going. The round says so when that may have mattered, and a win
/// is replayed on the whole level.
language::SlotView needed_view(const language::SlotOutline& outline);

}  // namespace gridwright
