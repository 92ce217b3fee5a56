#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "app/editor/dialogs/sheet_dialog.hpp"
#include "app/editor/model/terrain_marks.hpp"
#include "app/editor/ui/list_search.hpp"
#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"

namespace gridwright::editor {
namespace {

constexpr int kLongestFrame = 60'000;

std::vector<std::string_view> sample_cells(const TextureEntry& entry) {
  if (entry.terrain)
    return {"           ", " ####  # # ", " ######### ", " ## #  #   ", " ####  ### ", "  ##  #### ", "#     ###  "};
  if (entry.tiles.size() > 1) return {"#######", "#######", "#######"};
  return {"     ", "  #  ", "     "};
}

/// The chosen look as the board would have it or, with none, the chosen tile.
void draw_sheet_preview(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  const bool shows_tile = sheets.look.appearance.empty() || sheets.mode == SheetEditor::Mode::frames;
  if (!shows_tile && sheets.entry() == nullptr) return;
  TextureEntry entry =
      shows_tile ? TextureEntry{.appearance = "", .sheet = sheets.place.name, .tiles = {sheets.tile}} : *sheets.entry();
  entry.appearance = "preview";
  entry.with.clear();
  entry.facing.reset();
  const std::vector<std::string_view> rows = sample_cells(entry);
  TextureMap map;
  map.folder = sheets.map().folder;
  map.cell_size = sheets.map().cell_size;
  if (const Sheet* sheet = sheets.map().find_sheet(entry.sheet)) map.sheets = {*sheet};
  map.entries = {std::move(entry)};
  Painter& painter = at.state.view.painter();
  if (painter.map() != map) painter.set_map(std::move(map));

  const Size board{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
  const float most = std::min(ui.px(48), ImGui::GetContentRegionAvail().x / static_cast<float>(board.width));
  const float side = std::max(1.0F, most >= 16 ? std::floor(most / 8) * 8 : std::floor(most));
  const BoardView view{ImGui::GetWindowDrawList(), &ui.atlas, ImGui::GetCursorScreenPos(), side};
  const ImVec2 last = view.corner({board.width, board.height});
  ImGui::Dummy(last - view.origin);
  ui.mark("sheets.preview");
  if (!ImGui::IsItemVisible()) return;
  const auto has = [&](Cell cell, Symbol /*appearance*/) {
    return board.contains(cell) && rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] == '#';
  };
  const Piece piece = ui.document().resolver().resolve(EntitySpec().set("appearance", "name", "preview"));
  view.list->PushClipRect(view.origin, last, true);
  const std::vector<Cell> cells = box_cells(Box::from({}, board), board, true);
  for (const Cell cell : cells)
    view.fill({cell, cell}, (cell.x + cell.y) % 2 == 0 ? IM_COL32(96, 98, 104, 255) : IM_COL32(110, 112, 118, 255));
  for (const Cell cell : cells) {
    if (has(cell, {}))
      view.draw(painter.draw_cell({&piece, 1}, 0, {.cell = cell, .board = board, .has = has, .seconds = ui.editor.now}),
                cell);
  }
  view.list->PopClipRect();
  ui.wants_frame |= painter.dependence_of({&piece, 1}).on_time;
}

void draw_frames(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  if (!sheets.look.appearance.empty() && sheets.entry_here() == nullptr) return faint(ui, "Click its first frame.");
  const Sheet& sheet = *sheets.sheet();
  const auto animated = sheet.tiles.find(sheets.tile);
  if (animated == sheet.tiles.end() || animated->second.frames.empty())
    return faint(ui, "Tile " + std::to_string(sheets.tile) + " is still. Its animation will play wherever it is used.");
  const std::vector<Frame>& frames = animated->second.frames;
  const auto change = [&](std::function<void(std::vector<Frame>&)> edit) {
    at.later(
        [edit = std::move(edit), gesture = ui.gesture()](SheetEditor& model) { model.change_frames(edit, gesture); });
  };
  ImGui::SetNextItemWidth(ui.px(130));
  if (const auto time = whole_field(ui, "frames.time", "How long every frame lasts. Drag, or double-click to type.",
                                    frames.front().milliseconds, 1, kLongestFrame, "All: %lld ms")) {
    change([time](std::vector<Frame>& all) {
      for (Frame& frame : all) frame.milliseconds = static_cast<int>(*time);
    });
  }
  ImGui::SameLine();
  if (button(ui, "Make it still", "Removes all its frames.")) change([](std::vector<Frame>& all) { all.clear(); });
  if (sheets.terrain().matches.size() > 1 &&
      button(ui, "Animate all its tiles alike",
             "Gives each of its edges and corners the frames that lie as far from it as these do from this tile.")) {
    at.later([grid = at.state.view.painter().sprites().grid_of(sheets.map(), sheet)](SheetEditor& model) {
      model.animate_terrain(grid);
    });
  }
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::string number = std::to_string(i + 1);
    tile_picture(ui, at.state.view.painter().sprites().tile(sheets.map(), sheet, frames[i].tile),
                 ImGui::GetFrameHeight());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ui.px(96));
    if (const auto time = whole_field(ui, "frame_time:" + number, "How long this frame lasts.", frames[i].milliseconds,
                                      1, kLongestFrame, "%lld ms")) {
      change([i, time](std::vector<Frame>& all) {
        if (i < all.size()) all[i].milliseconds = static_cast<int>(*time);
      });
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(i == 0);
    if (icon_button(ui, icon::kUp, "frame_earlier:" + number, "Show it earlier")) {
      change([i](std::vector<Frame>& all) {
        if (i < all.size()) std::swap(all[i], all[i - 1]);
      });
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kTrash, "frame_remove:" + number, "Remove this frame")) {
      change([i](std::vector<Frame>& all) {
        if (i < all.size()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(i));
      });
    }
  }
}

void change_terrain_later(const SheetUi& at, std::function<void(Terrain&)> edit) {
  at.later([edit = std::move(edit)](SheetEditor& model) { model.change_terrain(edit); });
}

void draw_missing_masks(const SheetUi& at, const Terrain& terrain) {
  Ui& ui = at.ui;
  const std::vector<std::uint8_t> missing = missing_masks(terrain);
  if (ui.is_reporting) ui.report.set("missing_masks", missing.size());
  if (missing.empty()) return text("Every shape has a tile.", ui.theme.good);
  text(counted(static_cast<long long>(missing.size()), "shape") + " with no tile yet:", ui.theme.warning);
  const float side = std::floor(ui.px(7)) * 3;
  for (const std::uint8_t mask : missing) {
    if (mask != missing.front()) same_line_if_fits(side);
    if (hot_area(ui, "mask:" + std::to_string(mask),
                 "Click this, and then its tile. Until then the most alike is drawn.", {side, side})) {
      at.later([mask](SheetEditor& model) {
        model.set_mode(SheetEditor::Mode::edges);
        model.wanted_mask = mask;
      });
    }
    const bool is_lit = at.sheets->wanted_mask == mask || ImGui::IsItemHovered();
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(ImGuiCol_Button));
    draw_mask(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), terrain.kind, mask,
              is_lit ? ui.theme.accent : ui.theme.faint);
  }
}

void draw_joins(const SheetUi& at, const Terrain& terrain) {
  Ui& ui = at.ui;
  std::vector<std::string> joined = terrain.joins;
  if (terrain.joins_outside) joined.emplace_back("the board's edge");
  if (!begin_choice(ui, "terrain.joins", form_row("Joins", "What it runs into with no edge, besides its like."),
                    joined.empty() ? "Only its like" : join(joined, ", ")))
    return;
  const ListSearch& search = popup_search(ui, "terrain.joins");
  bool joins_outside = terrain.joins_outside;
  if (check_box(ui, "terrain.outside", "The board's edge", "It seems to go on beyond the board.", joins_outside))
    change_terrain_later(at, [joins_outside](Terrain& changed) { changed.joins_outside = joins_outside; });
  std::set<std::string> names(terrain.joins.begin(), terrain.joins.end());
  const Resolver& resolver = ui.document().resolver();
  for (const std::string& name : resolver.prefab_names()) {
    if (const Piece* piece = resolver.prefab(name))
      names.insert(piece->get<Appearance>().value_or(Appearance{}).name.text());
  }
  for (const std::string& name : names) {
    bool is_joined = std::ranges::count(terrain.joins, name) > 0;
    if (name.empty() || name == at.sheets->look.appearance || !search.matches(name) ||
        !check_box(ui, "joins:" + name, name, "It has no edge towards pieces that look so.", is_joined))
      continue;
    change_terrain_later(at, [name](Terrain& changed) {
      if (std::erase(changed.joins, name) == 0) changed.joins.push_back(name);
    });
  }
  ImGui::EndCombo();
}

void draw_terrain_settings(const SheetUi& at) {
  Ui& ui = at.ui;
  const Terrain terrain = at.sheets->terrain();
  if (!begin_form(ui, "terrain", 50)) return;
  if (at.sheets->mode == SheetEditor::Mode::layout) {
    std::vector<std::string> names;
    std::vector<std::string> helps;
    for (const TerrainLayout& layout : terrain_layouts()) {
      const auto tiles = std::ranges::count_if(layout.masks, [](int mask) { return mask >= 0; });
      names.push_back(fmt::format("{} tiles, {} x {}: {}", tiles, layout.size.width, layout.size.height, layout.name));
      helps.emplace_back(layout.help);
    }
    const Tip help = form_row("Layout", helps[at.sheets->layout]);
    at.sheets->layout =
        choose(ui, "terrain.layout", help, names[at.sheets->layout], names, helps).value_or(at.sheets->layout);
  } else {
    const std::vector<std::string> kinds{"Edges (16 tiles)", "Corners (16 tiles)", "Both (47 tiles)"};
    if (const auto kind = choose(ui, "terrain.kind", form_row("Marks", "Which of a cell's neighbours decide its tile."),
                                 kinds.at(static_cast<std::size_t>(terrain.kind)), kinds))
      at.later([kind](SheetEditor& model) { model.set_kind(static_cast<Terrain::Kind>(*kind)); });
  }
  if (!terrain.matches.empty()) draw_joins(at, terrain);
  ImGui::EndTable();
  if (!terrain.matches.empty() || at.sheets->mode == SheetEditor::Mode::edges) draw_missing_masks(at, terrain);
}

void draw_pivot(const SheetUi& at) {
  Ui& ui = at.ui;
  const TextureEntry* entry = at.sheets->entry_here();
  if (entry == nullptr) return faint(ui, "Give it a picture from this sheet first.");
  if (!entry->pivot) return faint(ui, "It stands on the middle of its own bottom edge.");
  std::array<double, 2> point{entry->pivot->x, entry->pivot->y};
  ImGui::SetNextItemWidth(ui.px(130));
  const bool is_moved = real_fields(ui, "pivot.point", "In pixels, from the tile's top left corner.", point,
                                    -kLargestImageSide, kLargestImageSide, "%.1f");
  ImGui::SameLine();
  const bool is_reset = button(ui, "Reset the pivot", "Back to the middle of its bottom edge.");
  if (!is_moved && !is_reset) return;
  const auto held = [](double value) {
    return std::isfinite(value) ? std::clamp<double>(value, -kLargestImageSide, kLargestImageSide) : 0;
  };
  const std::optional<Vec2> pivot = is_reset ? std::nullopt : std::optional(Vec2{held(point[0]), held(point[1])});
  at.later([pivot, gesture = ui.gesture()](SheetEditor& model) { model.set_pivot(pivot, gesture); });
}

}  // namespace

void draw_sheet_details(const SheetUi& at) {
  using Mode = SheetEditor::Mode;
  ImGui::Spacing();
  draw_sheet_preview(at);
  const Mode mode = at.sheets->mode;
  if (mode == Mode::frames) draw_frames(at);
  if (mode == Mode::edges || mode == Mode::layout) draw_terrain_settings(at);
  if (mode == Mode::pivot) draw_pivot(at);
}

}  // namespace gridwright::editor
