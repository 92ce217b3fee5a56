#include <fmt/core.h>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/solving/known_wins.hpp"
#include "engine/base/text.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {
namespace {

bool has_proof_to_store(const Editor& editor) {
  return !editor.tab()->document.has_rule_errors() && editor.tab()->solvable() != nullptr &&
         !is_stored(editor.tab()->document.level(), *editor.tab()->solvable());
}

void store_proof(Editor& editor) {
  const Solution known = *editor.tab()->solvable();
  editor.tab()->document.edit(
      known.verdict == Verdict::solved ? "Store minimum and stars" : "Store solution and stars", [&](Draft& draft) {
        // This command is the way to ask for the suggested ones.
        draft.level.stars.reset();
        store_win(draft.level, known.best_win(), minimum_beside(known.best_win(), draft.level, &known));
      });
  editor.searches->update();
}

bool has_play_to_store(const Editor& editor) {
  return editor.searches->solver.played_win() != nullptr && !editor.tab()->document.has_rule_errors();
}

bool beats_stored(const LiveSolver::PlayedWin& win) {
  return !win.stored_length || *win.stored_length > win.actions.size();
}

bool has_shorter_win_to_store(const Editor& editor) {
  if (!has_play_to_store(editor)) return false;
  const LiveSolver::PlayedWin& win = *editor.searches->solver.played_win();
  return beats_stored(win) &&
         !with_play_stored(editor.tab()->document.level(), win.actions, editor.tab()->findings->known());
}

std::string why_play_is_not_stored(const Editor& editor) {
  if (has_shorter_win_to_store(editor)) return "A shorter win is known, and this play is too long for three stars.";
  const LiveSolver::PlayedWin* win = editor.searches->solver.played_win();
  if (win == nullptr || beats_stored(*win)) return "";
  return fmt::format("The level stores a solution of {}, and this play is no shorter.",
                     counted(static_cast<long long>(*win->stored_length), "action"));
}

void store_play(Editor& editor) {
  const std::vector<Action> win = editor.searches->solver.played_win()->actions;
  Document& document = editor.tab()->document;
  document.edit("Store the play as the solution", [&](Draft& draft) {
    draft.level = with_play_stored(draft.level, win, editor.tab()->findings->known()).value_or(draft.level);
  });
  editor.notify(fmt::format("Stored a solution of {}, and stars.", counted(std::ssize(win), "action")));
  editor.searches->update();
}

void store_shorter_win(Editor& editor) {
  const Solution known = *editor.tab()->findings->known();
  editor.tab()->document.edit("Store the shorter win", [&](Draft& draft) {
    store_win(draft.level, known.best_win(), minimum_beside(known.best_win(), draft.level, &known));
  });
  editor.notify("Stored the shorter win, and stars.");
  editor.searches->update();
}

void watch_solution(Editor& editor) {
  const Solution solution = *editor.tab()->solvable();
  editor.searches->watch(solution.best_win(), solution.verdict == Verdict::solved ? "solution" : "best found");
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
           [](const Editor& editor) { return editor.tab()->solvable() != nullptr; }},
          {"level.store_proof",
           "Solver",
           "Store solution, stars and minimum",
           {},
           Scope::editing,
           store_proof,
           has_proof_to_store},
          {.id = "level.store_play",
           .menu = "Solver",
           .title = "Store this play as the solution",
           .shortcuts = {},
           .scope = Scope::playing,
           .run = store_play,
           .enabled = has_play_to_store,
           .refusal = why_play_is_not_stored},
          {"level.store_shorter",
           "Solver",
           "Store the shorter win",
           {},
           Scope::playing,
           store_shorter_win,
           has_shorter_win_to_store},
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
