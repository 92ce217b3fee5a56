#include <fmt/core.h>

#include "app/editor/panels/panel.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void verdict(const Ui& ui, const std::string& words, ImU32 colour) {
  ImGui::PushFont(ui.theme.large);
  text(words, colour);
  ImGui::PopFont();
}

std::string effort_of(const Solution& solution) {
  return fmt::format("{} in {:.2f} s", counted(static_cast<long long>(solution.states), "state"), solution.seconds);
}

void draw_solved(Ui& ui, const Solution& solution) {
  const Level& level = ui.document().level();
  const StarThresholds suggested = suggest_stars(solution.minimum());
  verdict(ui, "Minimum " + std::to_string(solution.minimum()), ui.theme.good);
  tip("Proved: no fewer actions win. Searched " + effort_of(solution) + ".");
  const StarThresholds stars = level.stars.value_or(suggested);
  for (const auto& [count, most] : {std::pair(3, stars.three), std::pair(2, stars.two)}) {
    text(stars_text(count), ui.theme.star);
    ImGui::SameLine(0, ui.px(4));
    text(fmt::format("up to {}  ", most));
    ImGui::SameLine();
  }
  ImGui::NewLine();
  if (stars != suggested)
    wrapped(fmt::format("Those are the level's own. Suggested: {} and {}.", suggested.three, suggested.two),
            ui.theme.warning);

  command_button(ui, "level.watch_solution", std::string(icon::kPlay) + " Watch");
  ImGui::SameLine();
  command_button(ui, "level.store_proof", "Store in level");
  ImGui::SameLine();
  ImGui::Checkbox("Path", &ui.tab().shows_solution);
  ui.mark("level.show_solution");
  tip("Show the solution here and on the canvas (" + shortcut_text(ui, "level.show_solution") + ")");
  if (!ui.tab().shows_solution) return;
  constexpr std::array<const char*, kActions.size()> kShort{"\u2191", "\u2193", "\u2190", "\u2192",
                                                            "unlock", "pick",   "wait"};
  std::string actions;
  for (const Action action : solution.actions)
    actions += std::string(kShort.at(static_cast<std::size_t>(action))) + " ";
  wrapped(actions);
}

void draw_result(Ui& ui, const Solution& solution) {
  if (solution.verdict == Verdict::solved) return draw_solved(ui, solution);
  if (solution.verdict == Verdict::unsolvable) {
    verdict(ui, "Unsolvable", ui.theme.bad);
    return faint(ui, "Proved: nothing that the agent can do wins. Searched " + effort_of(solution) + ".");
  }
  verdict(ui, "Unknown", ui.theme.warning);
  const std::string cause =
      solution.limit == Limit::cancelled ? "Stopped" : fmt::format("Out of {}", limit_name(solution.limit));
  faint(ui, fmt::format("{} after {}. No win takes fewer than {}.", cause, effort_of(solution),
                        counted(solution.lower_bound, "action")));
  command_button(ui, "level.solve", "Search with no time limit", true);
}

void draw(Ui& ui) {
  const Tab& tab = ui.tab();
  if (const SearchMonitor* search = ui.editor.search()) {
    verdict(ui, "Solving...", ui.theme.faint);
    faint(ui, fmt::format("{} states, {} deep", search->states.load(), counted(search->depth, "action")));
    command_button(ui, "level.cancel_solve", std::string(icon::kStop) + " Stop");
  } else if (tab.proof() != nullptr) {
    draw_result(ui, tab.proof()->solution);
  } else if (tab.last_proof && tab.proved_revision == tab.document.revision()) {
    verdict(ui, "Not playable yet", ui.theme.faint);
    faint(ui, "To mend first: " + printable(tab.last_proof->error().message) + ".");
  } else {
    faint(ui, "The solver proves the fewest actions that win, and suggests stars.");
    command_button(ui, "level.solve", "Solve", true);
  }
}

}  // namespace

Panel solver_panel() { return {"Solver", Dock::right_lower, Scope::level, draw}; }

}  // namespace gridwright::editor
