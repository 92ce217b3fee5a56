#include <algorithm>

#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/mechanic_library.hpp"

namespace gridwright::editor {
namespace {

bool level_has(const Ui& ui, const BundledLevel& mechanic) {
  return ui.editor.tab() != nullptr && has_mechanic(ui.document().level(), mechanic.level);
}

Piece mechanic_piece(const Ui& ui, DialogState& state, const Level& mechanic, const Prefab& prefab) {
  const Resolver& resolver = state.resolvers.try_emplace(&mechanic, mechanic, ui.editor.catalog).first->second;
  return resolver.resolve(EntitySpec::of(prefab.name));
}

/// Its first piece, its name and its line of help. Returns whether it was clicked.
bool mechanic_row(Ui& ui, DialogState& state, const BundledLevel& mechanic, bool is_chosen) {
  const Level& level = mechanic.level;
  const float side = 2 * ImGui::GetTextLineHeight() + ui.px(2);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x - side - ui.px(8);
  const bool clicked = list_row(ui, "mechanic:" + mechanic.stem, "", as_line(mechanic_help(level)), is_chosen,
                                ImGuiSelectableFlags_DontClosePopups, {0, side});
  if (!ImGui::IsItemVisible()) return clicked;
  if (!level.prefabs.empty()) draw_piece_at(ui, mechanic_piece(ui, state, level, level.prefabs.front()), corner, side);
  const auto write = [&](const std::string& words, float down, ImU32 colour) {
    ImGui::GetWindowDrawList()->AddText(corner + ImVec2(side + ui.px(8), down), colour,
                                        displayed(cut_to_width(words, width)).c_str());
  };
  write(level.name + (level_has(ui, mechanic) ? "  (added)" : ""), 0, ImGui::GetColorU32(ImGuiCol_Text));
  write(mechanic_help(level), side / 2, ui.theme.faint);
  return clicked;
}

void draw_mechanic_list(Ui& ui, DialogState& state, const std::vector<const BundledLevel*>& found) {
  if (found.empty()) return faint(ui, "No mechanic has those words.");
  state.search.steer(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (mechanic_row(ui, state, *found[i], i == state.search.highlighted)) state.search.highlighted = i;
    if (i == state.search.highlighted && state.search.has_moved) ImGui::SetScrollHereY();
  }
}

void draw_mechanic_pieces(Ui& ui, DialogState& state, const Level& mechanic) {
  const float side = ui.px(34);
  for (const Prefab& prefab : mechanic.prefabs) {
    if (&prefab != &mechanic.prefabs.front()) same_line_if_fits(side);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    hot_area(ui, "piece:" + prefab.name, as_line(prefab.name), {side, side});
    draw_piece_at(ui, mechanic_piece(ui, state, mechanic, prefab), corner, side);
  }
}

void draw_mechanic_details(Ui& ui, DialogState& state, const BundledLevel& mechanic) {
  const Level& level = mechanic.level;
  const ImVec2 plate(ui.px(230), ui.px(170));
  state.thumbnails.follow(ui, true);
  state.thumbnails.draw(ui, static_cast<std::uint64_t>(&mechanic - ready_mechanics().data()), level,
                        ImGui::GetCursorScreenPos(), plate);
  ImGui::Dummy(plate);
  ImGui::SameLine();
  ImGui::BeginGroup();
  heading(ui, level.name);
  wrapped(mechanic_help(level));
  ImGui::Spacing();
  draw_mechanic_pieces(ui, state, level);
  ImGui::Spacing();
  if (ui.editor.is_editing() && !level_has(ui, mechanic)) {
    const GoalChange goal = goal_change(ui.document(), level);
    wrapped(describe_goal_change(goal), goal == GoalChange::set ? ui.theme.warning : ui.theme.faint);
  }
  ImGui::EndGroup();
  ImGui::Separator();
  for (const std::string& line : mechanic_rules(level))
    wrapped(line, line.starts_with('(') ? ui.theme.faint : ImGui::GetColorU32(ImGuiCol_Text));
}

void draw_mechanic_buttons(Ui& ui, DialogState& state, const BundledLevel& mechanic) {
  const bool is_added = level_has(ui, mechanic);
  const bool can_add = ui.editor.is_editing() && !is_added;
  const char* refusal = is_added ? "This level has it already." : "Open a level, or stop playing, to add it.";
  ImGui::BeginDisabled(!can_add);
  const bool add = button(ui, "Add to this level",
                          can_add ? "Adds its rules and its pieces, as one undo step  (Enter)" : refusal, true);
  ImGui::EndDisabled();
  if (can_add && (add || (!state.is_new && enter_pressed())))
    state.finish([&ui, &mechanic] { add_from_library(ui.editor, mechanic); });
  ImGui::SameLine();
  if (button(ui, "Open demo", "Opens a small puzzle that uses it, in a new tab."))
    state.finish([&ui, &mechanic] { open_example(ui.editor, mechanic.path); });
  ImGui::SameLine();
}

}  // namespace

void draw_library_dialog(Ui& ui, DialogState& state) {
  if (state.is_new) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  search_field(ui, "query", state.search, "Search the names, help, pieces and rules");
  const std::vector<const BundledLevel*> found = search_mechanics(state.search.query);
  const float height = std::min(ui.px(440), ImGui::GetIO().DisplaySize.y * 0.62F);

  ImGui::BeginChild("mechanics", {ImGui::GetContentRegionAvail().x * 0.34F, height});
  draw_mechanic_list(ui, state, found);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("mechanic", {0, height});
  if (!found.empty()) draw_mechanic_details(ui, state, *found[state.search.highlighted]);
  ImGui::EndChild();

  ImGui::Spacing();
  if (!found.empty()) draw_mechanic_buttons(ui, state, *found[state.search.highlighted]);
  if (button(ui, "Close", "Close this  (Escape)") || compat::key_pressed(ImGuiKey_Escape)) state.finish();
}

}  // namespace gridwright::editor
