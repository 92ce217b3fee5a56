#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"

namespace gridwright::editor {
namespace {

/// Null unless the level is known to have a win.
const Solution* winnable(const Editor& editor) {
  const Proof* proof = editor.tab()->findings->proof();
  if (proof == nullptr) return nullptr;
  return proof->solution.verdict == Verdict::solved || !proof->solution.best_found.empty() ? &proof->solution : nullptr;
}

bool has_proof_to_store(const Editor& editor) {
  const Level& level = editor.tab()->document.level();
  const Solution* solution = editor.tab()->solved();
  return solution != nullptr && !editor.tab()->document.has_rule_errors() &&
         (level.minimum != solution->minimum() || !level.solution || level.stars != suggest_stars(solution->minimum()));
}

void store_proof(Editor& editor) {
  const Solution solution = *editor.tab()->solved();
  editor.tab()->document.edit("Store minimum and stars", [&](Draft& draft) {
    draft.level.minimum = solution.minimum();
    draft.level.solution = solution.actions;
    draft.level.stars = suggest_stars(solution.minimum());
  });
  editor.searches->update();
}

void watch_solution(Editor& editor) {
  const Solution& solution = *winnable(editor);
  editor.searches->watch(best_win(solution), solution.verdict == Verdict::solved ? "solution" : "best found");
}

bool shows_path(const Editor& editor) { return editor.tab()->shows_solution && !editor.tab()->findings->is_hidden(); }

void toggle_path(Editor& editor) {
  editor.searches->update();
  editor.tab()->shows_solution = !shows_path(editor);
  editor.tab()->findings->reveal();
}

void toggle_hiding(Editor& editor) {
  editor.settings.hide_verdicts ^= true;
  for (const auto& tab : editor.tabs()) {
    tab->findings->conceal();
    if (editor.settings.hide_verdicts) tab->shows_solution = false;
  }
  editor.searches->hints.dismiss();
}

Command switching(const char* id, const char* menu, const char* title, bool Settings::*setting) {
  return {id,
          menu,
          title,
          {},
          Scope::always,
          [setting](Editor& editor) { editor.settings.*setting ^= true; },
          {},
          [setting](const Editor& editor) { return editor.settings.*setting; }};
}

bool is_not_won(const Editor& editor) { return editor.tab()->play->state().status() != GameStatus::won; }

}  // namespace

void add_solver_commands(Commands& commands) {
  commands.insert(
      commands.end(),
      {
          {"level.solve", "Solver", "Solve", {"F6"}, Scope::level, [](Editor& editor) { editor.searches->solve(); }},
          {"level.cancel_solve",
           "Solver",
           "Stop searching",
           {"Shift+F6"},
           Scope::level,
           [](Editor& editor) { editor.searches->stop(); },
           [](const Editor& editor) { return editor.searches->is_busy(); }},
          {"level.show_solution",
           "Solver",
           "Show the solution's path",
           {"H"},
           Scope::editing,
           toggle_path,
           {},
           shows_path},
          {"level.watch_solution",
           "Solver",
           "Watch the solution",
           {"F7"},
           Scope::level,
           watch_solution,
           [](const Editor& editor) { return winnable(editor) != nullptr; }},
          {"level.store_proof",
           "Solver",
           "Store minimum, solution and stars",
           {},
           Scope::editing,
           store_proof,
           has_proof_to_store},
          switching("level.solve_while_editing", "Solver", "Solve while editing", &Settings::solve_while_editing),
          {"solver.hide",
           "Solver",
           "Hide verdicts (no spoilers)",
           {"Ctrl+H"},
           Scope::always,
           toggle_hiding,
           {},
           [](const Editor& editor) { return editor.settings.hide_verdicts; }},
          {"hint.ask",
           "Solver",
           "Hint",
           {"H"},
           Scope::playing,
           [](Editor& editor) {
             editor.searches->hints.ask();
             if (editor.tab()->play->is_debugging()) editor.panel_to_show = "Solver";
           },
           is_not_won,
           {},
           true},
          {"hint.take",
           "Solver",
           "Take the hint",
           {"Shift+H"},
           Scope::playing,
           [](Editor& editor) { editor.searches->hints.take(); },
           is_not_won,
           {},
           false,
           true},
          {"hint.fatal_turn",
           "Solver",
           "Go to the turn that lost the win",
           {"Ctrl+Shift+H"},
           Scope::playing,
           [](Editor& editor) { editor.tab()->play->go_to(editor.searches->hints.fatal_turn()->point); },
           [](const Editor& editor) { return editor.searches->hints.fatal_turn().has_value(); }},
          switching("hint.always", "Solver", "Hint at every turn", &Settings::always_hint),
      });
}

}  // namespace gridwright::editor
