#include "app/editor/solving/workbench.hpp"

#include "app/editor/workspace/editor.hpp"

namespace gridwright::editor {

Workbench::Workbench(Editor& editor) : solver(editor), hints(editor), editor_(&editor) {}

bool Workbench::update() {
  bool news = solver.deliver();
  news |= hints.deliver();
  follow();
  news |= hints.follow();
  return news;
}

void Workbench::follow() {
  if (const Tab* tab = editor_->tab()) tab->findings->follow(editor_->toolbox, editor_->now);
  solver.follow();
}

bool Workbench::is_busy() const { return solver.search() != nullptr || hints.is_busy(); }

void Workbench::settle() {
  for (update(); is_busy(); update()) {
    solver.finish();
    hints.finish();
  }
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
