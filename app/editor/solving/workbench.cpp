#include "app/editor/solving/workbench.hpp"

#include "app/editor/workspace/editor.hpp"

namespace gridwright::editor {

Workbench::Workbench(Editor& editor)
    : solver(editor),
      hints(editor),
      analyst(editor),
      suggester(editor),
      generation(editor),
      exporting(editor),
      editor_(&editor) {}

void Workbench::each_task(const auto& visit) {
  visit(solver);
  visit(hints);
  visit(analyst.checking);
  visit(analyst.analysing);
  visit(suggester.task);
  visit(generation.task);
  visit(exporting.task);
}

bool Workbench::update() {
  bool news = false;
  each_task([&](auto& task) { news |= task.deliver(); });
  follow();
  news |= hints.follow();
  return news;
}

void Workbench::follow() {
  if (const Tab* tab = editor_->tab()) tab->findings->follow(editor_->toolbox, editor_->now);
  solver.follow();
  analyst.follow();
  suggester.follow();
}

bool Workbench::is_busy() const {
  return solver.search() != nullptr || hints.is_busy() || analyst.checking.is_busy() || analyst.analysing.is_busy() ||
         suggester.task.is_busy() || generation.task.is_busy() || exporting.task.is_busy();
}

void Workbench::stop() {
  each_task([](auto& task) { task.stop(); });
}

void Workbench::settle() {
  for (update(); is_busy(); update()) each_task([](auto& task) { task.finish(); });
}

void Workbench::solve() {
  update();
  Tab& tab = *editor_->tab();
  // Asking for a hidden verdict is not yet asking for the way there.
  if (!tab.findings->is_hidden()) tab.shows_solution = true;
  tab.findings->reveal();
  editor_->panel_to_show = "Solver";
  solver.solve();
}

void Workbench::watch(const std::vector<Action>& actions, const std::string& name) {
  if (editor_->start_play()) editor_->tab()->play->play_back(actions, name);
}

}  // namespace gridwright::editor
