#include <fmt/core.h>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/ui/widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/effects.hpp"

namespace gridwright::editor {
namespace {

/// A click marks the top entity of a cell, and further clicks go down its stack.
void mark_at(PlaySession& play, Cell cell) {
  const std::vector<Entity> entities = play.state().entities_at(cell);
  const auto marked = std::ranges::find(entities, play.marked);
  if (entities.empty()) {
    play.marked = {};
  } else {
    play.marked = marked == entities.begin() ? entities.back() : *(marked - 1);
  }
}

void draw_marked(const Ui& ui, const BoardView& view, const PlaySession& play) {
  const World& world = play.state().world();
  Entity shown = play.marked;
  while (world.has<Held>(shown)) shown = world.get<Held>(shown).holder;
  if (const auto* position = world.try_get<Position>(shown))
    view.frame({*position, *position}, IM_COL32(110, 175, 255, 255), ui.px(3));
}

std::string limits_of(const World& world, Entity effect) {
  std::vector<std::string> limits;
  if (const auto* time = world.try_get<TimeLimit>(effect)) limits.push_back(counted(time->amount, "turn"));
  if (const auto* uses = world.try_get<UsageLimit>(effect)) limits.push_back(counted(uses->amount, "use"));
  return join(limits, ", ");
}

void draw_figures(Ui& ui, const BoardView& view, const State& state) {
  const World& world = state.world();
  const float side = ui.px(22);
  const float top = view.list->GetClipRectMin().y;
  view.list->AddRectFilled(view.list->GetClipRectMin(), {view.list->GetClipRectMax().x, top + ui.px(28)},
                           with_alpha(ui.theme.bar, 235));
  float x = view.list->GetClipRectMin().x + ui.px(10);
  const auto write = [&](const std::string& words, ImU32 colour, float gap) {
    view.list->AddText({x, top + (ui.px(28) - ImGui::GetFontSize()) / 2}, colour, words.c_str());
    x += ImGui::CalcTextSize(words.c_str()).x + ui.px(gap);
  };
  const auto figure = [&](const char* name, const std::string& value) {
    write(name, ui.theme.faint, 6);
    write(value, ImGui::GetColorU32(ImGuiCol_Text), 18);
  };
  const std::optional<int> limit = state.setup().turn_limit;
  figure("Turn", limit ? fmt::format("{} of {}", state.turn(), *limit) : std::to_string(state.turn()));
  figure("Score", std::to_string(state.score()));
  if (const auto* health = world.try_get<Health>(state.agent()))
    figure("Health", fmt::format("{} of {}", health->health, health->max_health));
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    const std::vector<Entity> held = holdings(world, state.agent(), pocket);
    write(pocket == Pocket::inventory ? "Items" : "Effects", ui.theme.faint, 6);
    if (held.empty()) write("none", ImGui::GetColorU32(ImGuiCol_Text), 0);
    // Many items overlap, so that the effects after them stay in view.
    const float pitch =
        std::min(side + ui.px(2), ui.px(150) / static_cast<float>(std::max<std::size_t>(held.size(), 1)));
    for (const Entity entity : held) {
      const Piece piece = piece_of(state, entity);
      BoardView{view.list, view.atlas, {x, top + ui.px(3)}, side}.draw(
          ui.editor.textures.painter().draw_cell({&piece, 1}, state.setup().seed), {});
      x += pitch;
      if (const std::string limits = limits_of(world, entity); !limits.empty())
        write(limits, ImGui::GetColorU32(ImGuiCol_Text), 8);
    }
    x += ui.px(18);
  }
}

void draw_result(const Ui& ui, const BoardView& view, const Play& play) {
  const GameStatus status = play.state.status();
  if (status == GameStatus::playing) return;
  const bool won = status == GameStatus::won;
  const std::optional<StarThresholds> thresholds = ui.tab().thresholds();
  std::string title = won ? "Won in " + counted(play.actions_used, "action") : "Lost";
  std::string detail;
  if (won && thresholds) title += "  " + stars_text(stars_for(play.actions_used, *thresholds));
  if (won && ui.tab().solved() != nullptr) detail = fmt::format("The minimum is {}.  ", ui.tab().solved()->minimum());
  detail += fmt::format("{} takes back, {} restarts, {} returns to editing.", shortcut_text(ui, "play.take_back"),
                        shortcut_text(ui, "play.restart"), shortcut_text(ui, "play.stop"));

  const ImFont& font = *ui.theme.large;
  const ImVec2 title_size = font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, title.c_str());
  const ImVec2 detail_size = ImGui::CalcTextSize(detail.c_str());
  const ImVec2 size(std::max(title_size.x, detail_size.x) + ui.px(36), title_size.y + detail_size.y + ui.px(24));
  const ImVec2 first(std::floor((view.list->GetClipRectMin().x + view.list->GetClipRectMax().x - size.x) / 2),
                     view.list->GetClipRectMax().y - size.y - ui.px(14));
  view.list->AddRectFilled(first, first + size, with_alpha(ui.theme.bar, 245), ui.px(8));
  view.list->AddRect(first, first + size, won ? ui.theme.good : ui.theme.bad, ui.px(8), 0, ui.px(2));
  view.list->AddText(&font, font.FontSize, first + ImVec2(std::floor((size.x - title_size.x) / 2), ui.px(9)),
                     won ? ui.theme.star : ui.theme.bad, title.c_str());
  view.list->AddText(first + ImVec2(std::floor((size.x - detail_size.x) / 2), title_size.y + ui.px(13)),
                     ImGui::GetColorU32(ImGuiCol_Text), detail.c_str());
}

}  // namespace

void draw_play(Ui& ui, const BoardView& view, bool is_hovered) {
  PlaySession& play = *ui.tab().play;
  if (is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) mark_at(play, ui.hovered_cell.value_or(Cell{-1, -1}));
  draw_marked(ui, view, play);
  draw_figures(ui, view, play.state());
  draw_result(ui, view, play.play());
}

}  // namespace gridwright::editor
