#include <algorithm>

#include "app/editor/panels/debug_widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/trace.hpp"

namespace gridwright::editor {
namespace {

/// In the order of Breakpoint::Kind.
const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names{
      "A field changes",   "A condition becomes true", "An entity enters a cell",
      "An entity is made", "An entity is removed",     "A system writes",
      "The game is won",   "The game is lost",         "A rule fires"};
  return names;
}

void draw_breakpoint(Ui& ui, Breakpoint& breakpoint, std::size_t index) {
  PlaySession& play = play_of(ui);
  const std::string number = std::to_string(index);
  if (icon_button(ui, icon::kClose, "remove_breakpoint:" + number, "Remove this breakpoint")) {
    ui.later([&ui, index] {
      std::vector<Breakpoint>& all = play_of(ui).debugger().breakpoints();
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    });
  }
  ImGui::SameLine(0, ui.px(3));
  check_box(ui, "breakpoint:" + number, "", "Whether it stops a run", breakpoint.enabled);
  ImGui::SameLine();
  const std::optional<Hit> hit = play.debugger().hit();
  const ImU32 usual = breakpoint.enabled ? text_colour() : ui.theme.faint;
  wrapped(printable(breakpoint_text(play.state(), breakpoint)), hit && hit->breakpoint == index ? ui.theme.bad : usual);
  if (const std::optional<Error> error = check_breakpoint(play.recording(), breakpoint))
    wrapped("It never stops: " + error->text(), ui.theme.warning);
}

class BreakpointsPanel {
 public:
  void operator()(Ui& ui) {
    if (button(ui, "Add...", "A breakpoint of any kind")) ImGui::OpenPopup("add");
    align_right(2 * ImGui::GetFrameHeight() + ui.px(2));
    command_icon(ui, "debug.run_back", icon::kRunBack);
    ImGui::SameLine(0, ui.px(2));
    command_icon(ui, "debug.run", icon::kRunOn);
    ImGui::SetNextWindowSize({ui.px(340), 0});
    if (ImGui::BeginPopup("add")) {
      draw_form(ui);
      ImGui::EndPopup();
    }
    std::vector<Breakpoint>& breakpoints = play_of(ui).debugger().breakpoints();
    if (breakpoints.empty()) {
      faint(ui,
            "A breakpoint stops a move, a playback or a run just after the system that set it off. Right-click a "
            "cell or a value to add one there.");
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(4), ui.px(1)));
    for (std::size_t i = 0; i < breakpoints.size(); ++i) draw_breakpoint(ui, breakpoints[i], i);
    ImGui::PopStyleVar();
  }

 private:
  void draw_form(Ui& ui) {
    const PlaySession& play = play_of(ui);
    Breakpoint made{kind_};
    if (!begin_form(ui, "breakpoint", 76)) return;
    if (const auto chosen = choose(ui, "kind", form_row("Stop when", "What sets the breakpoint off."),
                                   kind_names()[static_cast<std::size_t>(kind_)], kind_names()))
      kind_ = static_cast<Breakpoint::Kind>(*chosen);
    draw_details(ui, made);
    if (made.kind != Breakpoint::Kind::win && made.kind != Breakpoint::Kind::loss &&
        made.kind != Breakpoint::Kind::rule_fires) {
      const Tip help = form_row("Entity", "Mark another on the board or in a table to choose it here.");
      const std::vector<std::string> who{"any entity", label_of(ui, play.subject())};
      if (const auto chosen = choose(ui, "who", help, who[is_for_one_ ? 1 : 0], who)) is_for_one_ = *chosen == 1;
      if (is_for_one_) made.probe.entity = play.subject();
    }
    ImGui::EndTable();
    const std::optional<Error> error = check_breakpoint(play.recording(), made);
    if (error) wrapped(error->text(), ui.theme.warning);
    ImGui::BeginDisabled(error.has_value());
    if (button(ui, "Add breakpoint", "It holds on every branch.", true)) {
      add_breakpoint_later(ui, made);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndDisabled();
  }

  void draw_details(Ui& ui, Breakpoint& made) {
    const PlaySession& play = play_of(ui);
    if (made.kind == Breakpoint::Kind::field_changes) {
      draw_field(ui);
      made.probe = {{}, component_, field_};
    } else if (made.kind == Breakpoint::Kind::condition) {
      text_input(ui, "condition", form_row("Condition", "Written like a table's filter."), condition_,
                 "health.health < 3");
      made.text = condition_;
    } else if (made.kind == Breakpoint::Kind::system_writes) {
      const Tip help = form_row("System", "The system whose writes stop the run.");
      const std::vector<std::string> names = system_names(play_of(ui).timeline().recording());
      if (system_.empty()) system_ = names.front();
      if (const auto chosen = choose(ui, "system", help, system_, names)) system_ = names[*chosen];
      made.text = system_;
    } else if (made.kind == Breakpoint::Kind::rule_fires) {
      const std::vector<int> lines = rule_lines(play.state());
      if (std::ranges::count(lines, line_) == 0) line_ = lines.empty() ? 1 : lines.front();
      choose_rule(ui, "rule", form_row("Rule", "It stops at each match, even in an action that is cancelled."), line_);
      made.line = line_;
    } else if (made.kind == Breakpoint::Kind::enters_cell) {
      const Tip help = form_row("Cell", "Right-clicking a cell on the board is quicker.");
      std::array<int, 2> numbers{cell_.x, cell_.y};
      pair_input(ui, "cell", help, numbers);
      const Size size = play.level().size();
      made.cell = cell_ = {std::clamp(numbers[0], 0, size.width - 1), std::clamp(numbers[1], 0, size.height - 1)};
    }
  }

  void draw_field(Ui& ui) {
    const Schemas& known = play_of(ui).recording().components();
    std::vector<std::string> names;
    for (const Schema* schema : known) names.push_back(schema->name);
    if (const auto chosen =
            choose(ui, "component", form_row("Component", "The component that changes."), component_, names)) {
      component_ = names[*chosen];
      field_.clear();
    }
    const Result<const Schema*> schema = find_component(known, component_);
    if (!schema) return;
    names = (*schema)->field_names();
    names.insert(names.begin(), "any field");
    if (const auto chosen = choose(ui, "field", form_row("Field", "One of its fields, or any."),
                                   field_.empty() ? names.front() : field_, names))
      field_ = *chosen == 0 ? "" : names[*chosen];
  }

  Breakpoint::Kind kind_ = Breakpoint::Kind::field_changes;
  std::string component_ = "position";
  std::string field_;
  std::string condition_;
  std::string system_;
  Cell cell_;
  int line_ = 0;
  bool is_for_one_ = false;
};

std::string breakpoints_count(const Ui& ui) {
  const auto enabled = std::ranges::count(play_of(ui).debugger().breakpoints(), true, &Breakpoint::enabled);
  return enabled == 0 ? "" : std::to_string(enabled);
}

}  // namespace

Panel breakpoints_panel() {
  return {"Breakpoints",      Dock::left_lower, Scope::playing, "What stops a move, a playback or a run.",
          BreakpointsPanel(), breakpoints_count};
}

}  // namespace gridwright::editor
