#include <fmt/core.h>

#include <algorithm>

#include "app/editor/model/rule_painting.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/solving/known_wins.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "engine/base/text.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {
namespace {

void verdict(const Ui& ui, const std::string& words, ImU32 colour) {
  ImGui::PushFont(ui.theme.large);
  const bool fits = text_size(words).x <= ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
  ImGui::PopFont();
  ImGui::PushFont(fits ? ui.theme.large : ui.theme.bold);
  if (!fits) ImGui::AlignTextToFramePadding();
  text(words, colour);
  ImGui::PopFont();
}

std::string effort_of(const Solution& solution) {
  return fmt::format("{} state{} in {:.2f} s", grouped(solution.states), solution.states == 1 ? "" : "s",
                     solution.seconds);
}

/// Its command is off for a moment after each edit and during a stroke, which must not make it blink.
void steady_button(Ui& ui, const std::string& command_id, const std::string& label, bool looks_enabled) {
  ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, looks_enabled ? 1 : ImGui::GetStyle().DisabledAlpha);
  command_button(ui, command_id, label);
  ImGui::PopStyleVar();
}

/// It keeps its line while it fades, so that the panel does not jump with each edit.
void draw_cheat(Ui& ui) {
  const MaybeStale<std::vector<Cheat>> cheats = ui.editor.searches->analyzer.cheats();
  if (cheats.value == nullptr || (!cheats.is_current && cheats.seconds_outdated >= kQuietSeconds)) return;
  const auto found = std::ranges::find(*cheats.value, Cheat::Kind::found, &Cheat::kind);
  if (found == cheats.value->end()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, cheats.is_current ? 1 : outdated_opacity(ui, cheats.seconds_outdated));
  steady_button(ui, "intent.watch", std::string(icon::kPlay) + " Cheat", true);
  ImGui::SameLine();
  wrapped("A win does not use " + printable(found->label) + ".", ui.theme.bad);
  tip(printable(found->text()));
  ImGui::PopStyleVar();
}

void draw_win(Ui& ui, const Proof& proof) {
  const Solution& solution = proof.solution;
  const Level& level = ui.document().level();
  steady_button(ui, "level.watch_solution", std::string(icon::kPlay) + " Watch", true);
  if (!ui.document().is_in_game()) {
    ImGui::SameLine();
    steady_button(ui, "level.store_proof", "Store in level",
                  !ui.document().has_rule_errors() && !is_stored(level, solution));
  }
  ImGui::SameLine();
  command_check_box(ui, "level.show_solution", "Path");
  draw_cheat(ui);
}

/// It comes last, as a long one would push all else out of sight.
void draw_actions(const Ui& ui, const Proof& proof) {
  if (ui.tab().shows_solution) wrapped(brief_actions(proof.solution.best_win(), proof.actions));
}

void draw_stars(const Ui& ui, const Solution& solution) {
  const StarThresholds suggested = suggest_stars(std::ssize(solution.best_win()));
  const StarThresholds stars = ui.document().level().stars.value_or(suggested);
  for (const auto& [count, most] : {std::pair(3, stars.three), std::pair(2, stars.two)}) {
    text(stars_text(count), ui.theme.star);
    ImGui::SameLine(0, ui.px(4));
    text(fmt::format("up to {}  ", most));
    ImGui::SameLine();
  }
  if (stars == suggested) return ImGui::NewLine();
  // The next search may shorten an unproved win again, which is no fault of the stars.
  if (is_only_solvable(solution) && earns_three_stars(std::ssize(solution.best_found), stars)) {
    ImGui::NewLine();
    return faint(ui, fmt::format("The best win suggests {} and {}.", suggested.three, suggested.two));
  }
  text(icon::kWarning, ui.theme.warning);
  tip(fmt::format("Those are the level's own. Suggested: {} and {}.", suggested.three, suggested.two));
}

void draw_unknown(Ui& ui, const Proof& proof) {
  const Solution& solution = proof.solution;
  if (solution.is_solvable()) {
    draw_stars(ui, solution);
    draw_win(ui, proof);
  }
  if (means_no_minimum(solution.limit))
    return faint(ui, "The game cannot be searched: " + printable(solution.reason) + ".");
  command_button(ui, "level.solve", "Search with no time limit", !solution.is_solvable());
  if (solution.limit != Limit::win) {
    const std::string bound = fmt::format(" No win takes fewer than {}.", counted(solution.lower_bound, "action"));
    faint(ui, fmt::format("{} after {}.{}", limit_text(solution.limit), effort_of(solution),
                          solution.is_solvable() ? "" : bound));
  }
  draw_actions(ui, proof);
}

void draw_result(Ui& ui, const ShownResult& shown) {
  const Result<Proof>& result = *shown.result;
  verdict(ui, result ? verdict_text(result->solution) : "No verdict yet",
          result ? verdict_colour(ui.theme, result->solution) : ui.theme.faint);
  if (shown.is_outdated) {
    ImGui::SameLine();
    verdict(ui, "...", ui.theme.faint);
  }
  if (!result) return faint(ui, "To mend first: " + printable(result.error().message) + ".");
  const Solution& solution = result->solution;
  if (!solution.best_found.empty()) tip("A win is known, but it is not proved to be the shortest.");
  if (solution.verdict == Verdict::unknown) return draw_unknown(ui, *result);
  if (solution.verdict == Verdict::unsolvable) {
    faint(ui, "Proved: nothing that the " + player_name(ui.document()) + " can do wins. Searched " +
                  effort_of(solution) + ".");
    if (!solution.reason.empty()) wrapped("At one point " + printable(solution.reason) + ".", ui.theme.warning);
    command_button(ui, "analysis.run", "What is lacking?");
    ImGui::SameLine();
    return command_button(ui, "suggest.solvable", "Suggest a fix");
  }
  tip("Proved: no fewer actions win. Searched " + effort_of(solution) + ".");
  draw_stars(ui, solution);
  draw_win(ui, *result);
  draw_actions(ui, *result);
}

void draw_progress(Ui& ui, const SearchMonitor& search) {
  faint(ui, fmt::format("{} states. No win takes fewer than {}.", grouped(search.states), search.depth.load()));
  command_button(ui, "level.cancel_solve", std::string(icon::kStop) + " Stop");
}

void draw_search(Ui& ui, const LiveSolver& solver) {
  const std::string solving = fmt::format("Solving... {:.0f} s", solver.seconds());
  if (const std::string so_far = verdict_so_far(ui); so_far.empty()) {
    verdict(ui, solving, ui.theme.faint);
    draw_progress(ui, *solver.search());
  } else {
    verdict(ui, so_far, ui.theme.accent);
    if (const Solution* known = ui.tab().solvable()) {
      draw_stars(ui, *known);
      draw_win(ui, *ui.tab().findings->proof());
      if (const int found = solver.search()->shortest_found; found >= 0 && found < std::ssize(known->best_win()))
        faint(ui, fmt::format("Those are for a win of {}, until the search ends.", known->best_win().size()));
    }
    faint(ui, fmt::format("{}, {} states.", solving, grouped(solver.search()->states)));
    command_button(ui, "level.cancel_solve", std::string(icon::kStop) + " Stop");
  }
  if (solver.was_asked()) return;
  ImGui::SameLine();
  command_button(ui, "level.solve", "Lift the time limit");
}

void draw_verdict(Ui& ui) {
  const LiveSolver& solver = ui.editor.searches->solver;
  const ShownResult shown = shown_result(ui);
  if (ui.tab().findings->is_hidden()) {
    verdict(ui, "Hidden", ui.theme.faint);
    faint(ui, "Verdicts stay hidden until you ask for one.");
    command_button(ui, "level.solve", "Show this one", true);
  } else if (solver.search() != nullptr && !shown.is_outdated) {
    if (solver.seconds() >= kQuietSeconds || shown.result != nullptr || ui.tab().findings->outdated() != nullptr)
      draw_search(ui, solver);
  } else if (shown.result != nullptr) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, shown.opacity);
    draw_result(ui, shown);
    ImGui::PopStyleVar();
  } else {
    verdict(ui, "Not searched", ui.theme.faint);
    faint(ui, "The solver proves the fewest actions that win, and suggests stars.");
    command_button(ui, "level.solve", "Solve", true);
  }
}

void draw_hint(Ui& ui) {
  const Hints& hints = ui.editor.searches->hints;
  command_button(ui, "hint.ask", "Hint", true);
  ImGui::SameLine();
  command_button(ui, "hint.take", "Take it");
  if (!ui.editor.settings.hide_verdicts) {
    ImGui::SameLine();
    command_check_box(ui, "hint.always", "Every turn");
  }
  if (const Solution* outlook = hints.shown_hint()) {
    wrapped(outlook_text(*outlook, ui.tab().play->state().actions()) + ".", verdict_colour(ui.theme, *outlook));
    if (outlook->verdict == Verdict::unknown)
      faint(ui, limit_text(outlook->limit) +
                    (means_no_minimum(outlook->limit) ? "." : ". Ask again to search for longer."));
  } else if (hints.search() != nullptr && hints.seconds() >= kQuietSeconds) {
    if (const int found = hints.search()->shortest_found; found >= 0)
      wrapped(fmt::format("A win in {} so far, not known to be shortest.", found), ui.theme.accent);
    draw_progress(ui, *hints.search());
  } else if (hints.is_shown()) {
    faint(ui, "...");
  } else {
    faint(ui, "A hint says whether you can still win, and how.");
  }
  if (const std::optional<FatalTurn> fatal = hints.fatal_turn()) {
    wrapped(fatal_turn_text(*fatal), ui.theme.bad);
    command_button(ui, "hint.fatal_turn", "Go there");
  }
}

void draw_played_win(Ui& ui) {
  const std::vector<Action>& win = ui.editor.searches->solver.played_win()->actions;
  if (is_enabled(find_command("level.store_shorter"), ui.editor)) {
    command_button(ui, "level.store_shorter", "Store the shorter win", true);
  } else {
    command_button(ui, "level.store_play", "Store as solution", true);
  }
  if (ui.document().level().solution == win) return faint(ui, "This play is the level's stored solution.");
  const std::string refusal = refusal_of(find_command("level.store_play"), ui.editor);
  faint(ui, refusal.empty() ? fmt::format("This play wins in {}.", counted(std::ssize(win), "action")) : refusal);
}

/// The level's own verdict, in one line under the hint.
void draw_level_in_play(Ui& ui) {
  const Proof* proof = ui.tab().findings->proof();
  const bool is_searching = ui.editor.searches->solver.search() != nullptr && !ui.tab().findings->is_hidden();
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  text("From the start:", ui.theme.faint);
  const std::string so_far = is_searching ? verdict_so_far(ui) : "";
  if (so_far.empty() && (is_searching || proof == nullptr)) {
    ImGui::SameLine();
    return is_searching ? command_button(ui, "level.cancel_solve", "Stop solving")
                        : command_button(ui, "level.solve", "Show the verdict");
  }
  const std::string words = is_searching ? so_far : verdict_text(proof->solution);
  same_line_if_fits(text_size(words).x);
  text(words, is_searching ? ui.theme.accent : verdict_colour(ui.theme, proof->solution));
  if (is_searching) {
    same_line_if_fits(button_width("Stop solving"));
    command_button(ui, "level.cancel_solve", "Stop solving");
  }
  if (ui.tab().solvable() == nullptr) return;
  same_line_if_fits(ui.px(72));
  command_button(ui, "level.watch_solution", std::string(icon::kPlay) + " Watch");
}

void draw_solver_panel(Ui& ui) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPosX(start.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
  command_icon(ui, "solver.hide", icon::kHidden);
  ImGui::SetCursorPos(start);
  if (!ui.tab().play) return draw_verdict(ui);
  if (ui.editor.searches->solver.played_win() != nullptr && !ui.document().is_in_game()) {
    draw_played_win(ui);
  } else {
    draw_hint(ui);
  }
  draw_level_in_play(ui);
}

}  // namespace

Panel solver_panel() {
  return {"Solver", Dock::right_lower, Scope::level, "The verdict, the stars and the solution. In play, hints.",
          draw_solver_panel};
}

}  // namespace gridwright::editor
