#include <fmt/core.h>

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/workspace/level_series.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

std::string ending_title(const Ui& ui, const Timeline& timeline) {
  if (timeline.state().status() != GameStatus::won) return "Lost";
  // Ticks, undo and restart are no moves, so such a play cannot be held against the minimum.
  if (!is_plain_play(timeline)) return "Won";
  const int actions = timeline.actions_used();
  const std::optional<StarThresholds> thresholds = ui.tab().thresholds();
  const bool has_stars = thresholds && !timeline.is_what_if();
  return "Won in " + counted(actions, "action") + (has_stars ? "  " + stars_text(stars_for(actions, *thresholds)) : "");
}

std::string ending_detail(const Ui& ui, bool won) {
  if (!won) return is_enabled(find_command("play.take_back"), ui.editor) ? "Take a move back, or ask why." : "";
  std::vector<std::string> sentences;
  if (ui.tab().solved() != nullptr)
    sentences.push_back(fmt::format("The minimum is {}.", ui.tab().solved()->minimum()));
  if (const Solution* known = ui.tab().solvable(); known != nullptr && known->verdict == Verdict::unknown)
    sentences.push_back(verdict_text(*known) + ".");
  if (is_enabled(find_command("level.store_shorter"), ui.editor)) sentences.emplace_back("A shorter win is known.");
  if (const std::optional<SeriesPlace> place = place_in_series(ui.editor)) {
    sentences.push_back(place->is_last() ? "That was the last level."
                                         : fmt::format("Level {} of {}.", place->index + 1, place->count));
  }
  return join(sentences, " ");
}

/// Commands and their labels, the likeliest first.
std::vector<std::pair<std::string, std::string>> ways_on(const Ui& ui, bool won, float room) {
  std::vector<std::pair<std::string, std::string>> ways;
  if (!won) ways = {{"play.take_back", "Take back"}, {"debug.why", "Why?"}};
  if (won && is_enabled(find_command("campaign.next"), ui.editor)) ways.emplace_back("campaign.next", "Next level");
  if (won) ways.emplace_back("play.stop", "Edit");
  ways.emplace_back("play.restart", "Restart");
  // It comes first in a level that has no minimum to store.
  const bool is_needed = ui.tab().solvable() != nullptr && ui.tab().solved() == nullptr;
  if (won) ways.emplace(is_needed ? ways.begin() : ways.end(), "level.store_play", "Store as solution");
  if (won) ways.emplace(ways.begin(), "level.store_shorter", "Store the shorter win");
  std::erase_if(ways, [&](const auto& way) { return !is_enabled(find_command(way.first), ui.editor); });
  auto with_keys = ways;
  float width = ui.px(36);
  for (auto& [id, label] : with_keys) {
    label = with_shortcut(ui, label, id);
    width += button_width(label) + ImGui::GetStyle().ItemSpacing.x;
  }
  return width <= room ? with_keys : ways;
}

}  // namespace

void draw_ending(Ui& ui, const BoardView& view, const Timeline& timeline) {
  if (timeline.state().status() == GameStatus::playing || timeline.cursor().is_mid_turn()) return;
  const bool won = timeline.state().status() == GameStatus::won;
  const std::string title = ending_title(ui, timeline);
  const std::string detail = ending_detail(ui, won);
  const auto ways = ways_on(ui, won, view.list->GetClipRectMax().x - view.list->GetClipRectMin().x);
  ImVec2 row(-ImGui::GetStyle().ItemSpacing.x, ImGui::GetFrameHeight());
  for (const auto& [id, label] : ways) row.x += button_width(label) + ImGui::GetStyle().ItemSpacing.x;

  ImFont& font = *ui.theme.large;
  const ImVec2 title_size = font.CalcTextSizeA(compat::font_size(font), FLT_MAX, 0, title.c_str());
  const ImVec2 detail_size = detail.empty() ? ImVec2() : text_size(detail);
  const ImVec2 size(std::max({title_size.x, detail_size.x, row.x}) + ui.px(36),
                    title_size.y + detail_size.y + row.y + ui.px(30));
  const ImVec2 first(std::floor((view.list->GetClipRectMin().x + view.list->GetClipRectMax().x - size.x) / 2),
                     std::floor(view.list->GetClipRectMax().y - size.y - ui.px(10)));
  const auto centred = [&](float width, float down) {
    return first + ImVec2(std::floor((size.x - width) / 2), std::floor(down));
  };
  ui.keep_clear(first, first + size);
  view.list->AddRectFilled(first, first + size, with_alpha(ui.theme.bar, 245), ui.px(8));
  view.list->AddRect(first, first + size, won ? ui.theme.good : ui.theme.bad, ui.px(8), 0, ui.px(2));
  view.list->AddText(&font, compat::font_size(font), centred(title_size.x, ui.px(8)),
                     won ? ui.theme.star : ui.theme.bad, title.c_str());
  view.list->AddText(centred(detail_size.x, title_size.y + ui.px(11)), ImGui::GetColorU32(ImGuiCol_Text),
                     displayed(detail).c_str());

  // A window of their own, or the canvas under them would take their clicks.
  ImGui::SetCursorScreenPos(centred(row.x, size.y - row.y - ui.px(11)));
  ImGui::BeginChild("ending", row + ImVec2(1, 0), false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  for (const auto& [id, label] : ways) {
    const bool is_first = id == ways.front().first;
    if (!is_first) ImGui::SameLine();
    if (button(ui, label, command_tip(ui, find_command(id)), is_first)) ui.run_later(id);
    ui.mark("ending:" + id);
  }
  ImGui::EndChild();
}

}  // namespace gridwright::editor
