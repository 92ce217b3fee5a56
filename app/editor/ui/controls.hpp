#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/editor/ui/widgets.hpp"

/// Everything that can be clicked or typed in. Only these call ImGui's own controls, which a test checks, so that each
/// has a tooltip and shows its label as text. `name` is unique among its neighbours, and is what `Ui::mark` is given.
namespace gridwright::editor {

/// Named by its label.
bool button(Ui& ui, const std::string& label, const Tip& help, bool is_primary = false);
bool sized_button(Ui& ui, const std::string& name, const std::string& label, const Tip& help, ImVec2 size = {});
/// Square, and with no background unless lit or hovered.
bool icon_button(Ui& ui, const char* glyph, const std::string& name, const Tip& help, bool is_lit = false);
/// A button that the caller draws.
bool hot_area(Ui& ui, const std::string& name, const Tip& help, ImVec2 size);
/// Takes all three mouse buttons. It has no tooltip, which would hide the board: the status bar says what it does.
void canvas_area(Ui& ui, ImVec2 size, const char* name = "canvas");
/// For text that the caller draws and edits. A tooltip would hide it, too.
void text_area(Ui& ui, const std::string& name, ImVec2 size);
/// Returns whether it was clicked. A mixed one turns on.
bool check_box(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool& is_on,
               bool is_mixed = false);

bool list_row(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool is_selected = false,
              ImGuiSelectableFlags flags = 0, ImVec2 size = {});
/// A row with a piece's picture and a label.
bool piece_row(Ui& ui, const std::string& name, const Piece& piece, const std::string& label, const Tip& help,
               bool is_selected, float width = 0);
/// Returns whether it is open. The label leaves `spare` free at the right, for buttons to be drawn over it.
bool fold_header(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool starts_open,
                 float spare);
void column_header(Ui& ui, const std::string& name, const std::string& label, const Tip& help);
/// Returns false when its close button is pressed.
bool closable_tab(Ui& ui, const std::string& name, const std::string& label, const Tip& help, ImGuiTabItemFlags flags);

/// It opens under the pointer, where a tooltip would cover it. Call ImGui::EndMenu if it returns true.
bool begin_menu(Ui& ui, const std::string& name, const std::string& label);
struct MenuLook {
  bool is_enabled = true;
  bool is_checked = false;
  std::string aside{};  ///< At the right, where shortcuts go.
};
bool menu_item(Ui& ui, const std::string& name, const std::string& label, const Tip& help, const MenuLook& look = {});

/// A drop-down list whose rows the caller draws, as with `pick_option`. Call ImGui::EndCombo if it returns true.
bool begin_choice(Ui& ui, const std::string& name, const Tip& help, const std::string& shown);
/// The option chosen in this frame. A long list has a search. `option_help`, if given, has a line for each.
std::optional<std::size_t> choose(Ui& ui, const std::string& name, const Tip& help, const std::string& shown,
                                  const std::vector<std::string>& options,
                                  const std::vector<std::string>& option_help = {});

/// Changes `value` with each key.
bool text_input(Ui& ui, const std::string& name, const Tip& help, std::string& value, const char* hint = "",
                ImGuiInputTextFlags flags = 0);
/// The new text, once the designer has finished typing it. For what is no edit, such as a folder to go to.
std::optional<std::string> confirmed_text(Ui& ui, const std::string& name, const Tip& help, const std::string& value);
/// The new text at each key, for the caller to make its edit with `Ui::later`. See `Typing`.
std::optional<std::string> text_field(Ui& ui, const std::string& name, const Tip& help, const std::string& value,
                                      const char* hint = "");
/// Typed, and held within the range. With a step, it has buttons that add and subtract it.
std::int64_t number_input(Ui& ui, const std::string& name, const Tip& help, std::int64_t value, std::int64_t low,
                          std::int64_t high, std::int64_t step = 0);
void pair_input(Ui& ui, const std::string& name, const Tip& help, std::span<int, 2> values);
/// Dragged or typed. The new value, within the range.
std::optional<std::int64_t> whole_field(Ui& ui, const std::string& name, const Tip& help, std::int64_t value,
                                        double low, double high, const char* format = nullptr);
/// Dragged or typed, side by side. Returns whether any changed.
bool real_fields(Ui& ui, const std::string& name, const Tip& help, std::span<double> values, double low, double high,
                 const char* format);
bool colour_field(Ui& ui, const std::string& name, const Tip& help, ImVec4& colour, ImGuiColorEditFlags flags);

}  // namespace gridwright::editor
