#pragma once

#include "app/editor/panels/panel.hpp"

/// What the debugger's panels share. All of it is for play mode only.
namespace gridwright::editor {

inline PlaySession& play_of(const Ui& ui) { return *ui.tab().play; }
inline ImU32 text_colour() { return ImGui::GetColorU32(ImGuiCol_Text); }

std::string label_of(const Ui& ui, Entity entity);
/// "health.max_health", or just "health" for the field of that name or a whole component.
std::string path_text(const Probe& probe);
/// The entity and then the path.
std::string probe_title(const Ui& ui, const Probe& probe);
/// A value's text for a narrow column: "none" where it is absent, and a position as "(1, 2)".
std::string brief(const Probe& probe, const std::string& value);

void go_to_later(Ui& ui, Point point);
/// Marks the entity and brings it into view.
void mark_later(Ui& ui, Entity entity);
void ask_why_later(Ui& ui, const Probe& probe);
void ask_why_not_later(Ui& ui, Cell cell);
/// Unless there is one just like it.
void add_breakpoint_later(Ui& ui, const Breakpoint& breakpoint);

/// A drop-down list of the level's rules. With `for_none`, it also offers the line 0 under that name.
void choose_rule(Ui& ui, const std::string& name, const Tip& help, int& line, const char* for_none = "");
/// Says so, after `lead`, if the cursor's turn was taken back or cancelled. It also warns of a rule's cap.
void draw_failure(const Ui& ui, const std::string& lead);

/// "Why", "watch" and "break", as the items of a menu or as a row of three icons.
void probe_menu_items(Ui& ui, const Probe& probe);
void probe_icons(Ui& ui, const Probe& probe);

/// One line that can be clicked, with an ellipsis at the edge.
bool line_item(Ui& ui, const std::string& name, const std::string& words, const Tip& help, ImU32 colour,
               bool is_selected = false, ImGuiSelectableFlags flags = 0);

/// A longer list has rows of one height, so that only those in view need be laid out.
inline constexpr std::size_t kMostWrappedRows = 200;
/// Wrapped or cut to its column, going by how many rows the table has.
void cell_text(const std::string& words, ImU32 colour, std::size_t rows);
/// Draws the rows of a table of such cells.
void table_rows(std::size_t count, const std::function<void(std::size_t)>& draw);

/// Scrolls the current window, if it must, to show a row of a list that starts at the cursor.
void scroll_to_row(std::size_t row, float height);

}  // namespace gridwright::editor
