#include "app/editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/ui/board_view.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright::editor {
namespace {

/// More than a panel can show, and few enough to lay out in every frame.
constexpr std::size_t kLongestText = 4000;

}  // namespace

void text(const std::string& words) {
  ImGui::TextUnformatted(displayed(shortened(words, kLongestText), compat::wrap_width()).c_str());
}

void text(const std::string& words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  text(words);
  ImGui::PopStyleColor();
}

void wrapped(const std::string& words, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void faint(const Ui& ui, const std::string& words) { wrapped(words, ui.theme.faint); }

void heading(const Ui& ui, const std::string& words) {
  ImGui::PushFont(ui.theme.bold);
  text(as_line(words));
  ImGui::PopFont();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void same_line_if_fits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

float button_width(const std::string& label) {
  return text_size(as_line(label)).x + 2 * ImGui::GetStyle().FramePadding.x;
}

bool begin_form(const Ui& ui, const char* name, float label_width) {
  if (!ImGui::BeginTable(name, 2)) return false;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ui.px(label_width));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  return true;
}

Tip form_row(const std::string& label, Tip help, ImU32 colour) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  const std::string shown = cut_to_width(label, ImGui::GetContentRegionAvail().x + ImGui::GetStyle().CellPadding.x);
  text(shown, colour);
  tip(shown == label ? help.words : as_line(label) + "\n" + help.words);
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
  return help;
}

void draw_piece_at(Ui& ui, const Piece& piece, ImVec2 corner, float side) {
  const DrawList items =
      ui.editor.textures.painter().draw_cell({&piece, 1}, 0, {.is_editing = !ui.editor.is_playing()});
  const Size span = span_of(piece);
  Overhang past;
  for (const DrawItem& item : items) past.include(item, {}, span, kLargestSide);
  const ImVec2 cells(static_cast<float>(past.left + span.width + past.right),
                     static_cast<float>(past.top + span.height + past.bottom));
  float zoom = side / std::max(cells.x, cells.y);
  // Pixel art is enlarged a whole number of times, if that loses little.
  if (!items.empty() && items.front().sprite) {
    const auto pixels = static_cast<float>(pixels_per_cell(items.front()));
    if (const float crisp = std::floor(zoom / pixels) * pixels; crisp >= zoom * 0.75F) zoom = crisp;
  }
  const ImVec2 origin = corner + (ImVec2(side, side) - cells * zoom) * 0.5F +
                        ImVec2(static_cast<float>(past.left), static_cast<float>(past.top)) * zoom;
  ImGui::PushClipRect(corner, corner + ImVec2(side, side), true);
  BoardView{ImGui::GetWindowDrawList(), &ui.atlas, {std::floor(origin.x), std::floor(origin.y)}, zoom}.draw(items, {});
  ImGui::PopClipRect();
}

void piece_picture(Ui& ui, const Piece& piece, float side) {
  ImGui::Dummy({side, side});
  if (!ImGui::IsItemVisible()) return;
  // Art made for a background of its own may be black or white, and so vanish on a panel.
  constexpr ImU32 kPlate = IM_COL32(84, 90, 104, 255);
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (ui.editor.textures.painter().map().background)
    ImGui::GetWindowDrawList()->AddRectFilled(corner - ImVec2(1, 1), corner + ImVec2(side, side), kPlate, ui.px(2));
  draw_piece_at(ui, piece, corner, side);
}

std::string stars_text(int earned) {
  std::string stars;
  for (int i = 0; i < 3; ++i) stars += i < earned ? icon::kStar : icon::kStarOutline;
  return stars;
}

}  // namespace gridwright::editor
