#include <algorithm>
#include <map>

#include "app/editor/canvas/canvas.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

// The board looks the same in either theme, and so do these.
constexpr ImU32 kMatchColour = IM_COL32(205, 150, 255, 255);
constexpr ImU32 kIntentColour = IM_COL32(120, 235, 255, 255);

/// The cells of the matches among some runs, in reading order.
std::vector<Cell> matched_cells(const TurnRecord& record, std::size_t first, std::size_t last) {
  std::vector<Cell> cells;
  for (const SystemRun& run : std::span(record.runs).subspan(first, last - first)) {
    if (run.line == 0) continue;
    const std::vector<Cell>& matched = record.matches[run.match].cells;
    cells.insert(cells.end(), matched.begin(), matched.end());
  }
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

void draw_intents(Ui& ui, const BoardView& view, const Timeline& timeline, const language::Program& program) {
  const World& world = timeline.state().world();
  const float thickness = std::clamp(view.zoom / 14, ui.px(1.5F), ui.px(4));
  std::map<unsigned, int> names_on_cell;
  for (const IntentChange& intent : timeline.record().intents_after(timeline.next_system())) {
    if (!intent.action) continue;
    const Cell cell = world.has<Position>(intent.entity) ? world.cell_of(intent.entity) : intent.cell;
    const ImVec2 centre = view.centre(cell);
    const std::string name = program.intent_name(language::intent_of(*intent.action));
    if (ui.is_reporting) ui.report.set("intent:" + std::to_string(cell.x) + "," + std::to_string(cell.y), name);
    if (is_direction(*intent.action)) {
      const ImVec2 way = view.centre(cell + kDirections.at(static_cast<std::size_t>(*intent.action))) - centre;
      view.arrow(centre + way * 0.1F, centre + way * 0.68F, kIntentColour, thickness, 0);
    } else if (view.zoom >= kLeastDetailedZoom) {
      const float down = ImGui::GetFontSize() * static_cast<float>(names_on_cell[world.size().number(cell)]++);
      view.label(centre + ImVec2(0, view.zoom / 2 + down), shortened(name, 24), kIntentColour, {0.5F, 1});
    }
  }
}

}  // namespace

bool draw_rule_marks(Ui& ui, const BoardView& view, const Timeline& timeline) {
  const language::Program* program = timeline.state().setup().program.get();
  const TurnRecord& record = timeline.record();
  const std::size_t next = timeline.next_system();
  if (program == nullptr || next == 0) return false;
  const Size board = timeline.state().world().size();
  const bool has_matched = record.runs[next - 1].line != 0;
  if (has_matched) {
    const std::vector<Cell> cells = matched_cells(record, timeline.before_just_changed().systems, next);
    view.highlight(cells, board, with_alpha(kMatchColour, 60), kMatchColour, ui.px(3));
    if (ui.is_reporting) ui.report.set("matched_cells", cells.size());
  } else if (next < record.runs.size()) {
    view.highlight(matched_cells(record, next, next + 1), board, 0, with_alpha(kMatchColour, 170), ui.px(1.5F));
  }
  draw_intents(ui, view, timeline, *program);
  return has_matched;
}

}  // namespace gridwright::editor
