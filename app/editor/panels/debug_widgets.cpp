#include "app/editor/panels/debug_widgets.hpp"

#include <algorithm>

#include "app/editor/ui/list_search.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright::editor {
namespace {

bool is_watched(const Ui& ui, const Probe& probe) {
  return std::ranges::count(play_of(ui).debugger().watches(), probe, &History::probe) > 0;
}

bool is_like(const Breakpoint& a, const Breakpoint& b) {
  return a.kind == b.kind && a.probe == b.probe && a.text == b.text && a.cell == b.cell && a.line == b.line;
}

bool has_breakpoint(const Ui& ui, const Breakpoint& breakpoint) {
  return std::ranges::any_of(play_of(ui).debugger().breakpoints(),
                             [&](const Breakpoint& each) { return is_like(each, breakpoint); });
}

void toggle_watch_later(Ui& ui, const Probe& probe) {
  ui.later([&ui, probe] {
    Debugger& debugger = play_of(ui).debugger();
    if (std::erase_if(debugger.watches(), [&](const History& each) { return each.probe() == probe; }) > 0) return;
    debugger.watch(probe);
    ui.editor.panel_to_show = "Watch";
  });
}

void toggle_breakpoint_later(Ui& ui, const Probe& probe) {
  const Breakpoint breakpoint{.probe = probe};
  if (!has_breakpoint(ui, breakpoint)) return add_breakpoint_later(ui, breakpoint);
  ui.later([&ui, breakpoint] {
    std::erase_if(play_of(ui).debugger().breakpoints(),
                  [&](const Breakpoint& each) { return is_like(each, breakpoint); });
  });
}

}  // namespace

std::string label_of(const Ui& ui, Entity entity) {
  PlaySession& play = play_of(ui);
  if (play.state().world().alive(entity)) return printable(entity_label(play.state(), entity));
  // A history knows what an entity was, long after it has gone.
  if (play.asked && play.asked->probe().entity == entity) return printable(play.asked->label());
  for (const History& watch : play.debugger().watches()) {
    if (watch.probe().entity == entity) return printable(watch.label());
  }
  return printable(Labels(play.state(), play.timeline().record().journal)(entity));
}

std::string path_text(const Probe& probe) {
  const bool is_whole = probe.field.empty() || probe.field == probe.component;
  if (probe.entity == State::kGameEntity && !is_whole) return probe.field;
  return printable(is_whole ? probe.component : probe.component + "." + probe.field);
}

std::string probe_title(const Ui& ui, const Probe& probe) {
  return label_of(ui, probe.entity) + " " + path_text(probe);
}

std::string brief(const Probe& probe, const std::string& value) {
  if (value.empty()) return "none";
  const std::size_t y = value.find(", y ");
  if (probe.component != schema_of<Position>().name || y == std::string::npos) return printable(value);
  return "(" + value.substr(2, y) + value.substr(y + 4) + ")";
}

void go_to_later(Ui& ui, Point point) {
  ui.later([&ui, point] { play_of(ui).go_to(point); });
}

void mark_later(Ui& ui, Entity entity) {
  ui.later([&ui, entity] {
    play_of(ui).marked = entity;
    ui.tab().reveal = whereabouts(play_of(ui).state().world(), entity);
  });
}

void ask_why_later(Ui& ui, const Probe& probe) {
  ui.later([&ui, probe] {
    play_of(ui).asked.emplace(probe);
    ui.editor.panel_to_show = "Why";
  });
}

void add_breakpoint_later(Ui& ui, const Breakpoint& breakpoint) {
  ui.later([&ui, breakpoint] {
    if (!has_breakpoint(ui, breakpoint)) play_of(ui).debugger().breakpoints().push_back(breakpoint);
    ui.editor.panel_to_show = "Breakpoints";
  });
}

void ask_why_not_later(Ui& ui, Cell cell) {
  ui.later([&ui, cell] {
    play_of(ui).why_not_cell = cell;
    play_of(ui).asked.reset();
    ui.editor.panel_to_show = "Why";
  });
}

void choose_rule(Ui& ui, const std::string& name, const Tip& help, int& line, const char* for_none) {
  const State& state = play_of(ui).state();
  const auto title = [&](int each) { return each == 0 ? for_none : printable(quoted_line(state, each)); };
  if (!begin_choice(ui, name, help, title(line))) return;
  std::vector<int> lines = rule_lines(state);
  if (*for_none != 0) lines.insert(lines.begin(), 0);
  std::vector<Option> options;
  options.reserve(lines.size());
  for (const int each : lines) options.push_back({title(each), "", nullptr, std::to_string(each), each == line});
  if (const auto chosen = pick_option(ui, name, help, options)) line = lines[*chosen];
  ImGui::EndCombo();
}

void draw_failure(const Ui& ui, const std::string& lead) {
  const Timeline& timeline = play_of(ui).timeline();
  const TurnRecord& record = timeline.record();
  if (record.fault != nullptr)
    wrapped(printable(lead + ": " + failure_text(timeline.state(), record)),
            record.is_cancelled ? ui.theme.faint : ui.theme.bad);
  if (record.capped_line != 0) wrapped(printable(cap_text(timeline.state(), record)), ui.theme.warning);
}

void probe_menu_items(Ui& ui, const Probe& probe) {
  text(cut_to_width(probe_title(ui, probe), ui.px(360)), ui.theme.faint);
  if (menu_item(ui, "menu:why", "Why is it so?", "Lists every write to it.")) ask_why_later(ui, probe);
  if (menu_item(ui, "menu:watch", "Watch it", "Shows it in the Watch panel, with a plot if it is a number.",
                {.is_checked = is_watched(ui, probe)}))
    toggle_watch_later(ui, probe);
  if (menu_item(ui, "menu:break", "Break when it changes", "Stops a move, a playback or a run at that write.",
                {.is_checked = has_breakpoint(ui, {.probe = probe})}))
    toggle_breakpoint_later(ui, probe);
}

void probe_icons(Ui& ui, const Probe& probe) {
  const std::string path = path_text(probe);
  const auto quiet_button = [&](const char* glyph, const std::string& name, const char* help, ImU32 lit) {
    ImGui::PushStyleColor(ImGuiCol_Text, lit != 0 ? lit : with_alpha(ui.theme.faint, 130));
    const bool pressed = icon_button(ui, glyph, name + ":" + path, help);
    ImGui::PopStyleColor();
    return pressed;
  };
  const std::optional<History>& asked = play_of(ui).asked;
  if (quiet_button(icon::kWhy, "why", "Why is it so? Lists every write to it.",
                   asked && asked->probe() == probe ? ui.theme.accent : 0))
    ask_why_later(ui, probe);
  ImGui::SameLine(0, 0);
  if (quiet_button(icon::kPin, "watch", "Watch it, and plot it if it is a number",
                   is_watched(ui, probe) ? ui.theme.accent : 0))
    toggle_watch_later(ui, probe);
  ImGui::SameLine(0, 0);
  if (quiet_button(icon::kBreakpoint, "break", "Break when it changes",
                   has_breakpoint(ui, {.probe = probe}) ? ui.theme.bad : 0))
    toggle_breakpoint_later(ui, probe);
}

bool line_item(Ui& ui, const std::string& name, const std::string& words, const Tip& help, ImU32 colour,
               bool is_selected, ImGuiSelectableFlags flags) {
  const std::string shown = cut_to_width(words, ImGui::GetContentRegionAvail().x + ui.px(3));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  const bool clicked = list_row(ui, name, shown, help, is_selected, flags);
  if (shown != words) tip(as_line(words) + "\n" + help.words);
  ImGui::PopStyleColor();
  return clicked;
}

void cell_text(const std::string& words, ImU32 colour, std::size_t rows) {
  rows <= kMostWrappedRows ? wrapped(words, colour)
                           : text(cut_to_width(words, ImGui::GetContentRegionAvail().x), colour);
}

void table_rows(std::size_t count, const std::function<void(std::size_t)>& draw) {
  if (count > kMostWrappedRows) return clipped_rows(count, draw);
  for (std::size_t row = 0; row < count; ++row) {
    ImGui::PushID(static_cast<int>(row));
    draw(row);
    ImGui::PopID();
  }
}

void scroll_to_row(std::size_t row, float height) {
  const float top = ImGui::GetCursorPosY() + height * static_cast<float>(row) - ImGui::GetScrollY();
  if (top < 0 || top + height > ImGui::GetWindowHeight()) ImGui::SetScrollFromPosY(top + height / 2);
}

}  // namespace gridwright::editor
