#pragma once

#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {

/// What the tool with this id is while the brush paints tiles. Null for one that only works on pieces.
const Tool* find_tile_tool(std::string_view id);

/// The cell under the pointer in the layer being painted, whose grid may not be the board's.
Cell tile_cell(const Level& level, const TileBrush& brush, const Pointer& pointer);

}  // namespace gridwright::editor
