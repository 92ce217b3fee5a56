#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/panels/debug_widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"

namespace gridwright::editor {
namespace {

/// Deeper nodes are set in no further, so that a long chain stays in view.
constexpr int kDeepestIndent = 8;

void draw_node(Ui& ui, const CausalTree& tree, std::size_t index, bool wraps) {
  const Timeline& timeline = play_of(ui).timeline();
  const CausalEvent& node = tree.nodes[index];
  const bool has_happened = node.run < timeline.next_system();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float indent = ui.px(11) * static_cast<float>(std::min(node.depth, kDeepestIndent));
  const std::vector<std::string> words = wrapped_lines(node.text, width - indent, wraps ? 4 : 1);
  const float line = ImGui::GetTextLineHeight();
  if (list_row(ui, "cause:" + std::to_string(index), "", "Click to go to just after it.",
               node.run + 1 == timeline.next_system(), 0, {0, line * static_cast<float>(words.size())})) {
    go_to_later(ui, {timeline.cursor().branch, timeline.cursor().turn, node.run + 1});
    if (node.entity) mark_later(ui, node.entity);
    if (node.cell) ui.later([&ui, cell = *node.cell] { ui.tab().reveal = cell; });
  }

  if (ImGui::IsItemHovered()) {
    tip(printable(tree.chain_to(index)) +
        (node.line != 0 ? "\n" + printable(quoted_line(timeline.state(), node.line)) : "") +
        "\nClick to go to just after it.");
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 start = corner + ImVec2(indent, 0);
  if (node.cause) {
    const ImVec2 elbow = start + ImVec2(-ui.px(8), std::floor(line / 2));
    list.AddLine({elbow.x, start.y}, elbow, ui.theme.faint);
    list.AddLine(elbow, elbow + ImVec2(ui.px(5), 0), ui.theme.faint);
  }
  const std::string wave = node.wave != 0 ? fmt::format("wave {}", node.wave) : "";
  const float wave_left = corner.x + width - ImGui::CalcTextSize(wave.c_str()).x;
  for (std::size_t i = 0; i < words.size(); ++i) {
    list.AddText(start + ImVec2(0, line * static_cast<float>(i)), has_happened ? text_colour() : ui.theme.faint,
                 displayed(words[i]).c_str());
  }
  if (start.x + text_size(words.front()).x + ui.px(4) < wave_left)
    list.AddText({wave_left, corner.y}, with_alpha(ui.theme.accent, has_happened ? 255 : 120), wave.c_str());
}

/// A row of matches of one rule is headed by the rule's text.
struct CauseRow {
  std::size_t node = 0;
  bool is_source = false;
};

std::vector<CauseRow> cause_rows(const CausalTree& tree) {
  std::vector<CauseRow> rows;
  int last_line = 0;
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const CausalEvent& node = tree.nodes[i];
    if (!node.cause && std::exchange(last_line, node.line) != node.line && node.line != 0) rows.push_back({i, true});
    rows.push_back({i, false});
  }
  return rows;
}

void draw_source(const Ui& ui, const CausalEvent& match, std::size_t rows) {
  const std::string source = printable(quoted_line(play_of(ui).state(), match.line));
  cell_text(shortened(source, 400), ui.theme.accent, rows);
  tip(source);
}

void draw_causes_panel(Ui& ui) {
  const TurnRecord& record = play_of(ui).timeline().record();
  const CausalTree& tree = play_of(ui).debugger().causes();
  draw_failure(ui, "None of this counts");
  if (tree.nodes.empty()) {
    return faint(ui,
                 record.action
                     ? "Nothing was set off in this turn. Step on a plate, or go to a turn in which a machine acted."
                     : "When a move sets off rules, plates, gates, lasers or bombs, this shows what led to what.");
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(4), ui.px(2)));
  ImGui::BeginChild("causes");
  const std::vector<CauseRow> rows = cause_rows(tree);
  const auto draw = [&](std::size_t row) {
    rows[row].is_source ? draw_source(ui, tree.nodes[rows[row].node], rows.size())
                        : draw_node(ui, tree, rows[row].node, rows.size() <= kMostWrappedRows);
  };
  table_rows(rows.size(), draw);
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

std::string causes_count(const Ui& ui) {
  const std::size_t consequences = play_of(ui).timeline().record().consequences.size();
  return consequences == 0 ? "" : std::to_string(consequences);
}

}  // namespace

Panel causes_panel() {
  return {"Causes",          Dock::right_lower, Scope::playing, "What set off what in this turn.",
          draw_causes_panel, causes_count};
}

}  // namespace gridwright::editor
