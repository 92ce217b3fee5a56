#pragma once

#include "engine/render/style.hpp"

namespace gridwright {

/// The built-in overlays that see the whole state.
std::vector<BoardOverlay> standard_board_overlays();

}  // namespace gridwright
