#include "app/editor/dialogs/sheet_dialog.hpp"

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {
namespace {

using SheetMode = SheetEditor::Mode;

struct ModeButton {
  SheetMode mode;
  const char* label;
  const char* help;
  bool needs_piece;
};

constexpr std::array<ModeButton, 7> kModeButtons{{
    {SheetMode::select, "Select", "Click a tile to make a piece of it, or to animate it.", false},
    {SheetMode::picture, "Picture", "Click the tile to draw it with.", true},
    {SheetMode::variants, "Variants",
     "Click tiles for each cell to pick from, twice for a likelier one. Right-click takes one away.", true},
    {SheetMode::frames, "Animation",
     "Click the frames that follow the selected tile, in order. Right-click takes one away.", false},
    {SheetMode::edges, "Edges", "Mark the sides and corners where a tile joins its like. Right-click clears.", true},
    {SheetMode::layout, "Layout", "Choose a usual layout on the right, and click its top left tile.", true},
    {SheetMode::pivot, "Pivot", "Click the point of its tile that stands on the middle of the cell's bottom edge.",
     true},
}};

void label_for_next(const Ui& ui, const char* label, float width) {
  same_line_if_fits(text_size(label).x + ui.px(width + 20));
  ImGui::AlignTextToFramePadding();
  text(label, ui.theme.faint);
  ImGui::SameLine(0, ui.px(5));
  ImGui::SetNextItemWidth(ui.px(width));
}

void draw_removal(const SheetUi& at) {
  Ui& ui = at.ui;
  ImGui::AlignTextToFramePadding();
  text("The pictures that come from it go too, and so do its tiles in decoration.", ui.theme.warning);
  ImGui::SameLine();
  if (button(ui, "Remove the sheet", "The image's file stays, and Undo brings it all back.")) {
    at.later(&SheetEditor::remove_sheet);
    at.state.asks_to_remove = false;
  }
  ImGui::SameLine();
  if (button(ui, "Keep it", "Remove nothing.")) at.state.asks_to_remove = false;
}

void draw_sheet_bar(const SheetUi& at, DialogState& dialog) {
  Ui& ui = at.ui;
  SheetEditor& sheets = *at.sheets;
  ImGui::BeginDisabled(sheets.sheet() == nullptr);
  ImGui::SetNextItemWidth(ui.px(190));
  if (begin_choice(ui, "sheets.sheet", "The sheet to work on.",
                   sheets.sheet() != nullptr ? sheet_label(sheets.place) : "No sheet yet")) {
    for (const SheetPlace& place : sheets_at_hand(ui.editor)) {
      if (!list_row(ui, "sheet:" + sheet_label(place), sheet_label(place), "Work on this sheet.",
                    place == sheets.place))
        continue;
      at.later([place](SheetEditor& model) {
        model.place = place;
        model.tile = 0;
      });
      at.state.asks_to_remove = false;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine(0, ui.px(2));
  if (icon_button(ui, icon::kCopy, "sheets.copy", "Another sheet of the same image, for tiles of another size"))
    at.later(&SheetEditor::copy_sheet);
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kTrash, "sheets.remove", "Remove this sheet")) at.state.asks_to_remove ^= true;
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(
          ui, "Add a sheet...",
          "From a PNG image, or a Tiled tileset with its terrains and animations. You can also drop one on the window.",
          sheets.sheet() == nullptr))
    dialog.finish([&editor = ui.editor, kept = at.sheets] { ask_for_sheet(editor, kept); });
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  const float buttons = 2 * ImGui::GetFrameHeight() + button_width("Close") + ImGui::GetStyle().ItemSpacing.x;
  text(cut_to_width("Kept in " + art_owner(ui.editor, sheets.place.home),
                    ImGui::GetContentRegionAvail().x - buttons - ui.px(12)),
       ui.theme.faint);

  align_right(buttons);
  ImGui::BeginDisabled(!sheets.can_undo());
  if (icon_button(ui, icon::kUndo, "sheets.undo", with_shortcut(ui, "Undo", "edit.undo"))) at.later(&SheetEditor::undo);
  ImGui::EndDisabled();
  ImGui::SameLine(0, 0);
  ImGui::BeginDisabled(!sheets.can_redo());
  if (icon_button(ui, icon::kRedo, "sheets.redo", with_shortcut(ui, "Redo", "edit.redo"))) at.later(&SheetEditor::redo);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(ui, "Close", "Every change is made already  (Escape)")) dialog.finish();
}

void draw_transparency(const SheetUi& at, const Sheet& sheet) {
  Ui& ui = at.ui;
  label_for_next(ui, "Transparent", 84);
  const bool is_picking = at.sheets->mode == SheetMode::colour;
  if (icon_button(ui, icon::kPicker, "sheets.pick_colour",
                  "Click the image's background, to make that colour transparent", is_picking))
    at.later([is_picking](SheetEditor& model) { model.set_mode(is_picking ? SheetMode::select : SheetMode::colour); });
  if (!sheet.transparent) return;
  ImGui::SameLine(0, ui.px(2));
  ImVec4 colour = ImGui::ColorConvertU32ToFloat4(to_imgui(*sheet.transparent));
  const auto set = [&](const std::optional<Rgba>& chosen) {
    at.later([chosen, gesture = ui.gesture()](SheetEditor& model) {
      model.change_sheet([&](Sheet& changed) { changed.transparent = chosen; }, gesture);
    });
  };
  if (colour_field(ui, "sheets.colour", "This colour is not drawn.", colour,
                   ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoAlpha))
    set(from_imgui(colour));
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kClose, "sheets.no_colour", "Draw every colour")) set(std::nullopt);
}

void draw_sheet_settings(const SheetUi& at, const Sheet& sheet) {
  Ui& ui = at.ui;
  // So that what is being typed for one sheet never goes to another.
  push_id(sheet.name);
  ImGui::AlignTextToFramePadding();
  text("Name", ui.theme.faint);
  ImGui::SameLine(0, ui.px(5));
  ImGui::SetNextItemWidth(ui.px(185) - text_size("Name").x);
  if (const auto name =
          confirmed_text(ui, "sheets.name", "The sheet's name. Levels' decoration follows a new one.", sheet.name))
    at.later([name](SheetEditor& model) { model.rename_sheet(*name); });
  Sheet cut{.tile = sheet.tile, .margin = sheet.margin, .spacing = sheet.spacing, .cell = sheet.cell};
  const Sheet before = cut;
  const auto size_field = [&](const char* label, const char* name, const char* help, Size shown, Size& size) {
    label_for_next(ui, label, 96);
    std::array<int, 2> typed{shown.width, shown.height};
    pair_input(ui, name, help, typed);
    if (Size{typed[0], typed[1]} != shown)
      size = {std::clamp(typed[0], 1, kLargestImageSide), std::clamp(typed[1], 1, kLargestImageSide)};
  };
  const auto length_field = [&](const char* label, const char* name, const char* help, int& length) {
    label_for_next(ui, label, 40);
    length = static_cast<int>(number_input(ui, name, help, length, 0, kLargestImageSide));
  };
  ImGui::BeginDisabled(sheet.path.empty());
  size_field("Tile", "sheets.tile", "The width and height of a tile, in pixels.", sheet.tile, cut.tile);
  length_field("Margin", "sheets.margin", "The pixels before the first tile.", cut.margin);
  length_field("Spacing", "sheets.spacing", "The pixels between two tiles.", cut.spacing);
  ImGui::EndDisabled();
  size_field("Cell", "sheets.cell",
             "What one cell of the board measures. A 16 by 24 hero on cells of 16 by 16 stands taller than its cell.",
             sheet.cell.area() > 0 ? sheet.cell : sheet.tile, cut.cell);
  if (cut != before) {
    at.later([cut, gesture = ui.gesture()](SheetEditor& model) { model.cut_sheet(cut, gesture); });
  }
  draw_transparency(at, sheet);
  if (!sheet.path.empty()) {
    const char* caution = "A new tile size, margin or spacing changes the pictures and decoration that use this sheet.";
    text(cut_to_width(caution, ImGui::GetContentRegionAvail().x), ui.theme.faint);
    tip(caution);
  }
  ImGui::PopID();
}

void draw_modes(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  const char* help = "Click the colour that is to be transparent.";
  for (const ModeButton& each : kModeButtons) {
    if (&each != kModeButtons.data()) same_line_if_fits(button_width(each.label));
    const bool is_off = each.needs_piece && sheets.look.appearance.empty();
    ImGui::BeginDisabled(is_off);
    if (button(ui, each.label, is_off ? "Choose a piece on the left first." : each.help, sheets.mode == each.mode))
      at.later([mode = each.mode](SheetEditor& model) { model.set_mode(mode); });
    ImGui::EndDisabled();
    if (sheets.mode == each.mode) help = each.help;
  }
  same_line_if_fits(3 * ImGui::GetFrameHeight());
  at.state.view.draw_zoom_buttons(ui, "sheets");
  if (sheets.wanted_mask) help = "Click the tile that has this shape.";
  // One line, so that the sheet stays where it is.
  text(cut_to_width(help, ImGui::GetContentRegionAvail().x), ui.theme.faint);
  tip(help);
}

void draw_sheet_middle(const SheetUi& at) {
  const Sheet* sheet = at.sheets->sheet();
  if (sheet == nullptr) {
    heading(at.ui, "No sheet yet");
    return faint(
        at.ui,
        "A sheet is an image cut into tiles. Drop a PNG or a Tiled tileset on this window, or click \"Add a sheet\".");
  }
  draw_modes(at);
  SheetView& view = at.state.view;
  view.begin(at.ui, "sheet", at.sheets->map(), *sheet, ImGui::GetContentRegionAvail());
  draw_sheet_marks(at);
  SheetView::end();
  if (view.click()) at.later([click = *view.click()](SheetEditor& model) { model.click(click); });
}

void draw_widening(const SheetUi& at, const Sheet& sheet) {
  const Sheet loose{"", sheet.path, sheet.tile, sheet.margin, sheet.spacing};
  const int columns = at.state.view.painter().sprites().grid_of(at.sheets->map(), loose).width;
  if (sheet.columns == 0 || columns <= sheet.columns) return;
  ImGui::SameLine(0, at.ui.px(24));
  if (button(at.ui, "Use the new columns",
             "The image has grown wider. Pictures and decoration keep the tiles that they have.", true))
    at.later([columns](SheetEditor& model) { model.widen_sheet(columns); });
}

void draw_sheet_foot(const SheetUi& at) {
  Ui& ui = at.ui;
  const SheetEditor& sheets = *at.sheets;
  bool shows_aids = sheets.map().shows_aids;
  if (check_box(ui, "sheets.aids", "Show editing aids in play",
                "Draws group colours, mask pips and the like over this art in play and in renders too.", shows_aids)) {
    at.later([shows_aids](SheetEditor& model) {
      model.change({"Editing aids", [&](TextureMap& map) { map.shows_aids = shows_aids; }});
    });
  }
  if (const Sheet* sheet = sheets.sheet()) draw_widening(at, *sheet);
  const SheetView& view = at.state.view;
  std::string news = sheets.news;
  const bool lacks_tiles = sheets.sheet() != nullptr && view.picture().grid().area() == 0 && !view.picture().error();
  if (lacks_tiles) news = "No whole tile of that size fits in the image.";
  if (const auto tile = view.pointed() ? view.picture().tile_at(*view.pointed()) : std::nullopt; tile && news.empty())
    news = "Tile " + std::to_string(*tile);
  ImGui::SameLine(0, ui.px(24));
  const bool is_bad = lacks_tiles || (sheets.is_bad_news && !sheets.news.empty());
  text(cut_to_width(as_line(news), ImGui::GetContentRegionAvail().x),
       is_bad ? ui.theme.bad : ImGui::GetColorU32(ImGuiCol_Text));
  if (is_bad) tip(news);
}

}  // namespace

void draw_sheet_dialog(Ui& ui, DialogState& state, const std::shared_ptr<SheetEditor>& sheets) {
  if (!ui.editor.is_editing()) return state.finish();
  if (!state.sheets) state.sheets = std::make_shared<SheetDialogState>();
  if (!state.is_new && !ImGui::GetIO().WantTextInput && compat::key_pressed(ImGuiKey_Escape))
    ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId) ? compat::close_inner_popups() : state.finish();
  sheets->follow_art();
  const SheetUi at{ui, sheets, *state.sheets};
  draw_sheet_bar(at, state);
  if (const Sheet* sheet = sheets->sheet())
    at.state.asks_to_remove ? draw_removal(at) : draw_sheet_settings(at, *sheet);
  ImGui::Separator();

  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float height = std::max(1.0F, room.y - ImGui::GetFrameHeightWithSpacing());
  const float left = std::max(1.0F, std::min(ui.px(190), room.x * 0.2F));
  const float right = std::max(1.0F, std::min(ui.px(290), room.x * 0.3F));
  ImGui::BeginChild("pieces", {left, height});
  draw_sheet_pieces(at);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("middle", {std::max(1.0F, room.x - left - right - 2 * ImGui::GetStyle().ItemSpacing.x), height},
                    false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  draw_sheet_middle(at);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("details", {right, height});
  if (sheets->sheet() != nullptr) {
    draw_sheet_looks(at);
    draw_sheet_details(at);
  }
  ImGui::EndChild();
  draw_sheet_foot(at);
}

}  // namespace gridwright::editor
