#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/panels/debug_widgets.hpp"

namespace gridwright::editor {
namespace {

/// Steps rather than slopes, since a value holds until the turn that changes it.
void draw_plot(Ui& ui, const History& history) {
  const Timeline& timeline = play_of(ui).timeline();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 8.0F), ui.px(40));
  const std::vector<float> series = history.series(static_cast<std::size_t>(size.x));
  float low = FLT_MAX;
  float high = -FLT_MAX;
  for (const float value : series) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  if (low > high || series.size() < 2) return;

  const ImVec2 first = ImGui::GetCursorScreenPos();
  hot_area(ui, "plot:" + path_text(history.probe()), "Click to go to a turn.", size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(first, first + size, ImGui::GetColorU32(ImGuiCol_FrameBg), ui.px(3));
  const float step = size.x / static_cast<float>(series.size());
  const auto height_of = [&](float value) {
    return std::floor(first.y + size.y - ui.px(5) - (high > low ? (value - low) / (high - low) : 0.5F) * ui.px(30));
  };
  for (std::size_t i = 0; i < series.size(); ++i) {
    if (std::isnan(series[i])) continue;
    const ImVec2 from(first.x + step * static_cast<float>(i), height_of(series[i]));
    list.AddRectFilled(from, {from.x + step, first.y + size.y}, with_alpha(ui.theme.accent, 50));
    list.AddRectFilled(from, from + ImVec2(step, ui.px(2)), ui.theme.accent);
  }
  const auto turns = static_cast<float>(timeline.last_turn() + 1);
  const float now = first.x + size.x * (static_cast<float>(timeline.cursor().turn) + 0.5F) / turns;
  list.AddLine({now, first.y}, {now, first.y + size.y}, text_colour());

  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const float along = std::clamp((ImGui::GetMousePos().x - first.x) / size.x, 0.0F, 0.99999F);
  const Point point{timeline.cursor().branch, static_cast<int>(along * turns)};
  const float value = series[static_cast<std::size_t>(along * static_cast<float>(series.size()))];
  tip(fmt::format("Turn {}: {}\nLeast {}, most {}. Click to go there.", point.turn,
                  std::isnan(value) ? "none" : fmt::format("{}", value), low, high));
  if (ImGui::IsItemActive() && point != timeline.cursor()) go_to_later(ui, point);
}

void draw_watch(Ui& ui, History& history, std::size_t index) {
  history.update(play_of(ui).timeline());
  const Probe& probe = history.probe();
  if (icon_button(ui, icon::kClose, "unwatch:" + std::to_string(index), "Stop watching")) {
    ui.later([&ui, index] {
      std::vector<History>& watches = play_of(ui).debugger().watches();
      watches.erase(watches.begin() + static_cast<std::ptrdiff_t>(index));
    });
  }
  ImGui::SameLine(0, ui.px(4));
  const std::string words = probe_title(ui, probe) + ": " + brief(probe, value_text(history.value()));
  if (line_item(ui, "watched:" + path_text(probe), words, words + "\nClick to see why.", text_colour()))
    ask_why_later(ui, probe);

  draw_plot(ui, history);
}

void draw_watch_panel(Ui& ui) {
  std::vector<History>& watches = play_of(ui).debugger().watches();
  if (watches.empty()) {
    return faint(ui, std::string("Pin a value with ") + icon::kPin +
                         " in Entity, or right-click it in Tables. A number is plotted over the turns.");
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(4), ui.px(1)));
  for (std::size_t i = 0; i < watches.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    draw_watch(ui, watches[i], i);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
}

std::string watch_count(const Ui& ui) {
  const std::size_t watches = play_of(ui).debugger().watches().size();
  return watches == 0 ? "" : std::to_string(watches);
}

}  // namespace

Panel watch_panel() {
  return {"Watch",          Dock::left_lower, Scope::playing, "Values that you follow from turn to turn.",
          draw_watch_panel, watch_count};
}

}  // namespace gridwright::editor
