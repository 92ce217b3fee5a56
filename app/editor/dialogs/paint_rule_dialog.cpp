#include "app/editor/dialogs/paint_rule_dialog.hpp"

#include <algorithm>

#include "app/editor/dialogs/painted_rows.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kBrushListWidth = 200;
constexpr float kPaintingHeight = 290;

struct PaintedCommand {
  const char* word;
  const char* help;
};

constexpr std::array<PaintedCommand, 5> kPaintedCommands{{
    {"cancel", "Takes the whole action back. The row after plays no part."},
    {"again", "If the board has changed, the rules run once more, with no action."},
    {"win", "Wins the level."},
    {"restart", "Puts back the board of the start, or of the last checkpoint. The row after plays no part."},
    {"checkpoint", "Keeps the board, for a rule's restart to come back to."},
}};

void draw_brush_row(Ui& ui, RulePainter& painter, const RuleBrush& brush) {
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (list_row(ui, "paint:brush:" + brush.name, "", as_line(brush.name) + "\n" + as_line(brush.help),
               painter.in_hand.name == brush.name, ImGuiSelectableFlags_DontClosePopups, {0, side}))
    painter.in_hand = {brush.name};
  if (!ImGui::IsItemVisible()) return;
  draw_rule_brush(ui, &brush, corner, side);
  const ImVec2 start = corner + ImVec2(side + ui.px(7), (side - ImGui::GetFontSize()) / 2);
  ImGui::GetWindowDrawList()->AddText(start, ImGui::GetColorU32(ImGuiCol_Text),
                                      displayed(cut_to_width(brush.name, ImGui::GetItemRectMax().x - start.x)).c_str());
}

void draw_brush_list(Ui& ui, DialogState& state, RulePainter& painter, ImVec2 size) {
  ImGui::BeginGroup();
  if (state.is_new) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(size.x);
  search_field(ui, "paint:search", state.search);
  std::vector<const RuleBrush*> found;
  for (const RuleBrush& brush : painter.brushes()) {
    if (state.search.matches(brush.name)) found.push_back(&brush);
  }
  const bool is_taken = state.search.steer(found.size()) || (state.search.step != 0 && !found.empty());
  if (is_taken) painter.in_hand = {found[state.search.highlighted]->name};
  ImGui::BeginChild("brushes", size);
  std::optional<RuleBrush::Kind> last;
  for (const RuleBrush* each : found) {
    const RuleBrush& brush = *each;
    if (std::exchange(last, brush.kind) != brush.kind)
      faint(ui, std::array{"Groups", "Pieces", "Any piece with"}.at(static_cast<std::size_t>(brush.kind)));
    ImGui::PushID(static_cast<int>(&brush - painter.brushes().data()));
    draw_brush_row(ui, painter, brush);
    if (is_taken && each == found[state.search.highlighted]) ImGui::SetScrollHereY();
    ImGui::PopID();
  }
  if (!last) faint(ui, "No name has that in it.");
  ImGui::EndChild();
  ImGui::EndGroup();
}

void mark_button(Ui& ui, RulePainter& painter, const char* glyph, const std::string& name, PaintedMark mark,
                 const Tip& help) {
  const PaintedPiece brush{"", mark};
  if (icon_button(ui, glyph, "paint:" + name, help, painter.in_hand == brush)) painter.in_hand = brush;
  ImGui::SameLine(0, ui.px(2));
}

void draw_mark_brushes(Ui& ui, RulePainter& painter) {
  mark_button(ui, painter, icon::kEraser, "erase", PaintedMark::none,
              "Eraser: click a piece to take it out of the rule. The right button does the same.");
  mark_button(ui, painter, icon::kBan, "no", PaintedMark::absent,
              "Not here: click a piece. Before, the cell must lack it. After, it is removed.");
  ImGui::SameLine(0, ui.px(14));
  ImGui::BeginDisabled(painter.painting.is_late);
  for (const Facing way : {Facing::left, Facing::right, Facing::up, Facing::down}) {
    const std::string name(action_name(static_cast<Action>(way)));
    mark_button(ui, painter, arrow_icon(way), name, arrow_mark(way, painter.painting.drawn_direction()),
                "Moving " + name + ": click a piece that is about to move this way. Click it again to undo that.");
  }
  mark_button(ui, painter, icon::kPause, "stationary", PaintedMark::stationary,
              "Stationary: click a piece that is not about to move.");
  const std::vector<std::string> actions = painter.action_names();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ui.px(120));
  if (const auto chosen = choose(ui, "paint:action", "Choose an action, then click the piece that is taking it.",
                                 painter.in_hand.action.empty() ? "An action" : painter.in_hand.action, actions))
    painter.in_hand = {"", PaintedMark::action, actions[*chosen]};
  ImGui::EndDisabled();
  same_line_if_fits(button_width("Copy before to after"));
  if (button(ui, "Copy before to after", "Makes the row after the same as the row before, for you to change."))
    painter.painting.after = painter.painting.before;
}

void draw_painted_commands(Ui& ui, std::vector<std::string>& commands) {
  for (const PaintedCommand& command : kPaintedCommands) {
    if (&command != kPaintedCommands.data()) same_line_if_fits(button_width(command.word) + ImGui::GetFrameHeight());
    bool is_on = std::ranges::count(commands, command.word) > 0;
    if (!check_box(ui, std::string("paint:") + command.word, command.word, command.help, is_on)) continue;
    if (std::erase(commands, command.word) == 0) commands.emplace_back(command.word);
  }
}

void draw_painting_options(Ui& ui, RulePainter& painter) {
  RulePainting& painting = painter.painting;
  if (!begin_form(ui, "options", 76)) return;
  form_row("Cells", "How many cells the rule looks at, side by side.");
  const ImVec2 square(ImGui::GetFrameHeight(), ImGui::GetFrameHeight());
  if (sized_button(ui, "paint:fewer", "-", "Drops the last cell.", square))
    painter.set_length(painting.before.size() - 1);
  ImGui::SameLine();
  text(std::to_string(painting.before.size()));
  ImGui::SameLine();
  if (sized_button(ui, "paint:more", "+", "Adds a cell at the end.", square))
    painter.set_length(painting.before.size() + 1);

  const std::vector<std::string> ways{"Any direction", "Only up", "Only down", "Only left", "Only right"};
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ui.px(140));
  if (const auto way = choose(ui, "paint:direction", "In any direction, the picture is tried turned each of four ways.",
                              ways[painting.direction ? static_cast<std::size_t>(*painting.direction) + 1 : 0], ways))
    painting.direction = *way == 0 ? std::nullopt : std::optional(static_cast<Facing>(*way - 1));
  ImGui::SameLine();
  check_box(ui, "paint:late", "late", "Runs after everything has moved. A late rule has no arrows or actions.",
            painting.is_late);

  form_row("Commands", "What else happens when the rule matches.");
  draw_painted_commands(ui, painting.commands);
  text_input(ui, "paint:message", form_row("Message", "Shown to the player when the rule matches."), painting.message,
             "None");
  ImGui::EndTable();
}

}  // namespace

void draw_paint_rule_dialog(Ui& ui, DialogState& state, const std::shared_ptr<RulePainter>& painter) {
  if (ui.editor.tab() == nullptr) return state.finish();
  // Escape that only leaves a field or a list must not lose the painting.
  const bool has_typed = !state.search.query.empty() || !painter->painting.message.empty();
  const bool is_busy = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId) || (has_typed && ImGui::IsAnyItemActive());
  const float list_width = std::min(ui.px(kBrushListWidth), ImGui::GetContentRegionAvail().x / 3);
  const float width = ImGui::GetContentRegionAvail().x - list_width - ImGui::GetStyle().ItemSpacing.x;
  draw_brush_list(ui, state, *painter, {list_width, ui.px(kPaintingHeight)});
  ImGui::SameLine();
  ImGui::BeginGroup();
  draw_mark_brushes(ui, *painter);
  draw_painted_rows(ui, *painter, {width, ui.px(kPaintingHeight)});
  ImGui::EndGroup();
  ImGui::Spacing();
  draw_painting_options(ui, *painter);

  ImGui::Separator();
  const RulePainter::Review& review = painter->review();
  ImGui::PushFont(ui.theme.bold);
  wrapped(review.line);
  ImGui::PopFont();
  const ImU32 colour = review.can_add ? ui.theme.warning : ui.theme.bad;
  if (review.complaint.empty()) {
    faint(ui, painter->painting.is_taken_back() ? "The command undoes any change, so only Before counts."
                                                : "Wherever the board looks like Before, it becomes like After.");
  } else {
    wrapped(review.complaint, painter->painting.is_idle() ? ui.theme.faint : colour);
  }
  if (ui.is_reporting) ui.report.set("painted_line", review.line);

  ImGui::Spacing();
  ImGui::BeginDisabled(!review.can_add);
  if (button(ui, "Add", "Adds this line after the last rule, as one undo step.", true)) {
    state.finish([&ui, painter] {
      painter->add_to(ui.document());
      ui.editor.panel_to_show = "Rules";
    });
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(ui, "Cancel", "Close this, and change nothing  (Escape)") ||
      (!is_busy && compat::key_pressed(ImGuiKey_Escape)))
    state.finish();
}

}  // namespace gridwright::editor
