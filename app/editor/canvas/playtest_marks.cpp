#include <algorithm>
#include <map>
#include <utility>

#include "app/editor/canvas/solver_marks.hpp"
#include "app/editor/core/playtests/playtests.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/ui/widgets.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kFatal = IM_COL32(255, 60, 70, 255);

/// A frame round what was moved, and an arrow from where the player stood.
void draw_fatal_move(const Ui& ui, const BoardView& view, const playtest::Move& move, ImU32 colour) {
  if (!move.cell) return;
  const float thickness = std::clamp(view.zoom / 14, ui.px(1.5F), ui.px(4));
  view.frame({*move.cell, *move.cell}, IM_COL32(12, 14, 20, 200), thickness + 2);
  view.frame({*move.cell, *move.cell}, colour, thickness);
  if (move.from && *move.from != *move.cell)
    view.arrow(view.centre(*move.from), view.centre(*move.cell), colour, thickness, 0.12F);
}

}  // namespace

bool draw_playtest_marks(Ui& ui, const BoardView& view, Size board) {
  Playtests& playtests = *ui.editor.searches->playtests;
  const std::optional<playtest::Move> pointed_at = std::exchange(playtests.pointed_at, std::nullopt);
  const playtest::LevelReport* report = playtests.report_in_hand();
  if (!std::exchange(playtests.is_on_show, false) || report == nullptr || report->heat.size != board) return false;
  const std::optional<Heat> heat = ui.tab().play ? std::nullopt : playtests.heat();
  if (heat) draw_counts(ui, view, board, *heat);
  if (!ui.tab().play) {
    const std::size_t count = std::min(report->fatal_moves.size(), Playtests::kMostMovesShown);
    std::map<std::size_t, std::string> numbers;
    for (std::size_t i = 0; i < count; ++i) {
      const playtest::Move& move = report->fatal_moves[i].move;
      draw_fatal_move(ui, view, move, kFatal);
      if (!move.cell) continue;
      std::string& label = numbers[board.number(*move.cell)];
      label += (label.empty() ? "" : ", ") + std::to_string(i + 1);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::optional<Cell> cell = report->fatal_moves[i].move.cell;
      if (const auto label = cell ? numbers.extract(board.number(*cell)) : decltype(numbers)::node_type())
        view.label(view.corner(*cell), label.mapped(), IM_COL32_WHITE, {0.3F, 0.3F});
    }
    if (ui.is_reporting) ui.report.set("fatal_marks", count);
  }
  if (pointed_at) draw_fatal_move(ui, view, *pointed_at, IM_COL32_WHITE);
  return heat.has_value();
}

}  // namespace gridwright::editor
