#include "app/editor/canvas/solver_marks.hpp"

#include <algorithm>

#include "app/editor/ui/verdict_look.hpp"
#include "engine/play/players.hpp"

namespace gridwright::editor {
namespace {

// The board looks the same in either theme, and so do these.
constexpr ImU32 kWinnable = IM_COL32(110, 240, 160, 255);
constexpr ImU32 kSolvable = IM_COL32(130, 185, 255, 255);
constexpr ImU32 kUnproved = IM_COL32(255, 200, 90, 255);
constexpr ImU32 kUnwinnable = IM_COL32(255, 130, 130, 255);

void draw_ring(const BoardView& view, Cell cell, ImU32 colour, float thickness) {
  const unsigned alpha = colour >> IM_COL32_A_SHIFT;
  view.list->AddCircle(view.centre(cell), view.zoom * 0.4F, IM_COL32(12, 14, 20, alpha * 5 / 8), 0, thickness + 2);
  view.list->AddCircle(view.centre(cell), view.zoom * 0.4F, colour, 0, thickness * 0.8F);
}

/// In the top right corner of the canvas, below the figures of a play.
void draw_caption(const Ui& ui, const BoardView& view, const std::string& words, ImU32 colour) {
  const ImVec2 corner(view.list->GetClipRectMax().x, view.list->GetClipRectMin().y);
  view.label(corner + ImVec2(-ui.px(8), ui.px(ui.tab().play ? 34 : 6)), words, colour, {1, 0});
}

void draw_solution(Ui& ui, const BoardView& view) {
  const ShownResult shown = shown_result(ui);
  if (!ui.tab().shows_solution || shown.result == nullptr || !*shown.result) return;
  const Proof& proof = **shown.result;
  draw_trail(ui, view, proof.trail, shown.opacity);
  if (!shown.is_outdated && proof.solution.verdict == Verdict::unknown && !proof.solution.best_found.empty())
    draw_caption(ui, view, "This win is not known to be shortest", kSolvable);
}

void draw_hint(Ui& ui, const BoardView& view) {
  const Hints& hints = ui.editor.searches->hints;
  const PlaySession& play = *ui.tab().play;
  if (!hints.is_shown() || play.state().status() != GameStatus::playing) return;
  const Solution* outlook = hints.shown_hint();
  if (outlook == nullptr) {
    if (hints.seconds() >= kQuietSeconds) draw_caption(ui, view, "Looking for a win...", IM_COL32_WHITE);
    return;
  }
  ImU32 colour = outlook->verdict == Verdict::solved ? kWinnable : kUnproved;
  if (!outlook->best_found.empty()) colour = kSolvable;
  if (outlook->verdict == Verdict::unsolvable) colour = kUnwinnable;
  draw_caption(ui, view, outlook_text(*outlook, play.state().actions()), colour);
  // Inside a turn the players are not yet where the hint starts.
  if (outlook->best_win().empty() || play.timeline().cursor().is_mid_turn()) return;
  const Action action = outlook->best_win().front();
  const float thickness = std::clamp(view.zoom / 10, ui.px(2), ui.px(6));
  for (const Entity player : players_of(play.state())) {
    const Cell cell = play.state().world().cell_of(player);
    if (is_direction(action)) {
      const ImVec2 way = view.centre(cell + kDirections.at(static_cast<std::size_t>(action))) - view.centre(cell);
      view.arrow(view.centre(cell) + way * 0.38F, view.centre(cell) + way * 1.15F, colour, thickness, 0);
    } else {
      draw_ring(view, cell, colour, thickness);
      view.label(view.centre(cell) - ImVec2(0, view.zoom / 2), action_words(action, play.state().actions()), colour,
                 {0.5F, 1});
    }
  }
}

}  // namespace

// Each direction keeps to its right, so that going back over a stretch shows as two lanes. The colour tells the order.
void draw_trail(const Ui& ui, const BoardView& view, const Trail& trail, float opacity) {
  const std::vector<Leg>& legs = trail.legs;
  const float thickness = std::clamp(view.zoom / 18, 1.0F, ui.px(3));
  const auto alpha = static_cast<unsigned>(opacity * 255);
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const Offset way = legs[i].to - legs[i].from;
    const ImVec2 lane = legs[i].is_jump
                            ? ImVec2()
                            : ImVec2(static_cast<float>(-way.y), static_cast<float>(way.x)) * (view.zoom * 0.11F);
    const ImU32 colour =
        to_imgui(from_hsv(165 - 115.0 * static_cast<double>(i) / static_cast<double>(legs.size()), 0.62, 1));
    view.arrow(view.centre(legs[i].from) + lane, view.centre(legs[i].to) + lane, with_alpha(colour, alpha), thickness,
               legs[i].is_jump ? 0.25F : 0.1F, legs[i].is_jump);
  }
  for (const Cell cell : trail.pauses) draw_ring(view, cell, with_alpha(IM_COL32_WHITE, alpha), thickness);
}

void draw_solver_marks(Ui& ui, const BoardView& view, const Level& level) {
  const bool has_heat = draw_playtest_marks(ui, view, level.size());
  if (ui.tab().play) return draw_hint(ui, view);
  ui.editor.searches->follow();
  if (!draw_suggested_edit(ui, view)) {
    if (!has_heat) draw_heat_map(ui, view, level.size());
    draw_solution(ui, view);
  }
  draw_must_use(ui, view, level);
  if (const std::optional<Cell> cell = std::exchange(ui.editor.searches->pointed_at, std::nullopt))
    view.frame({*cell, *cell}, kUnproved, ui.px(3));
}

}  // namespace gridwright::editor
