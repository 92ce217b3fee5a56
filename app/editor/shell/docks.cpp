#include "app/editor/shell/docks.hpp"

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {
namespace {

constexpr float kSplitter = 5;
constexpr float kLeastLength = 60;
constexpr double kRoomyBottom = 230;

std::string dock_name(Dock dock, bool is_playing) {
  constexpr std::array<const char*, 6> kNames{"left", "left_lower", "right", "right_lower", "bottom", "rules"};
  return std::string(kNames.at(static_cast<std::size_t>(dock))) + (is_playing ? "_in_play" : "");
}

Tip panel_tip(const Ui& ui, const Panel& panel) {
  static const std::map<std::string, std::string> openers{{"Find", "edit.find"},
                                                          {"Why", "debug.why"},
                                                          {"Causes", "debug.causes"},
                                                          {"Level", "level.settings"},
                                                          {"Rules", "level.rules"}};
  const auto opener = openers.find(panel.name);
  return (opener == openers.end() ? panel.name : with_shortcut(ui, panel.name, opener->second)) + "\n" +
         panel.help.words;
}

/// A length from the settings in pixels, no more than `most`.
float fitted(const Ui& ui, double length, float most) {
  return std::floor(std::min(std::max(ui.px(static_cast<float>(length)), ui.px(kLeastLength)), most));
}

/// Dragging along `pull` lengthens `length`, which is shown `shown` pixels long.
void splitter(Ui& ui, const std::string& name, ImVec2 first, ImVec2 last, ImVec2 pull, double& length, float shown) {
  ImGui::SetCursorScreenPos(first);
  hot_area(ui, "splitter:" + name, "Drag to resize the panels.", last - first);
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_lit) ImGui::SetMouseCursor(pull.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  const ImVec2 moved = ImGui::GetMousePos() - (first + last) * 0.5F;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    length = std::round(std::max(kLeastLength, (shown + moved.x * pull.x + moved.y * pull.y) / ui.scale));
  }
  ImGui::GetWindowDrawList()->AddRectFilled(first, last, is_lit ? ui.theme.accent : ui.theme.bar);
}

std::string panel_label(const Ui& ui, const Panel& panel) {
  const std::string badge = panel.badge ? panel.badge(ui) : "";
  return panel.name + (badge.empty() ? "" : " (" + badge + ")");
}

/// Less than usual, if that keeps the tabs on one line.
ImVec2 tab_padding(const Ui& ui, const std::vector<Panel*>& panels, float width) {
  for (const Panel* panel : panels) width -= text_size(panel_label(ui, *panel)).x + ui.px(1);
  const float fitting = std::floor((width - ui.px(7)) / static_cast<float>(2 * panels.size()));
  const ImVec2 usual = ImGui::GetStyle().FramePadding;
  return {fitting >= ui.px(3) ? std::min(fitting, usual.x) : usual.x, usual.y};
}

void open_panel_later(Ui& ui, const Panel& panel, std::string& open) {
  ui.later([&ui, &open, dock = panel.dock, chosen = panel.name, opened = panel.opened] {
    // The bottom dock starts low, for a line or two of problems, and opening another panel there asks for more.
    if (dock == Dock::bottom && ui.editor.settings.layout.bottom == Layout{}.bottom)
      ui.editor.settings.layout.bottom = kRoomyBottom;
    open = chosen;
    if (opened) opened(ui.editor);
  });
}

}  // namespace

std::vector<Panel*> Docks::panels_in(const Ui& ui, Dock dock) {
  std::vector<Panel*> found;
  const bool is_game = ui.editor.tab() != nullptr && ui.editor.tab()->document.is_in_game();
  for (Panel& panel : panels_) {
    if (is_game && !panel.is_for_games) continue;
    if (panel.dock == dock && panel.scope != (ui.editor.is_playing() ? Scope::editing : Scope::playing))
      found.push_back(&panel);
  }
  return found;
}

void Docks::draw_dock(Ui& ui, Dock dock, ImVec2 first, ImVec2 last) {
  // An earlier dock may have closed the level, or begun or ended play.
  if (ui.editor.tab() == nullptr || last.x - first.x < 1 || last.y - first.y < 1) return;
  const std::vector<Panel*> panels = panels_in(ui, dock);
  if (panels.empty()) return;
  const std::string name = dock_name(dock, ui.editor.is_playing());
  std::string& open = ui.editor.settings.layout.open_tabs[name];
  const auto is_named = [&](const std::string& wanted) { return std::ranges::count(panels, wanted, &Panel::name) > 0; };
  const bool was_asked_for = is_named(ui.editor.panel_to_show);
  if (was_asked_for) open = ui.editor.panel_to_show;
  if (!is_named(open)) open = panels.front()->name;

  ImGui::SetCursorScreenPos(first);
  ImGui::BeginChild(name.c_str(), last - first, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::SetCursorPos({ui.px(6), ui.px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, tab_padding(ui, panels, last.x - first.x));
  for (const Panel* panel : panels) {
    const std::string label = panel_label(ui, *panel);
    if (panel != panels.front()) {
      ImGui::SameLine(0, ui.px(1));
      if (ImGui::GetContentRegionAvail().x < button_width(label))
        ImGui::SetCursorPos({ui.px(6), ImGui::GetCursorPosY() + ImGui::GetFrameHeight()});
    }
    const bool is_open = panel->name == open;
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, is_open ? ImGui::GetColorU32(ImGuiCol_Text) : ui.theme.faint);
    if (sized_button(ui, "panel:" + panel->name, label, panel_tip(ui, *panel))) open_panel_later(ui, *panel, open);
    ImGui::PopStyleColor(2);
    if (!is_open) ui.mark("closed:" + panel->name);
    const ImVec2 end = ImGui::GetItemRectMax();
    if (is_open && panels.size() > 1)
      ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + ui.px(4), end.y - ui.px(2)},
                                                {end.x - ui.px(4), end.y}, ui.theme.accent);
  }
  ImGui::PopStyleVar();
  const Panel& shown = **std::ranges::find(panels, open, &Panel::name);
  if (shown.header) {
    ImGui::SameLine();
    shown.header(ui);
  }
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.px(4));
  compat::begin_padded_child(open.c_str());
  shown.draw(ui);
  ImGui::EndChild();
  ImGui::EndChild();
  if (was_asked_for && ui.editor.panel_to_show == open) ui.editor.panel_to_show.clear();
  ui.flush();
}

void Docks::draw_column(Ui& ui, Dock upper, Dock lower, double& lower_height, ImVec2 first, ImVec2 last) {
  auto& tabs = ui.editor.settings.layout.open_tabs;
  // The playtests take the column, and would hide the verdict.
  if (ui.editor.panel_to_show == "Solver" && !ui.editor.is_playing())
    std::erase_if(tabs, [](const auto& each) { return each.second == "Playtests"; });
  const auto open = tabs.find(dock_name(upper, ui.editor.is_playing()));
  const bool is_taken = std::ranges::any_of(panels_in(ui, upper), [&](const Panel* panel) {
    return panel->takes_column && !ui.editor.is_playing() && open != tabs.end() && panel->name == open->second;
  });
  if (is_taken || panels_in(ui, lower).empty()) return draw_dock(ui, upper, first, last);
  if (panels_in(ui, upper).empty()) return draw_dock(ui, lower, first, last);
  // Until it is given a size, the Why panel has its share of a window of any height.
  const bool is_shared =
      &lower_height == &ui.editor.settings.layout.right_lower_in_play && lower_height == Layout{}.right_lower_in_play;
  const float height =
      is_shared ? std::floor((last.y - first.y) / 2) : fitted(ui, lower_height, (last.y - first.y) * 0.75F);
  const float top = last.y - height;
  draw_dock(ui, upper, first, {last.x, top - ui.px(kSplitter)});
  splitter(ui, dock_name(lower, false), {first.x, top - ui.px(kSplitter)}, {last.x, top}, {0, -1}, lower_height,
           height);
  draw_dock(ui, lower, {first.x, top}, last);
}

bool Docks::is_only_playing(Ui& ui) const {
  PlaySession* play = ui.tab().play.get();
  if (play == nullptr) return false;
  const auto asked = std::ranges::find(panels_, ui.editor.panel_to_show, &Panel::name);
  if (asked != panels_.end() && asked->scope != Scope::editing && asked->name != "Play") play->set_debugging(true);
  return !play->is_debugging();
}

std::pair<ImVec2, ImVec2> Docks::draw_beside_game(Ui& ui, ImVec2 first, ImVec2 last) {
  const float width = std::floor(std::clamp((last.x - first.x) * 0.22F, std::min(ui.px(240), last.x / 2), ui.px(380)));
  ImGui::SetCursorScreenPos(first);
  ImGui::BeginChild("beside_game", {width, std::max(1.0F, last.y - first.y)}, false, ImGuiWindowFlags_NoScrollbar);
  ImGui::SetCursorPosY(ui.px(6));
  compat::begin_padded_child("Play");
  std::ranges::find(panels_, "Play", &Panel::name)->draw(ui);
  ImGui::EndChild();
  ImGui::EndChild();
  ui.flush();
  return {{first.x + width, first.y}, last};
}

std::pair<ImVec2, ImVec2> Docks::draw(Ui& ui, ImVec2 first, ImVec2 last) {
  if (is_only_playing(ui)) return draw_beside_game(ui, first, last);
  Layout& layout = ui.editor.settings.layout;
  const float gap = std::floor(ui.px(kSplitter));
  // Until they are given a size, the sides leave more of a small window to the board.
  const float left = fitted(ui, layout.left, (last.x - first.x) * (layout.left == Layout{}.left ? 0.24F : 0.3F));
  const float right = fitted(ui, layout.right, (last.x - first.x) * (layout.right == Layout{}.right ? 0.335F : 0.45F));
  draw_column(ui, Dock::left, Dock::left_lower, layout.left_lower, first, {first.x + left, last.y});
  splitter(ui, "left", {first.x + left, first.y}, {first.x + left + gap, last.y}, {1, 0}, layout.left, left);
  draw_column(ui, Dock::right, Dock::right_lower,
              ui.editor.is_playing() ? layout.right_lower_in_play : layout.right_lower, {last.x - right, first.y},
              last);
  splitter(ui, "right", {last.x - right - gap, first.y}, {last.x - right, last.y}, {-1, 0}, layout.right, right);
  first.x += left + gap;
  last.x -= right + gap;
  const auto draw_row = [&](Dock dock, double& wanted, float share) {
    const float height = fitted(ui, wanted, (last.y - first.y) * share);
    draw_dock(ui, dock, {first.x, last.y - height}, last);
    last.y -= height + gap;
    splitter(ui, dock_name(dock, false), {first.x, last.y}, {last.x, last.y + gap}, {0, -1}, wanted, height);
  };
  if (!panels_in(ui, Dock::bottom).empty())
    draw_row(Dock::bottom, ui.editor.is_playing() ? layout.bottom_in_play : layout.bottom, 0.75F);
  if (ui.editor.tab() == nullptr) return {first, last};
  if (ui.editor.panel_to_show == "Rules") ui.tab().rules.is_open = true;
  // Until it is given a size, it leaves over half of a small window to the board.
  if (shows_rules(ui.tab())) draw_row(Dock::rules, layout.rules, layout.rules == Layout{}.rules ? 0.45F : 0.85F);
  return {first, last};
}

}  // namespace gridwright::editor
