#include "app/editor/shell/bars.hpp"

#include <fmt/core.h>

#include "app/editor/model/specs.hpp"
#include "app/editor/project/effect_list.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright::editor {
namespace {

/// The toolbar closes up in a narrow window, so that Play stays in view.
float spaced(const Ui& ui, float roomy, float tight) {
  return ui.px(ImGui::GetIO().DisplaySize.x < ui.px(980) ? tight : roomy);
}

void gap(const Ui& ui) {
  ImGui::SameLine(0, spaced(ui, 15, 9));
  const ImVec2 at = ImGui::GetCursorScreenPos() - ImVec2(spaced(ui, 8, 5), 0);
  ImGui::GetWindowDrawList()->AddRectFilled(at + ImVec2(0, ui.px(4)),
                                            at + ImVec2(1, ImGui::GetFrameHeight() - ui.px(4)),
                                            ImGui::GetColorU32(ImGuiCol_Border));
}

void icons(Ui& ui, std::initializer_list<std::pair<const char*, const char*>> commands) {
  for (const auto& [id, glyph] : commands) {
    if (id != commands.begin()->first) ImGui::SameLine(0, spaced(ui, 2, 0));
    command_icon(ui, id, glyph);
  }
}

/// Says what the tools paint.
void draw_paint_switch(Ui& ui) {
  const bool paints_tiles = ui.editor.toolbox.options().paints_tiles;
  ImGui::BeginDisabled(!ui.editor.is_editing());
  for (const bool tiles : {false, true}) {
    if (tiles) ImGui::SameLine(0, spaced(ui, 2, 0));
    const char* help =
        tiles ? "The tools paint decoration: tiles that are only drawn" : "The tools paint the game's pieces";
    if (button(ui, tiles ? "Tiles" : "Pieces", with_shortcut(ui, help, "decoration.paint"),
               tiles == paints_tiles && ui.editor.is_editing()) &&
        tiles != paints_tiles)
      ui.run_later("decoration.paint");
  }
  ImGui::EndDisabled();
}

void draw_editing_icons(Ui& ui) {
  gap(ui);
  icons(ui, {{"edit.undo", icon::kUndo}, {"edit.redo", icon::kRedo}});
  gap(ui);
  if (!is_withheld(find_command("decoration.paint"), ui.editor)) {
    draw_paint_switch(ui);
    gap(ui);
  }
  for (const Tool& tool : all_tools()) {
    if (is_withheld(find_command("tool." + tool.id), ui.editor)) continue;
    if (&tool != &all_tools().front()) ImGui::SameLine(0, spaced(ui, 2, 0));
    command_icon(ui, "tool." + tool.id, tool.icon.c_str());
  }
  gap(ui);
  icons(ui, {{"tool.mirror_left_right", icon::kLeftRight}, {"tool.mirror_top_bottom", icon::kTopBottom}});
}

std::string under_pointer(const Ui& ui) {
  if (!ui.hovered_cell) return "";
  const Cell cell = *ui.hovered_cell;
  std::vector<std::string> labels;
  if (const PlaySession* play = ui.tab().play.get()) {
    for (const Entity entity : play->state().entities_at(cell)) labels.push_back(entity_label(play->state(), entity));
  } else {
    for (const Piece& piece : ui.document().pieces_at(cell)) labels.push_back(piece_label(piece));
  }
  return as_line(fmt::format("{}, {}:  {}      ", cell.x, cell.y, labels.empty() ? "empty" : join(labels, ", ")));
}

/// Ends at `right`, and returns where it starts.
float draw_verdict(Ui& ui, float right, float top) {
  const ShownResult shown = shown_result(ui);
  const bool is_searching = ui.editor.searches->solver.search() != nullptr && !ui.tab().findings->is_hidden();
  std::string words = is_searching ? "Solving..." : "";
  ImU32 colour = ui.theme.faint;
  if (const std::string so_far = is_searching && !shown.is_outdated ? verdict_so_far(ui) : ""; !so_far.empty()) {
    words = so_far + "...";
    colour = ui.theme.accent;
  } else if (shown.result != nullptr && *shown.result && (shown.is_outdated || !is_searching)) {
    words = verdict_text((*shown.result)->solution);
    if (ui.document().has_rule_errors()) words += ", by the last rules that compiled";
    colour =
        with_alpha(verdict_colour(ui.theme, (*shown.result)->solution), static_cast<unsigned>(shown.opacity * 255));
  }
  const float left = right - text_size(words).x;
  ImGui::GetWindowDrawList()->AddText({left, top}, colour, displayed(words).c_str());
  return std::min(left, right - ui.px(90));
}

}  // namespace

void draw_toolbar(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(10), ui.px(6)));
  icons(ui, {{"file.new", icon::kFile}, {"file.open", icon::kOpen}, {"file.save", icon::kSave}});
  if (!ui.editor.is_playing()) draw_editing_icons(ui);
  gap(ui);
  icons(ui, {{"view.fit", icon::kFit}});

  const std::string play =
      ui.editor.is_playing() ? std::string(icon::kStop) + " Stop" : std::string(icon::kPlay) + " Play";
  const bool is_debugging = ui.editor.is_playing() && ui.tab().play->is_debugging();
  const std::string debug = with_shortcut(ui, is_debugging ? "Close the debugger" : "Debugger", "debug.toggle");
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  align_right(button_width("Rules") + button_width("Solve") + button_width(play) + 2 * spacing + ui.px(8) +
              (ui.editor.is_playing() ? button_width(debug) + spacing : 0));
  if (ui.editor.is_playing()) {
    command_button(ui, "debug.toggle", debug);
    ImGui::SameLine();
  }
  command_button(ui, "level.rules", "Rules");
  ImGui::SameLine();
  command_button(ui, "level.solve", "Solve");
  ImGui::SameLine();
  command_button(ui, ui.editor.shown_project() != nullptr ? "project.play" : "play.toggle", play, true);
  ImGui::PopStyleVar();
}

void draw_status_bar(Ui& ui) {
  if (ui.editor.tab() == nullptr) {
    draw_effect_badge(ui, ImGui::GetWindowWidth() - ui.px(10), ImGui::GetCursorScreenPos().y);
    return text(shortcut_text(ui, "help.commands") + " finds any command.", ui.theme.faint);
  }
  const Size size = ui.document().level().size();
  const std::string figures =
      fmt::format("{} x {}    {:.0f} px a cell", size.width, size.height, std::max(1.0, ui.tab().camera.zoom));
  const float width = ImGui::CalcTextSize(figures.c_str()).x + ui.px(10);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float end = ImGui::GetWindowWidth() - width;
  const float room_ends = draw_effect_badge(ui, draw_verdict(ui, end - ui.px(18), first.y) - ui.px(12), first.y);
  text(cut_to_width(under_pointer(ui), room_ends - first.x));
  ImGui::SameLine(0, 0);
  const char* playing = shows_rules(ui.tab()) ? "Playing a copy. If you change the rules, it is played again on them."
                                              : "Playing a copy: nothing here changes the level.";
  const std::string advice =
      ui.tab().play ? playing : ui.editor.toolbox.tool().name + ": " + ui.editor.toolbox.tool().help;
  const float room = room_ends - ImGui::GetCursorScreenPos().x;
  text(room > ui.px(30) ? cut_to_width(advice, room) : "", ui.theme.faint);
  tip(advice);
  ImGui::SetCursorScreenPos({end, first.y});
  text(figures, ui.theme.faint);
}

}  // namespace gridwright::editor
