#include "app/editor/core/searches.hpp"

#include <set>

#include "app/editor/core/playtests/playtests.hpp"
#include "app/editor/jobs/level_survey.hpp"
#include "app/editor/solving/known_wins.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/interchange/numbered_levels.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {
namespace {

SearchContext search_context_of(Workspace& workspace) {
  const auto shown = [&workspace] {
    Tab* tab = workspace.tab();
    return tab != nullptr ? ShownLevel{&tab->document, tab->findings, tab->play.get()} : ShownLevel{};
  };
  const auto notify = [&workspace](std::string text) { workspace.notify(std::move(text)); };
  return {workspace.catalog, workspace.settings, workspace.now, shown, workspace.host.wake, notify};
}

/// The wins of the browser and of the project's survey. A level that they have proved is soon proved again.
void take_listed_wins(const Workspace& workspace, const Tab& tab) {
  Findings& findings = *tab.findings;
  if (!findings.is_of_document(findings.game())) return;
  if (const OpenProject* project = workspace.project_of(tab)) {
    const LevelSurvey::Row* row = project->survey->find(tab.document.file());
    if (row != nullptr && row->current() != nullptr)
      offer_win(findings, row->current()->solution.best_found, workspace.catalog);
  }
  const Browser* browser = workspace.browser.get();
  if (browser == nullptr || tab.document.current_step() != 0) return;
  for (std::size_t i = 0; i < browser->entries().size(); ++i) {
    const Browser::Entry& entry = browser->entries()[i];
    if (!entry.solution || !is_only_solvable(*entry.solution)) continue;
    if (browser->is_folder() ? entry.path == tab.path || entry.path == tab.source
                             : source_in_browser(*browser, i) == tab.source)
      offer_win(findings, entry.solution->best_found, workspace.catalog);
  }
}

}  // namespace

Searches::Searches(Workspace& workspace)
    : workspace_(&workspace),
      context_(search_context_of(workspace)),
      solver(context_),
      hints(context_),
      analyzer(context_),
      rule_checker(context_),
      suggester(context_, workspace.toolbox.options().layers),
      generation(context_),
      exporting(workspace),
      playtests(std::make_unique<Playtests>(workspace)) {}

Searches::~Searches() = default;

void Searches::each_task(const auto& visit) {
  visit(solver);
  visit(hints);
  visit(analyzer.checking);
  visit(analyzer.analysing);
  visit(rule_checker);
  visit(suggester.task);
  visit(generation.task);
  visit(exporting.task);
}

bool Searches::update() {
  bool news = false;
  each_task([&](auto& task) { news |= task.deliver(); });
  follow();
  news |= hints.follow();
  return news;
}

void Searches::follow() {
  if (const Tab* tab = workspace_->tab()) {
    tab->findings->follow(workspace_->toolbox, workspace_->now);
    take_listed_wins(*workspace_, *tab);
  }
  solver.follow();
  analyzer.follow();
  rule_checker.follow(workspace_->tab() != nullptr && shows_rules(*workspace_->tab()));
  suggester.follow();
}

bool Searches::is_busy() const {
  return solver.is_busy() || hints.is_busy() || analyzer.checking.is_busy() || analyzer.analysing.is_busy() ||
         rule_checker.is_busy() || suggester.task.is_busy() || generation.task.is_busy() || exporting.task.is_busy();
}

void Searches::stop() {
  each_task([](auto& task) { task.stop(); });
}

void Searches::settle() {
  for (update(); is_busy(); update()) each_task([](auto& task) { task.finish(); });
}

void Searches::solve() {
  update();
  Tab& tab = *workspace_->tab();
  // Asking for a hidden verdict is not yet asking for the way there.
  if (!tab.findings->is_hidden()) tab.shows_solution = true;
  tab.findings->reveal();
  workspace_->panel_to_show = "Solver";
  solver.solve();
}

void Searches::analyse() {
  follow();
  workspace_->panel_to_show = "Analysis";
  analyzer.analyse();
}

void Searches::suggest(SuggestionGoal goal) {
  follow();
  workspace_->panel_to_show = "Suggestions";
  suggester.suggest(goal);
}

void Searches::check_intent() {
  follow();
  analyzer.check_intent();
}

void Searches::generate() {
  Level pattern = workspace_->tab()->document.level();
  if (pattern.name.empty()) pattern.name = workspace_->tab()->title();
  // A game has no vary brush, so the selection stands in for it.
  if (const Document& document = workspace_->tab()->document; document.is_in_game()) {
    std::set<std::pair<int, int>> cells;
    for (const Spot spot : document.selection()) {
      if (cells.emplace(spot.cell.x, spot.cell.y).second) pattern.board.add(spot.cell, EntitySpec::of("vary"));
    }
  }
  generation.start(pattern);
}

void Searches::open_generated(std::size_t index) {
  if (index >= generation.levels().size()) return;
  if (OpenProject* game = game_in_front(*workspace_)) {
    for (const std::string& part : add_game_levels(*workspace_, *game, generation.levels().subspan(index, 1)))
      open_project_level(*workspace_, *game, part);
    return;
  }
  // It is in no file yet, so closing it must ask.
  workspace_->add_tab(standalone(with_project_art(generation.levels()[index]))).saved_revision = 0;
}

void Searches::save_generated() {
  if (OpenProject* game = game_in_front(*workspace_)) {
    if (!add_game_levels(*workspace_, *game, generation.levels()).empty()) workspace_->show_project(game);
    return;
  }
  const auto save =
      [&workspace = *workspace_,
       made = std::vector(generation.levels().begin(), generation.levels().end())](const std::string& folder) {
        const auto saved = save_numbered(made, folder, workspace.catalog);
        if (!saved) return workspace.complain("The levels were not saved", saved.error());
        open_path(workspace, folder);
      };
  workspace_->ask(FileRequest{"Save the levels in a new folder",
                              FileRequest::Kind::new_folder,
                              {},
                              working_folder(*workspace_),
                              "generated",
                              save});
}

void Searches::watch(const std::vector<Action>& actions, const std::string& name) {
  if (!workspace_->start_play()) return;
  workspace_->tab()->play->set_debugging(true);
  workspace_->tab()->play->play_back(actions, name);
}

}  // namespace gridwright::editor
