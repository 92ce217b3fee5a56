#include <fmt/core.h>

#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/pieces/guard_thought.hpp"
#include "app/editor/pieces/guard_widgets.hpp"
#include "app/editor/ui/list_search.hpp"

namespace gridwright::editor {
namespace {

using Outcome = GuardThought::Outcome;

/// The marked one, else the first.
Entity guard_shown(const PlaySession& play) {
  const World& world = play.state().world();
  return world.has<Guard>(play.marked) ? play.marked : world.first_live<Guard>();
}

void draw_chooser(Ui& ui, Entity shown) {
  const World& world = play_of(ui).state().world();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!begin_choice(ui, "guard", "The guard whose tree is shown.", label_of(ui, shown))) return;
  const std::vector<Entity> guards = world.entities_with(component_id<Guard>);
  std::vector<Option> options;
  for (const Entity guard : guards)
    options.push_back({label_of(ui, guard), "", nullptr, std::to_string(options.size()), guard == shown});
  if (const auto chosen = pick_option(ui, "guard", "Mark this guard.", options)) mark_later(ui, guards[*chosen]);
  ImGui::EndCombo();
}

void draw_line(Ui& ui, const GuardThought& thought, std::size_t index) {
  const GuardThought::Line& line = thought.lines[index];
  const bool is_chosen = thought.chosen == index;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(index));
  if (list_row(ui, "thought", "", std::string(line.help), is_chosen) && thought.point) go_to_later(ui, *thought.point);
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(corner + ImVec2(ui.px(12) * static_cast<float>(line.depth), 0),
               line.outcome == Outcome::untried ? with_alpha(ui.theme.faint, 170) : text_colour(),
               displayed(line.text).c_str());
  if (line.outcome == Outcome::untried || line.kind == Behaviour::Kind::selector) return;
  const bool succeeded = line.outcome == Outcome::yes;
  const char* answer = succeeded ? "yes" : "no";
  if (line.kind == Behaviour::Kind::leaf) answer = succeeded ? "chosen" : "fails";
  ui.mark(fmt::format("thought:{}:{}", line.text, answer));
  list.AddText(corner + ImVec2(width - ImGui::CalcTextSize(answer).x, 0), succeeded ? ui.theme.good : ui.theme.warning,
               answer);
}

class GuardPanel {
 public:
  void operator()(Ui& ui) {
    const PlaySession& play = play_of(ui);
    const Entity guard = guard_shown(play);
    if (!guard)
      return faint(
          ui,
          "No guard is here. Paint one from the palette's Motion page, and this shows how its behaviour tree chose.");
    if (std::exchange(source_, {play.revision(), guard}) != std::pair(play.revision(), guard))
      thought_ = guard_thought(play.timeline(), guard);
    draw_chooser(ui, guard);
    const Point cursor = play.timeline().cursor();
    if (!thought_.point) {
      faint(ui, cursor.turn == 0 ? "Make a move to see what it tests and chooses." : "It did not act in this turn.");
    } else {
      wrapped(
          fmt::format("Turn {}: {} {}.", cursor.turn, thought_.chosen ? "it" : "no leaf acts, so it", thought_.deed));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(4), ui.px(3)));
    for (std::size_t line = 0; line < thought_.lines.size(); ++line) draw_line(ui, thought_, line);
    ImGui::PopStyleVar();
    if (thought_.point) faint(ui, "Guards look and step before the agent does. Click a line to go to that moment.");
  }

 private:
  std::pair<std::uint64_t, Entity> source_;
  GuardThought thought_;
};

}  // namespace

Panel guard_panel() {
  return {"Guard", Dock::right, Scope::playing, "How a guard's behaviour tree chose.", GuardPanel()};
}

}  // namespace gridwright::editor
