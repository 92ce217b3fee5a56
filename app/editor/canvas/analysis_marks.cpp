#include <algorithm>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/canvas/solver_marks.hpp"
#include "app/editor/solving/must_use.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/ui/widgets.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kPlate = IM_COL32(12, 14, 20, 225);
constexpr ImU32 kCaveat = IM_COL32(255, 200, 90, 255);
constexpr float kHeatOpacity = 0.52F;
constexpr float kCountOpacity = 0.45F;

/// From blue through purple and red to yellow, growing lighter all the way so that it reads without colour.
ImU32 heat_colour(float value, float opacity) {
  const auto along = static_cast<double>(value);
  const Rgba colour = from_hsv(std::fmod(235 + 175 * along, 360), 0.85, 0.6 + 0.4 * std::sqrt(along));
  return with_alpha(to_imgui(colour), static_cast<unsigned>(opacity * 255));
}

/// One light tint, so that the pieces and the red marks of fatal moves stand out from it.
ImU32 count_colour(float value, float opacity) {
  return IM_COL32(255, 196, 0, static_cast<unsigned>((0.2F + 0.8F * value) * opacity * 255));
}

using HeatColour = ImU32 (*)(float value, float opacity);

void draw_legend(const Ui& ui, const BoardView& view, HeatMap map, const Heat& heat, const std::string& caveat,
                 HeatColour colour) {
  const std::string low = heat_text(map, heat, 0);
  const std::string high = heat_text(map, heat, 1);
  const float line = ImGui::GetFontSize();
  const float gap = ui.px(7);
  const float scale = low.empty() ? line : ui.px(90);
  const auto width = [&](const std::string& words) { return words.empty() ? 0 : text_size(words).x + gap; };
  const ImVec2 size(scale + 2 * gap + width(low) + width(high) + width(heat.title), line + gap);
  ImVec2 place = view.list->GetClipRectMin() + ImVec2(ui.px(8), ui.px(4));
  if (!caveat.empty()) view.label(place + ImVec2(0, size.y + 2), caveat, kCaveat, {0, 0});
  view.list->AddRectFilled(place, place + size, kPlate, ui.px(4));
  place = place + ImVec2(gap, std::floor(gap / 2));
  const auto write = [&](const std::string& words) {
    view.list->AddText(place, IM_COL32_WHITE, displayed(words).c_str());
    place.x += width(words);
  };
  write(heat.title);
  write(low);
  for (int x = 0; x < static_cast<int>(scale); ++x) {
    const auto left = static_cast<float>(x);
    view.list->AddRectFilled(place + ImVec2(left, 2), place + ImVec2(left + 1, line - 1),
                             colour(low.empty() ? 1 : left / scale, 1));
  }
  place.x += scale + gap;
  write(high);
}

void shade_cells(const BoardView& view, Size board, const Heat& heat, float opacity, HeatColour colour) {
  // Where cells are smaller than pixels, some of them stand for the rest.
  const int stride = std::max(1, static_cast<int>(4 / view.zoom));
  const Box shown = view.visible(board);
  for (int y = shown.first.y; y <= shown.last.y; y += stride) {
    for (int x = shown.first.x; x <= shown.last.x; x += stride) {
      if (const std::optional<float> value = heat.values[board.number({x, y})])
        view.fill({{x, y}, {x + stride - 1, y + stride - 1}}, colour(*value, opacity));
    }
  }
}

void label_hovered_cell(const Ui& ui, const BoardView& view, Size board, HeatMap map, const Heat& heat) {
  if (!ui.hovered_cell || !board.contains(*ui.hovered_cell)) return;
  const std::optional<float> value = heat.values[board.number(*ui.hovered_cell)];
  if (const std::string words = value ? heat_text(map, heat, *value) : ""; !words.empty())
    view.label(view.centre(*ui.hovered_cell) - ImVec2(0, view.zoom / 2), words, IM_COL32_WHITE, {0.5F, 1});
}

void draw_badge(const BoardView& view, Cell cell, ImU32 colour) {
  const float radius = std::clamp(view.zoom * 0.19F, 4.0F, ImGui::GetFontSize() * 0.65F);
  const ImVec2 middle = view.corner(cell + kRight) + ImVec2(-radius, radius);
  view.list->AddCircleFilled(middle, radius + 1.5F, kPlate);
  view.list->AddCircleFilled(middle, radius, colour);
  const float size = radius * 1.6F;
  view.list->AddText(nullptr, size, middle - ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, icon::kPin) * 0.5F,
                     kPlate, icon::kPin);
}

ImU32 badge_colour(const std::vector<Cheat>* cheats, Cell cell) {
  const auto any_here = [&](Cheat::Kind kind) {
    return cheats != nullptr && std::ranges::any_of(*cheats, [&](const Cheat& cheat) {
             return cheat.line == 0 && cheat.cell == cell && cheat.kind == kind;
           });
  };
  if (any_here(Cheat::Kind::found)) return IM_COL32(255, 107, 107, 255);
  if (any_here(Cheat::Kind::unknown)) return kCaveat;
  return any_here(Cheat::Kind::none) ? IM_COL32(110, 240, 160, 255) : IM_COL32_WHITE;
}

}  // namespace

void draw_heat_map(Ui& ui, const BoardView& view, Size board) {
  Analyzer& analyzer = ui.editor.searches->analyzer;
  const Heat* heat = analyzer.heat();
  if (heat == nullptr || analyzer.analysis().value->size != board) return;
  const bool is_current = analyzer.analysis().is_current;
  const double age = analyzer.analysis().seconds_outdated;
  const float opacity = (is_current ? 1 : outdated_opacity(ui, age)) * kHeatOpacity;
  shade_cells(view, board, *heat, opacity, heat_colour);
  draw_legend(ui, view, analyzer.heat_map, *heat,
              is_current || age < kQuietSeconds ? heat->caveat : "Out of date: the level has changed.", heat_colour);
  if (is_current) label_hovered_cell(ui, view, board, analyzer.heat_map, *heat);
}

void draw_counts(const Ui& ui, const BoardView& view, Size board, const Heat& heat) {
  shade_cells(view, board, heat, kCountOpacity, count_colour);
  draw_legend(ui, view, HeatMap::visits, heat, heat.caveat, count_colour);
  label_hovered_cell(ui, view, board, HeatMap::visits, heat);
}

void draw_must_use(Ui& ui, const BoardView& view, const Level& level) {
  if (view.zoom < kLeastDetailedZoom) return;
  const MaybeStale<std::vector<Cheat>> cheats = ui.editor.searches->analyzer.cheats();
  const float fading = cheats.is_current ? 1 : outdated_opacity(ui, cheats.seconds_outdated);
  const std::vector<Cheat>* known =
      cheats.is_current || cheats.seconds_outdated < kQuietSeconds ? cheats.value : nullptr;
  for (const Cell cell : box_cells(view.visible(level.size()), level.size(), true)) {
    if (std::ranges::any_of(ui.document().resolver().resolve(level.board.at(cell)), has_must_use))
      draw_badge(view, cell,
                 with_alpha(badge_colour(known, cell), known != nullptr ? static_cast<unsigned>(fading * 255) : 255));
  }
}

bool draw_suggested_edit(Ui& ui, const BoardView& view) {
  Suggester& suggester = ui.editor.searches->suggester;
  const std::optional<std::size_t> index = std::exchange(suggester.previewed, std::nullopt);
  const Result<Advice>* advice = suggester.advice();
  if (!index || advice == nullptr || !*advice || *index >= (*advice)->trails.size()) return false;
  const Suggestion& suggestion = (*advice)->suggestions.best[*index];
  ui.scene.look_at(suggestion.level.board, true);
  for (const Cell cell : {suggestion.cell, suggestion.to.value_or(suggestion.cell)}) {
    const CellArt& art = ui.scene.art(cell, suggestion.level.board.at(cell));
    view.fill({cell, cell}, ui.theme.canvas);
    view.draw(art.inside, cell);
    view.draw(art.reaching, cell);
    view.frame({cell, cell}, kCaveat, ui.px(3));
  }
  draw_trail(ui, view, (*advice)->trails[*index], 0.8F);
  if (suggestion.to)
    view.arrow(view.centre(suggestion.cell), view.centre(*suggestion.to), kCaveat, ui.px(3), 0.35F, true);
  return true;
}

}  // namespace gridwright::editor
