#pragma once

#include <imgui.h>

#include <string>

#include "app/editor/model/icons.hpp"
#include "app/editor/ui/display_text.hpp"
#include "app/editor/ui/labels.hpp"
#include "app/editor/ui/tooltip.hpp"
#include "app/editor/ui/ui.hpp"

/// Text, pictures and layout. All take text as text: none treats it as a format string or cuts it at "##".
namespace gridwright::editor {

void text(const std::string& words);
void text(const std::string& words, ImU32 colour);
void wrapped(const std::string& words, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text));
void faint(const Ui& ui, const std::string& words);
void heading(const Ui& ui, const std::string& words);
/// Stays on this line, far enough along for `width` to end at the right edge.
void align_right(float width);
/// Stays on this line if `width` still fits there.
void same_line_if_fits(float width);
float button_width(const std::string& label);

/// Two columns, labels and controls. Call ImGui::EndTable if it returns true.
bool begin_form(const Ui& ui, const char* name, float label_width = 92);
/// Starts a row and leaves the cursor in its second column, for a control that fills it. Returns that control's tip.
Tip form_row(const std::string& label, Tip help, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text));

/// Calls `draw(index)` for those of `count` rows of one height that are in view.
template <class Draw>
void clipped_rows(std::size_t count, Draw draw, float height = -1) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

/// Draws a piece as it looks on the board.
void draw_piece_at(Ui& ui, const Piece& piece, ImVec2 corner, float side);
/// The same, taking up a square.
void piece_picture(Ui& ui, const Piece& piece, float side);
std::string stars_text(int earned);

}  // namespace gridwright::editor
