#include "app/editor/commands/command.hpp"
#include "app/editor/workspace/editor.hpp"

namespace gridwright::editor {
namespace {

bool is_solved(const Editor& editor) { return editor.tab()->solved() != nullptr; }

bool has_proof_to_store(const Editor& editor) {
  const Level& level = editor.tab()->document.level();
  const Solution* solution = editor.tab()->solved();
  return solution != nullptr &&
         (level.minimum != solution->minimum() || !level.solution || level.stars != suggest_stars(solution->minimum()));
}

void store_proof(Editor& editor) {
  Tab& tab = *editor.tab();
  const Solution solution = *tab.solved();
  tab.document.edit("Store minimum and stars", [&](Draft& draft) {
    draft.level.minimum = solution.minimum();
    draft.level.solution = solution.actions;
    draft.level.stars = suggest_stars(solution.minimum());
  });
  tab.proved_revision = tab.document.revision();
}

void watch_solution(Editor& editor) {
  if (editor.start_play()) editor.tab()->play->play_back(editor.tab()->solved()->actions, "solution");
}

}  // namespace

void add_level_commands(Commands& commands) {
  commands.insert(
      commands.end(),
      {
          {"level.settings",
           "Level",
           "Level settings",
           {},
           Scope::editing,
           [](Editor& editor) { editor.panel_to_show = "Level"; }},
          {"level.resize",
           "Level",
           "Resize...",
           {"Ctrl+R"},
           Scope::editing,
           [](Editor& editor) {
             editor.ask(ResizePlan{editor.tab()->document.level().size(), {}});
           }},
          {"level.crop",
           "Level",
           "Crop to content",
           {},
           Scope::editing,
           [](Editor& editor) {
             const Size before = editor.tab()->document.level().size();
             crop_to_content(editor.tab()->document);
             if (editor.tab()->document.level().size() == before)
               editor.notify("There is no bare floor round the edges to crop.");
           }},
          {"level.solve", "Level", "Solve", {"F6"}, Scope::level, &Editor::solve, {}, {}, true},
          {"level.cancel_solve",
           "Level",
           "Stop solving",
           {"Shift+F6"},
           Scope::level,
           &Editor::cancel_solve,
           [](const Editor& editor) { return editor.search() != nullptr; }},
          {"level.show_solution",
           "Level",
           "Show the solution's path",
           {"H"},
           Scope::level,
           [](Editor& editor) { editor.tab()->shows_solution ^= true; },
           {},
           [](const Editor& editor) { return editor.tab()->shows_solution; }},
          {"level.watch_solution", "Level", "Watch the solution", {"F7"}, Scope::level, watch_solution, is_solved},
          {"level.store_proof",
           "Level",
           "Store minimum, solution and stars",
           {},
           Scope::editing,
           store_proof,
           has_proof_to_store},
          {"level.solve_while_editing",
           "Level",
           "Solve while editing",
           {},
           Scope::always,
           [](Editor& editor) { editor.settings.solve_while_editing ^= true; },
           {},
           [](const Editor& editor) { return editor.settings.solve_while_editing; }},
      });
}

}  // namespace gridwright::editor
