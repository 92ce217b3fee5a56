#pragma once

#include <string>

#include "engine/render/image.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// Makes an image a plain shape for an appearance that has no picture. The shape goes by what the state's first piece
/// of that appearance is, and the colour by the name.
void draw_stand_in(Image& image, const std::string& appearance, const State& state);

}  // namespace gridwright
