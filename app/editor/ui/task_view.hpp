#pragma once

#include "app/editor/solving/task.hpp"
#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// A bar with the stage and how far it has got, and a button beside it. Returns whether Stop was pressed.
bool draw_progress(Ui& ui, const Progress& progress, const SearchMonitor& monitor);

template <class T>
void draw_progress(Ui& ui, Task<T>& task) {
  if (draw_progress(ui, task.progress(), task.monitor())) task.stop();
}

}  // namespace gridwright::editor
