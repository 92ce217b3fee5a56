#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

/// Offers this moment, the start, the bookmarks and the end of each branch.
std::optional<Point> choose_point(Ui& ui, const std::string& name, const Tip& help, std::optional<Point> shown) {
  const Recording& recording = play_of(ui).recording();
  const Point cursor = play_of(ui).timeline().cursor();
  std::vector<std::string> labels{"this moment", "the start"};
  std::vector<Point> points{cursor, {}};
  for (const Bookmark& bookmark : recording.bookmarks()) {
    labels.push_back("bookmark: " + bookmark.name);
    points.push_back(bookmark.point);
  }
  for (std::size_t branch = 0; branch < recording.branches().size(); ++branch) {
    labels.push_back("the end of " + recording.branch(branch).name);
    points.push_back({branch, recording.branch(branch).last_turn()});
  }
  const auto chosen = choose(ui, name, help, shown ? point_text(recording, *shown) : "Choose a moment", labels);
  return chosen ? std::optional(points[*chosen]) : std::nullopt;
}

void draw_points(Ui& ui) {
  PlaySession& play = play_of(ui);
  const Point cursor = play.timeline().cursor();
  const float room = -ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
  if (!begin_form(ui, "points", 36)) return;
  const Tip fixed = form_row("From", "The moment to compare with. It stays put.");
  ImGui::SetNextItemWidth(room);
  if (const auto from = choose_point(ui, "compare.from", fixed, play.compared)) play.compared = from;
  if (play.compared) {
    ImGui::SameLine();
    if (icon_button(ui, icon::kClose, "compare.stop", with_shortcut(ui, "Stop comparing", "debug.compare")))
      ui.run_later("debug.compare");
    const Tip moving = form_row("To", "It follows the timeline, on any branch.");
    ImGui::SetNextItemWidth(room);
    if (const auto to = choose_point(ui, "compare.to", moving, cursor)) go_to_later(ui, *to);
    ImGui::SameLine();
    if (icon_button(ui, icon::kSwap, "compare.swap", "Swap the two"))
      go_to_later(ui, *std::exchange(play.compared, cursor));
  }
  ImGui::EndTable();
}

void draw_difference(Ui& ui, const Difference& difference) {
  const Probe& probe = difference.probe;
  const std::size_t rows = play_of(ui).differences().size();
  const std::string title = printable(difference.label) + (difference.is_whole ? "" : " " + path_text(probe));
  const std::string before =
      difference.is_whole && difference.before.empty() ? "not made" : brief(probe, difference.before);
  const std::string after = difference.is_whole && difference.after.empty() ? "gone" : brief(probe, difference.after);
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const ImVec2 corner = ImGui::GetCursorPos();
  if (list_row(ui, "difference:" + title, "", title + "\n" + before + " \u2192 " + after,
               probe.entity == play_of(ui).marked, ImGuiSelectableFlags_SpanAllColumns))
    mark_later(ui, probe.entity);

  if (ImGui::BeginPopupContextItem("difference")) {
    probe_menu_items(ui, probe);
    ImGui::EndPopup();
  }
  ImGui::SetCursorPos(corner);
  cell_text(title, text_colour(), rows);
  ImGui::TableNextColumn();
  cell_text(before, ui.theme.faint, rows);
  ImGui::TableNextColumn();
  cell_text(after,
            difference.after.empty()    ? ui.theme.bad
            : difference.before.empty() ? ui.theme.good
                                        : ui.theme.changed,
            rows);
}

void draw_compare_panel(Ui& ui) {
  draw_points(ui);
  if (!play_of(ui).compared) {
    faint(ui,
          "Fix one moment, then go anywhere on the timeline. What differs is listed here, and shown on the board "
          "and in the tables.");
    return command_button(ui, "debug.compare", "Compare with this moment");
  }
  const std::vector<Difference>& differences = play_of(ui).differences();
  if (differences.empty()) return faint(ui, "Nothing differs. Go to another turn or branch on the timeline.");
  if (!ImGui::BeginTable(
          "differences", 3,
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("What", ImGuiTableColumnFlags_WidthStretch, 2);
  ImGui::TableSetupColumn("From", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableSetupColumn("To", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableHeadersRow();
  table_rows(differences.size(), [&](std::size_t row) { draw_difference(ui, differences[row]); });
  ImGui::EndTable();
}

std::string compare_count(const Ui& ui) {
  return play_of(ui).compared ? std::to_string(play_of(ui).differences().size()) : "";
}

}  // namespace

Panel compare_panel() {
  return {"Compare",          Dock::right,  Scope::playing, "What differs between two moments.",
          draw_compare_panel, compare_count};
}

}  // namespace gridwright::editor
