#include "app/editor/canvas/canvas.hpp"
#include "engine/language/program.hpp"
#include "engine/level/own_rules.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kScreenEdge = IM_COL32(12, 14, 20, 150);
constexpr ImU32 kScreenLine = IM_COL32(255, 255, 255, 190);
constexpr ImU32 kCurrentScreen = IM_COL32(255, 210, 77, 255);

/// Each has a dark edge, to show on any art.
void draw_screen_lines(const Ui& ui, const BoardView& view, Size board, Size screen) {
  const Box shown = view.visible(board);
  const Cell end = shown.last + Offset{1, 1};
  for (const auto& [colour, half] : {std::pair(kScreenEdge, ui.px(2)), std::pair(kScreenLine, ui.px(1))}) {
    const auto line = [&, colour = colour, grown = ImVec2(half, half)](Cell from, Cell to) {
      view.list->AddRectFilled(view.corner(from) - grown, view.corner(to) + grown, colour);
    };
    for (int x = std::max(1, shown.first.x); x <= shown.last.x; ++x) {
      if (x % screen.width == 0) line({x, shown.first.y}, {x, end.y});
    }
    for (int y = std::max(1, shown.first.y); y <= shown.last.y; ++y) {
      if (y % screen.height == 0) line({shown.first.x, y}, {end.x, y});
    }
  }
}

}  // namespace

void draw_screens(Ui& ui, const BoardView& view, const Level& level, std::optional<Screen> current) {
  const PlaySession* play = ui.tab().play.get();
  const auto program =
      play != nullptr ? play->state().setup().program : program_of(ui.document().level(), ui.document().resolver());
  const std::optional<Size> screen = program ? program->settings().flickscreen : std::nullopt;
  // Any closer, the lines would hide the board.
  if (screen && view.zoom * static_cast<float>(std::min(screen->width, screen->height)) >= ui.px(12)) {
    draw_screen_lines(ui, view, level.size(), *screen);
    if (ui.is_reporting) ui.report.set("screen_lines", Value::list({screen->width, screen->height}));
  }
  if (!current) return;
  const Box box = Box::from(current->corner, current->size);
  view.frame(box, kScreenEdge, ui.px(5));
  view.frame(box, kCurrentScreen, ui.px(2.5F));
}

}  // namespace gridwright::editor
