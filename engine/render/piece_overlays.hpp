#pragma once

#include "engine/render/style.hpp"

namespace gridwright {

/// The built-in overlays of one piece.
std::vector<Overlay> standard_overlays();

}  // namespace gridwright
