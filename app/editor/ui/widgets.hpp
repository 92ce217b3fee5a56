#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <optional>
#include <string>
#include <vector>

#include "app/editor/model/icons.hpp"
#include "app/editor/ui/ui.hpp"

/// Small controls. All take text as text: none treats it as a format string or cuts it at "##".
namespace gridwright::editor {

/// Text from a file, made safe for ImGui's own labels.
std::string as_label(std::string_view text);

void text(const std::string& words);
void text(const std::string& words, ImU32 colour);
void wrapped(const std::string& words, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text));
void faint(const Ui& ui, const std::string& words);
void heading(const Ui& ui, const std::string& words);
/// For the control just drawn, even a disabled one.
void tip(const std::string& words);
/// Stays on this line, far enough along for `width` to end at the right edge.
void align_right(float width);
/// Stays on this line if `width` still fits there.
void same_line_if_fits(float width);
float button_width(const std::string& label);

bool button(Ui& ui, const std::string& label, const std::string& help = "", bool is_primary = false);
/// Square, and with no background unless lit or hovered. `name` is unique among its neighbours.
bool icon_button(Ui& ui, const char* glyph, const std::string& name, const std::string& help, bool is_lit = false);
/// Both run the command, are disabled when it is, and name its shortcut on hover.
void command_button(Ui& ui, const std::string& command_id, const std::string& label, bool is_primary = false);
void command_icon(Ui& ui, const std::string& command_id, const char* glyph, const std::string& help = "");
/// The same, as a row of a menu.
void command_item(Ui& ui, const std::string& command_id);
/// The command's first shortcut, or nothing.
std::string shortcut_text(const Ui& ui, const std::string& command_id);

/// The new text, once the designer has finished typing it.
std::optional<std::string> text_field(Ui& ui, const std::string& name, const std::string& value, const char* hint = "",
                                      int lines = 1);
/// The option chosen in this frame. `help`, if given, has a line for each.
std::optional<std::size_t> choose(Ui& ui, const std::string& name, const std::string& shown,
                                  const std::vector<std::string>& options, const std::vector<std::string>& help = {});
/// Dragged or typed. The new value, within the range.
std::optional<std::int64_t> whole_field(Ui& ui, const std::string& name, std::int64_t value, double low, double high,
                                        const char* format = nullptr);

/// Two columns, labels and controls. Call ImGui::EndTable if it returns true.
bool begin_form(const Ui& ui, const char* name, float label_width = 92);
/// Starts a row and leaves the cursor in its second column, for a control that fills it.
void form_row(const std::string& label, const std::string& help, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text));

/// Draws a piece as it looks on the board, taking up a square.
void piece_picture(Ui& ui, const Piece& piece, float side);
/// A row with a piece's picture and a label. Returns whether it was clicked.
bool piece_row(Ui& ui, const Piece& piece, const std::string& label, bool is_selected, float width = 0);
std::string stars_text(int earned);

}  // namespace gridwright::editor
