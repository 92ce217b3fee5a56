#include "app/editor/model/icons.hpp"
#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {
namespace {

/// Cells are alike if they have the same prefabs. Filling with ground looks at terrain alone, and so goes under pieces.
std::vector<Cell> flood(const ToolContext& context, Cell start, bool terrain_only) {
  const Board& board = context.so_far.board;
  std::unordered_map<const void*, std::string> kinds;
  const auto kind_at = [&](Cell cell) -> const std::string& {
    const auto [entry, is_new] = kinds.try_emplace(board.at(cell).identity());
    if (!is_new) return entry->second;
    for (const Piece& piece : context.document.pieces_at(cell)) {
      if (context.options.layers.shows(piece) && (!terrain_only || layer_of(piece) == Layer::terrain))
        entry->second += piece.prefab + '\n';
    }
    return entry->second;
  };
  const std::string& wanted = kind_at(start);
  return flooded_cells(start, board.size(), [&](Cell cell) { return kind_at(cell) == wanted; });
}

Outcome fill(const ToolContext& context, const Gesture& gesture) {
  const bool with_ground =
      gesture.button == Button::left && is_ground(context.document.resolver().resolve(context.options.brush));
  return paint_cells(context, gesture, flood(context, gesture.now.cell(), with_ground), "Fill with");
}

}  // namespace

Tool fill_tool() {
  return {"fill", "Flood fill", "Paints all connected cells that are alike. The right button erases them.",
          "F",    icon::kDrop,  fill,
          false,  false,        true};
}

}  // namespace gridwright::editor
