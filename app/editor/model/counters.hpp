#pragma once

#include <vector>

#include "app/editor/model/play_session.hpp"
#include "engine/play/counters.hpp"

namespace gridwright::editor {

/// The turn, and those others that the level uses.
std::vector<ShownCounter> counters_of(const PlaySession& play);

}  // namespace gridwright::editor
