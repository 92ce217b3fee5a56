#include <fmt/core.h>

#include "app/editor/panels/debug_widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

void follow_later(Ui& ui, const Reason& reason) {
  if (reason.point) go_to_later(ui, *reason.point);
  if (reason.entity) mark_later(ui, reason.entity);
  if (reason.cell) ui.later([&ui, cell = *reason.cell] { ui.tab().reveal = cell; });
}

void draw_sentences(Ui& ui, const std::string& name, const Reasons& reasons) {
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    const std::string words = printable(shortened(reasons[i].text, 400));
    const std::string id = fmt::format("{}:{}", name, i);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = text_size(words, width).y;
    if (list_row(ui, id, "", "Click to go to the moment and the piece, if it names them.", false, 0, {0, height}))
      follow_later(ui, reasons[i]);

    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, text_colour(), displayed(words, width).c_str(), nullptr,
                                        width);
  }
}

void draw_reasons(Ui& ui, const std::string& name, const std::string& title, const Reasons& reasons, ImU32 colour) {
  if (reasons.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos(0);
  heading(ui, title);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  draw_sentences(ui, name, reasons);
}

void draw_why_not(Ui& ui) {
  PlaySession& play = play_of(ui);
  const Cell cell = *play.why_not_cell;
  const bool has_rules = !rule_lines(play.state()).empty();
  ImGui::AlignTextToFramePadding();
  heading(ui, fmt::format("Why not at ({}, {})", cell.x, cell.y));
  if (has_rules) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    choose_rule(ui, "why_not.rule", "The rule to ask about.", play.why_not_line, "every rule");
  }
  align_right(ImGui::GetFrameHeight());
  if (icon_button(ui, icon::kClose, "why_not.close", "Stop asking about this cell"))
    ui.later([&ui] { play_of(ui).why_not_cell.reset(); });
  const CellAnswers& answers = play.why_not();
  draw_sentences(ui, "why_not", answers.pieces);
  if (answers.pieces.empty() && !has_rules) faint(ui, "No piece here is waiting for anything.");
  for (const RuleAnswer& rule : answers.rules) {
    wrapped(printable(shortened(quoted_line(play.state(), rule.line), 400)), ui.theme.accent);
    tip(printable(play.state().setup().program->lines.at(static_cast<std::size_t>(rule.line - 1))));
    ImGui::Indent(ui.px(10));
    draw_sentences(ui, fmt::format("why_not:line {}", rule.line), rule.reasons);
    ImGui::Unindent(ui.px(10));
  }
  if (answers.rules_left_out > 0)
    faint(ui, "Choose from the list for the other " + counted(static_cast<long long>(answers.rules_left_out), "rule") +
                  ".");
  ImGui::Separator();
}

ImU32 blocked_colour(const Ui& ui, const TurnRecord& record) {
  return record.fault != nullptr && !record.is_cancelled ? ui.theme.bad : ui.theme.warning;
}

void draw_explanation(Ui& ui) {
  PlaySession& play = play_of(ui);
  const Debugger::Explanation& why = play.debugger().why();
  const bool won = play.state().status() == GameStatus::won;
  draw_reasons(ui, "ended", won ? "Why it was won" : "Why it was lost", why.ended, won ? ui.theme.good : ui.theme.bad);
  if (play.why_not_cell) draw_why_not(ui);
  if (const std::optional<Action> action = play.timeline().record().action)
    draw_reasons(ui, "blocked", fmt::format("What stopped \"{}\"", play.state().actions().name(*action)), why.blocked,
                 blocked_colour(ui, play.timeline().record()));
  draw_reasons(ui, "notice", "What the rules did", why.notices, text_colour());
  draw_reasons(ui, "lacking", "What the objective lacks", why.lacking, text_colour());
  if (!play.why_not_cell) faint(ui, "Click a cell to ask why something has not happened there.");
  faint(ui, std::string("For a value's history, use ") + icon::kWhy + " in Entity, or double-click it in Tables.");
}

std::string writer_text(const State& state, const History::Entry& entry) {
  const std::string system = entry.system.text();
  if (entry.line == 0) return system + (entry.cause ? ": " + entry.cause_label : "");
  const std::string rule = quoted_line(state, entry.line);
  return rule.starts_with(system + ":") ? rule : system + ", by " + rule;
}

class WhyPanel {
 public:
  void operator()(Ui& ui) {
    PlaySession& play = play_of(ui);
    if (!play.asked) return draw_explanation(ui);
    History& history = *play.asked;
    history.update(play.timeline());
    if (icon_button(ui, icon::kBack, "why.back", with_shortcut(ui, "Back to the reasons for this turn", "debug.why")))
      ui.run_later("debug.why");
    ImGui::SameLine(0, ui.px(3));
    ImGui::PushTextWrapPos(0);
    heading(ui, probe_title(ui, history.probe()) + " is " + brief(history.probe(), value_text(history.value())));
    ImGui::PopTextWrapPos();
    if (history.entries().empty())
      return faint(ui, "No system writes to it on this branch: it is as the level gives it.");
    if (!ImGui::BeginTable("history", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
      return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Turn", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("System", ImGuiTableColumnFlags_WidthStretch, 1.2F);
    ImGui::TableSetupColumn("Change", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableHeadersRow();
    const std::size_t past = history.count_until(play.timeline().cursor());
    const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    if (std::exchange(followed_, {history.probe(), past}) != std::pair(history.probe(), past))
      ImGui::SetScrollY(std::max(0.0F, height * static_cast<float>(past) - ImGui::GetWindowHeight() / 2));
    table_rows(history.entries().size(), [&](std::size_t row) { draw_entry(ui, history, row, past); });
    ImGui::EndTable();
  }

 private:
  static void draw_entry(Ui& ui, const History& history, std::size_t row, std::size_t past) {
    const History::Entry& entry = history.entries()[row];
    const ImU32 colour = row < past ? text_colour() : ui.theme.faint;
    const std::string system = printable(writer_text(play_of(ui).state(), entry));
    const std::string change = brief(history.probe(), entry.before) + " \u2192 " + brief(history.probe(), entry.after);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (line_item(ui, "write:" + std::to_string(row), std::to_string(entry.point.turn),
                  system + "\n" + change + "\nClick to go to just after this write.", colour, row + 1 == past,
                  ImGuiSelectableFlags_SpanAllColumns))
      go_to_later(ui, entry.point);

    ImGui::TableNextColumn();
    cell_text(system, colour, history.entries().size());
    ImGui::TableNextColumn();
    cell_text(change, colour, history.entries().size());
  }

  std::pair<Probe, std::size_t> followed_;
};

}  // namespace

Panel why_panel() {
  return {"Why", Dock::right_lower, Scope::playing,
          "What stopped a move, ended the game or wrote a value, and why not.", WhyPanel()};
}

}  // namespace gridwright::editor
