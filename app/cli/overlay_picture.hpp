#pragma once

#include <functional>

#include "app/cli/inputs.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/draw_list.hpp"
#include "engine/render/image.hpp"

namespace gridwright::cli {

/// What tints a cell of a heat map, more for a larger share. Nothing for a share of 0.
DrawList heat_tint(Rgba colour, double share);

/// A level's start with more drawn over each cell. The art's files become inputs of `guard`.
Result<Image> overlay_picture(const Input& input, const State& start, const std::function<DrawList(Cell)>& overlay,
                              OverwriteGuard& guard, Console& console);

}  // namespace gridwright::cli
