#include <algorithm>
#include <cmath>

#include "app/editor/model/decorating.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/sheet_view.hpp"

namespace gridwright::editor {
namespace {

using LayerPlace = DecorationLayer::Place;

constexpr float kMostLayerRows = 5.5F;

void change_layer(Ui& ui, const char* label, std::size_t layer, std::function<void(DecorationLayer&)> edit) {
  ui.edit_later(label, [layer, edit = std::move(edit)](Draft& draft) {
    if (layer < draft.level.decoration.size()) edit(draft.level.decoration[layer]);
  });
}

void choose_layer(Ui& ui, std::size_t layer) {
  ui.editor.toolbox.change_options().tiles.layer = layer;
  ui.editor.toolbox.paint_tiles(true);
}

/// The top one first, as they lie.
void draw_layer_rows(Ui& ui, std::size_t chosen) {
  const Level& level = ui.document().level();
  std::vector<std::size_t> order = drawing_order(level);
  std::ranges::reverse(order);
  const float side = ImGui::GetFrameHeight();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(2), 0));
  ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2(0, 0.5F));
  ImGui::BeginChild("layers", {0, side * std::min(static_cast<float>(order.size()), kMostLayerRows)});
  for (const std::size_t i : order) {
    const DecorationLayer& layer = level.decoration[i];
    ImGui::PushID(static_cast<int>(i));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (icon_button(ui, layer.is_visible ? icon::kShown : icon::kHidden, "layer_shown:" + layer.name,
                    with_shortcut(ui, "Hide or show it", "decoration.hide")))
      change_layer(ui, layer.is_visible ? "Hide layer" : "Show layer", i,
                   [](DecorationLayer& changed) { changed.is_visible ^= true; });
    ImGui::SetCursorScreenPos(corner + ImVec2(side + ui.px(2), 0));
    const std::string place = std::array{"under", "ground", "over"}.at(static_cast<std::size_t>(layer.place));
    const float width = text_size(place).x + ui.px(4);
    if (list_row(ui, "decoration_layer:" + layer.name,
                 cut_to_width(layer.name, ImGui::GetContentRegionAvail().x - width - ui.px(6)),
                 "Paint tiles on this layer.", i == chosen, 0, {0, side}))
      ui.later([&ui, i] { choose_layer(ui, i); });
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetItemRectMax().x - width, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
        ui.theme.faint, place.c_str());
    ImGui::PopID();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar(2);
}

void draw_layer_settings(Ui& ui, std::size_t number) {
  const DecorationLayer& layer = ui.document().level().decoration[number];
  ImGui::PushID(static_cast<int>(number));
  const float half = std::floor((ImGui::GetContentRegionAvail().x - ui.px(4)) / 2);
  ImGui::SetNextItemWidth(half);
  if (const auto name = text_field(ui, "layer.name", "The layer's name.", layer.name))
    change_layer(ui, "Rename layer", number, [name](DecorationLayer& changed) { changed.name = *name; });
  ImGui::SameLine(0, ui.px(4));
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::vector<std::string> places{"Under", "Ground", "Over"};
  if (const auto place = choose(
          ui, "layer.place", "Where it is drawn among the pieces.", places.at(static_cast<std::size_t>(layer.place)),
          places,
          {"Under every piece, floors too.", "Over the floors, and under the other pieces.", "Over every piece."})) {
    ui.later([&ui, number, place] {
      std::size_t moved = number;
      ui.document().edit("Place layer", [&](Draft& draft) {
        if (number < draft.level.decoration.size())
          moved = place_decoration_layer(draft.level, number, static_cast<LayerPlace>(*place));
      });
      choose_layer(ui, moved);
    });
  }
  ImGui::SetNextItemWidth(half);
  if (const auto percent = whole_field(ui, "layer.opacity", "Its opacity. Drag, or double-click to type.",
                                       std::lround(layer.opacity * 100), 0, 100, "%lld%% opaque"))
    change_layer(ui, "Layer opacity", number,
                 [percent](DecorationLayer& changed) { changed.opacity = static_cast<double>(*percent) / 100; });
  ImGui::SameLine(0, ui.px(4));
  ImVec4 tint = ImGui::ColorConvertU32ToFloat4(to_imgui(layer.tint));
  if (colour_field(ui, "layer.tint", "Its tiles are multiplied by this colour. White leaves them as they are.", tint,
                   ImGuiColorEditFlags_NoInputs))
    change_layer(ui, "Layer tint", number, [tint](DecorationLayer& changed) { changed.tint = from_imgui(tint); });
  ImGui::SameLine();
  text("Tint", ui.theme.faint);
  ImGui::PopID();
}

void draw_layers(Ui& ui) {
  ImGui::AlignTextToFramePadding();
  text("Decoration layers", ui.theme.faint);
  align_right(4 * ImGui::GetFrameHeight());
  command_icon(ui, "decoration.add", icon::kAdd);
  for (const auto& [id, glyph] : {std::pair("decoration.raise", icon::kUp), std::pair("decoration.lower", icon::kDown),
                                  std::pair("decoration.delete", icon::kTrash)}) {
    ImGui::SameLine(0, 0);
    command_icon(ui, id, glyph);
  }
  const Level& level = ui.document().level();
  if (level.decoration.empty()) return faint(ui, "The first stroke makes one.");
  const std::size_t chosen = layer_within(level, ui.editor.toolbox.options().tiles.layer);
  draw_layer_rows(ui, chosen);
  draw_layer_settings(ui, chosen);
}

class DecorationPanel {
 public:
  void operator()(Ui& ui) {
    draw_layers(ui);
    ImGui::Separator();
    const std::vector<SheetPlace> places = sheets_at_hand(ui.editor);
    if (places.empty()) {
      faint(ui,
            "Decoration is tiles that are only drawn: no rule sees them. Drop a PNG or a Tiled tileset on the window, "
            "or add one here.");
      if (button(ui, "Add a sheet...", "An image to cut into tiles, or a Tiled tileset.", true))
        ui.later([&ui] { ask_for_sheet(ui.editor, make_sheet_editor(ui.editor, ArtHome::level)); });
      return;
    }
    follow(ui, places);
    draw_sheet_row(ui, places);
    draw_tiles(ui);
    draw_stamp_row(ui);
  }

 private:
  /// Turns to a sheet that is new, or that tiles were picked from.
  void follow(const Ui& ui, const std::vector<SheetPlace>& places) {
    const std::vector<Sheet>& in_hand = ui.editor.toolbox.options().tiles.sheets;
    std::string wanted = place_.name;
    if (!in_hand.empty() && std::exchange(followed_, in_hand.front().name) != in_hand.front().name) wanted = followed_;
    for (const SheetPlace& place : places) {
      if (!known_.empty() && std::ranges::count(known_, place.name, &SheetPlace::name) == 0) wanted = place.name;
    }
    known_ = places;
    const auto found = std::ranges::find(places, wanted, &SheetPlace::name);
    place_ = found != places.end() ? *found : places.front();
  }

  void draw_sheet_row(Ui& ui, const std::vector<SheetPlace>& places) {
    std::vector<std::string> names;
    for (const SheetPlace& place : places) {
      if (std::ranges::count(names, place.name) == 0) names.push_back(place.name);
    }
    ImGui::SetNextItemWidth(std::max(1.0F, ImGui::GetContentRegionAvail().x - 4 * ImGui::GetFrameHeight()));
    if (const auto chosen = choose(ui, "tiles.sheet", "The sheet to take tiles from.", place_.name, names))
      place_ = *std::ranges::find(places, names[*chosen], &SheetPlace::name);
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kEdit, "tiles.edit",
                    with_shortcut(ui, "Set this sheet up, or add another", "art.sheets")))
      ui.later([&ui, place = place_] { open_sheet_editor(ui.editor, ArtHome::level).place = place; });
    ImGui::SameLine(0, 0);
    view_.draw_zoom_buttons(ui, "tiles");
  }

  void draw_tiles(Ui& ui) {
    const TextureMap& map = art_in(ui.editor, place_.home);
    const Sheet& sheet = *map.find_sheet(place_.name);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    view_.begin(ui, "tiles", map, sheet, {room.x, std::max(ui.px(96), room.y - ImGui::GetFrameHeightWithSpacing())});
    const Symbol name(sheet.name);
    const TileBrush& brush = ui.editor.toolbox.options().tiles;
    const SheetPicture& picture = view_.picture();
    std::optional<Box> taken;
    for (const Tile tile : brush.stamp.tiles) {
      const std::optional<Cell> cell = tile.sheet == name ? picture.cell_of(tile.number) : std::nullopt;
      if (cell) taken = taken.value_or(Box{*cell, *cell}).including(*cell);
    }
    // Tiles that were picked from the board may lie all over the sheet.
    if (taken && taken->size().area() <= brush.stamp.size.area())
      view_.frame(ui, *taken, ui.editor.toolbox.options().paints_tiles ? ui.theme.accent : ui.theme.faint);
    if (view_.pointed() && !view_.pressed()) view_.frame(ui, {*view_.pointed(), *view_.pointed()}, IM_COL32_WHITE);
    SheetView::end();
    if (!view_.click()) return;
    const Box box = Box::between(*view_.pressed(), *view_.pointed());
    TileBrush chosen{{box.size()}, brush.layer, brush.is_random, {portable(map, sheet)}};
    for (const Cell cell : box_cells(box, picture.grid(), true)) {
      const std::optional<int> number = picture.tile_at(cell);
      chosen.stamp.tiles.push_back(number ? Tile{name, *number} : Tile{});
    }
    ui.later([&ui, chosen] { ui.editor.toolbox.choose_tiles(chosen); });
  }

  static void draw_stamp_row(Ui& ui) {
    const ToolOptions& options = ui.editor.toolbox.options();
    ImGui::AlignTextToFramePadding();
    if (options.tiles.stamp.empty()) return text("Click or drag for a stamp.", ui.theme.faint);
    const Size size = options.tiles.stamp.size;
    text(std::to_string(size.width) + " x " + std::to_string(size.height), ui.theme.faint);
    align_right(4 * ImGui::GetFrameHeight());
    const auto turn = [&](const char* glyph, const char* id, const char* help, Orientation orientation) {
      if (icon_button(ui, glyph, std::string("stamp:") + id, with_shortcut(ui, help, id))) {
        ui.later([&ui, orientation] {
          ui.editor.toolbox.paint_tiles(true);
          ui.editor.toolbox.turn_brush(ui.document(), orientation);
        });
      }
      ImGui::SameLine(0, 0);
    };
    turn(icon::kLeftRight, "edit.flip_horizontal", "Flip the stamp left to right", kFlipHorizontal);
    turn(icon::kTopBottom, "edit.flip_vertical", "Flip the stamp top to bottom", kFlipVertical);
    turn(icon::kRedo, "edit.rotate_clockwise", "Turn the stamp clockwise", kClockwise);
    command_icon(ui, "decoration.random", icon::kRandom);
  }

  SheetView view_;
  SheetPlace place_;
  std::string followed_;
  std::vector<SheetPlace> known_;
};

}  // namespace

Panel decoration_panel() {
  Panel panel{"Tiles", Dock::left, Scope::editing,
              "Decoration: layers of tiles that are only drawn, and the sheets to paint them from.", DecorationPanel()};
  panel.opened = [](Editor& editor) { editor.toolbox.paint_tiles(true); };
  panel.takes_column = true;
  return panel;
}

}  // namespace gridwright::editor
