#include <algorithm>
#include <map>

#include "app/editor/dialogs/sheet_dialog.hpp"
#include "app/editor/model/terrain_marks.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kTerrainMark = IM_COL32(255, 70, 170, 125);
constexpr ImU32 kPointedMark = IM_COL32(255, 255, 255, 150);
constexpr ImU32 kChosenTile = IM_COL32(255, 190, 60, 255);

void draw_mask_part(ImVec2 first, ImVec2 last, Offset way, ImU32 colour) {
  const ImVec2 third = (last - first) * (1.0F / 3);
  const auto at = [&](int across, int down) {
    return ImVec2(std::round(first.x + third.x * static_cast<float>(across)),
                  std::round(first.y + third.y * static_cast<float>(down)));
  };
  ImGui::GetWindowDrawList()->AddRectFilled(at(way.x + 1, way.y + 1), at(way.x + 2, way.y + 2), colour);
}

void draw_mask_bits(ImVec2 first, ImVec2 last, Terrain::Kind kind, std::uint8_t mask, ImU32 colour) {
  const ImVec2 middle = (first + last) * 0.5F;
  for (unsigned bit = 0; bit < 8; ++bit) {
    if ((mask >> bit & 1) == 0) continue;
    const Offset way = kMaskNeighbours.at(bit);
    if (kind != Terrain::Kind::corners) {
      draw_mask_part(first, last, way, colour);
    } else {
      ImGui::GetWindowDrawList()->AddRectFilled({way.x < 0 ? first.x : middle.x, way.y < 0 ? first.y : middle.y},
                                                {way.x < 0 ? middle.x : last.x, way.y < 0 ? middle.y : last.y}, colour);
    }
  }
}

void mark_tile(const SheetUi& at, int tile, ImU32 colour, const std::string& label = "") {
  const SheetView& view = at.state.view;
  const auto place = view.place_of(tile);
  const std::optional<Cell> cell = view.picture().cell_of(tile);
  if (!place || !cell) return;
  view.frame(at.ui, {*cell, *cell}, colour);
  if (!label.empty())
    BoardView{ImGui::GetWindowDrawList(), nullptr, {}}.label(place->first, label, IM_COL32_WHITE, {0, 0});
}

void mark_entry(const SheetUi& at, const TextureEntry& entry) {
  const SheetView& view = at.state.view;
  std::map<int, int> counts;
  for (const int tile : entry.tiles) ++counts[tile];
  for (const auto& [tile, count] : counts)
    mark_tile(at, tile, at.ui.theme.accent, count > 1 ? "x" + std::to_string(count) : "");
  if (!entry.terrain || at.sheets->mode == SheetEditor::Mode::frames) return;
  for (const Terrain::Match& match : entry.terrain->matches) {
    if (const auto place = view.place_of(match.tile))
      draw_mask(place->first, place->second, entry.terrain->kind, match.mask, kTerrainMark);
  }
}

void mark_pivot(const SheetUi& at, const TextureEntry& entry) {
  const SheetView& view = at.state.view;
  const auto place = view.place_of(at.sheets->tile);
  const std::optional<Cell> cell = view.picture().cell_of(at.sheets->tile);
  if (!place || !cell) return;
  const Size pixels = view.picture().pixels_of(*cell);
  const Vec2 share = entry.pivot ? Vec2{entry.pivot->x / pixels.width, entry.pivot->y / pixels.height} : Vec2{0.5, 1};
  const ImVec2 size = place->second - place->first;
  const ImVec2 point =
      place->first + ImVec2(size.x * static_cast<float>(share.x), size.y * static_cast<float>(share.y));
  ImGui::GetWindowDrawList()->AddCircleFilled(point, at.ui.px(6), IM_COL32_BLACK);
  ImGui::GetWindowDrawList()->AddCircleFilled(point, at.ui.px(4), kChosenTile);
}

void mark_frames(const SheetUi& at) {
  const auto& tiles = at.sheets->sheet()->tiles;
  const auto animated = tiles.find(at.sheets->tile);
  if (animated == tiles.end()) return;
  std::map<int, std::string> labels;
  int number = 0;
  for (const Frame frame : animated->second.frames) {
    std::string& label = labels[frame.tile];
    label += (label.empty() ? "" : ",") + std::to_string(++number);
  }
  for (const auto& [tile, label] : labels) mark_tile(at, tile, kChosenTile, shortened(label, 12));
}

void mark_pointed(const SheetUi& at, Cell cell) {
  const SheetView& view = at.state.view;
  const SheetEditor& sheets = *at.sheets;
  const auto [first, last] = view.place_of(Box{cell, cell});
  if (sheets.mode == SheetEditor::Mode::layout) {
    const TerrainLayout& layout = terrain_layouts()[sheets.layout];
    const Box box = Box::from(cell, layout.size);
    for (unsigned i = 0; i < layout.masks.size(); ++i) {
      const Cell part = cell + (layout.size.cell(i) - Cell{});
      const auto place = view.place_of(Box{part, part});
      if (layout.masks[i] >= 0)
        draw_mask(place.first, place.second, layout.kind, static_cast<std::uint8_t>(layout.masks[i]), kPointedMark);
    }
    return view.frame(at.ui, box, view.picture().grid().contains(box.last) ? IM_COL32_WHITE : at.ui.theme.bad);
  }
  view.frame(at.ui, {cell, cell}, IM_COL32_WHITE);
  if (sheets.mode != SheetEditor::Mode::edges) return;
  const Terrain::Kind kind = sheets.terrain().kind;
  if (sheets.wanted_mask) return draw_mask(first, last, kind, *sheets.wanted_mask, kPointedMark);
  const ImVec2 within = ImGui::GetMousePos() - first;
  const std::uint8_t bit = mask_bit_at(kind, {within.x / (last.x - first.x), within.y / (last.y - first.y)});
  bit == 0 ? draw_mask_part(first, last, {}, kPointedMark) : draw_mask_bits(first, last, kind, bit, kPointedMark);
}

}  // namespace

void draw_mask(ImVec2 first, ImVec2 last, Terrain::Kind kind, std::uint8_t mask, ImU32 colour) {
  draw_mask_bits(first, last, kind, mask, colour);
  if (kind != Terrain::Kind::corners) return draw_mask_part(first, last, {}, colour);
  if (mask == 0) ImGui::GetWindowDrawList()->AddCircleFilled((first + last) * 0.5F, (last.x - first.x) / 8, colour);
}

void draw_sheet_marks(const SheetUi& at) {
  using Mode = SheetEditor::Mode;
  const SheetView& view = at.state.view;
  const SheetEditor& sheets = *at.sheets;
  if (view.picture().error()) return;
  for (const auto& [number, tile] : sheets.sheet()->tiles) {
    const auto place = tile.frames.empty() ? std::nullopt : view.place_of(number);
    if (!place) continue;
    // The corner of an animated tile is folded.
    const float side = std::min(at.ui.px(10), (place->second.x - place->first.x) / 2);
    ImGui::GetWindowDrawList()->AddTriangleFilled(place->second, place->second - ImVec2(side, 0),
                                                  place->second - ImVec2(0, side), kChosenTile);
  }
  const TextureEntry* entry = sheets.entry_here();
  if (entry != nullptr) mark_entry(at, *entry);
  if (sheets.mode == Mode::select || sheets.mode == Mode::frames) mark_tile(at, sheets.tile, kChosenTile);
  if (sheets.mode == Mode::frames) mark_frames(at);
  if (view.pointed() && sheets.mode != Mode::colour) mark_pointed(at, *view.pointed());
  if (entry != nullptr && sheets.mode == Mode::pivot) mark_pivot(at, *entry);
}

}  // namespace gridwright::editor
