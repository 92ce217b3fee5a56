#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/solving/must_use.hpp"

namespace gridwright::editor {
namespace {

const Analysis* analysis_of(const Editor& editor) { return editor.searches->analyzer.analysis().current(); }

Command showing(const char* id, const char* title, HeatMap map) {
  const auto toggle = [map](Editor& editor) {
    Analyzer& analyzer = editor.searches->analyzer;
    analyzer.heat_map = analyzer.heat_map == map ? HeatMap::none : map;
    if (analyzer.heat_map != HeatMap::none && analysis_of(editor) == nullptr) editor.searches->analyse();
  };
  return {std::string("analysis.show_") + id,
          "Solver/Show on the board",
          title,
          {},
          Scope::editing,
          toggle,
          {},
          [map](const Editor& editor) { return editor.searches->analyzer.heat_map == map; }};
}

Selection unneeded_pieces(const Document& /*document*/, const Analysis& analysis) {
  Selection spots;
  for (const NamedPiece& piece : analysis.unneeded.pieces) spots.push_back(piece.spot);
  return spots;
}

Selection unvisited_cells(const Document& document, const Analysis& analysis) {
  Selection spots;
  for (const Cell cell : analysis.shortest.unvisited) {
    for (std::size_t i = 0; i < document.level().board.at(cell).size(); ++i) spots.push_back({cell, i});
  }
  return spots;
}

/// A command that needs an analysis of the level as it is, of which `applies` is true.
Command following(const char* id, const char* title, bool (*applies)(const Analysis&),
                  void (*run)(Editor&, const Analysis&)) {
  return {std::string("analysis.") + id,
          "Solver/From the analysis",
          title,
          {},
          Scope::editing,
          [run](Editor& editor) { run(editor, *analysis_of(editor)); },
          [applies](const Editor& editor) { return analysis_of(editor) != nullptr && applies(*analysis_of(editor)); }};
}

template <auto kSpots>
void select(Editor& editor, const Analysis& analysis) {
  editor.tab()->document.select(kSpots(editor.tab()->document, analysis));
}

Command suggesting(const char* id, const char* title, SuggestionGoal goal) {
  return {std::string("suggest.") + id, "Solver/Suggest an edit", title, {}, Scope::editing, [goal](Editor& editor) {
            editor.searches->suggest(goal);
          }};
}

}  // namespace

void add_analysis_commands(Commands& commands) {
  commands.insert(
      commands.end(),
      {
          {"analysis.run",
           "Solver",
           "Analyse",
           {"Ctrl+F6"},
           Scope::editing,
           [](Editor& editor) { editor.searches->analyse(); },
           {},
           {},
           true},
          showing("visits", "Heat map of visits", HeatMap::visits),
          showing("dead_ends", "Heat map of dead ends", HeatMap::dead_ends),
          showing("unvisited", "Unvisited cells", HeatMap::unvisited),
          showing("unneeded", "Unneeded pieces", HeatMap::unneeded),
          following(
              "select_unvisited", "Select the unvisited cells",
              [](const Analysis& analysis) { return !analysis.shortest.unvisited.empty(); }, select<unvisited_cells>),
          following(
              "select_unneeded", "Select the unneeded pieces",
              [](const Analysis& analysis) { return !analysis.unneeded.pieces.empty(); }, select<unneeded_pieces>),
          following(
              "watch_best_score", "Watch the best score",
              [](const Analysis& analysis) { return analysis.best_score.has_value(); },
              [](Editor& editor, const Analysis& analysis) {
                editor.searches->watch(analysis.best_score->actions, "best score");
              }),
          following(
              "watch_closest", "Watch the closest attempt",
              [](const Analysis& analysis) { return analysis.closest.has_value(); },
              [](Editor& editor, const Analysis& analysis) {
                editor.searches->watch(analysis.closest->actions, "closest");
              }),
          {"intent.toggle",
           "Solver",
           "Mark as must-use",
           {"U"},
           Scope::editing,
           [](Editor& editor) { toggle_must_use(editor.tab()->document); },
           [](const Editor& editor) { return !editor.tab()->document.selection().empty(); },
           [](const Editor& editor) { return is_selection_must_use(editor.tab()->document); },
           true},
          {"intent.check",
           "Solver",
           "Look for a cheat",
           {},
           Scope::editing,
           [](Editor& editor) {
             editor.searches->check_intent();
             editor.panel_to_show = "Analysis";
           }},
          {"intent.watch",
           "Solver",
           "Watch the cheat",
           {"Shift+F7"},
           Scope::level,
           [](Editor& editor) { editor.searches->watch(editor.searches->analyzer.first_cheat()->actions, "cheat"); },
           [](const Editor& editor) { return editor.searches->analyzer.first_cheat() != nullptr; }},
          suggesting("solvable", "Make it solvable", SuggestionGoal::solvable),
          suggesting("longer", "Make it longer", SuggestionGoal::longer),
          suggesting("unique", "Make its solution unique", SuggestionGoal::unique),
          {"level.generate",
           "Solver",
           "Generate levels...",
           {"Ctrl+G"},
           Scope::editing,
           [](Editor& editor) { editor.ask(DialogId::generate); }},
      });
}

}  // namespace gridwright::editor
