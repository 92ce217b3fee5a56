#pragma once

#include "app/editor/project/appearance_lists.hpp"
#include "app/editor/project/level_rows.hpp"

namespace gridwright::editor {

/// A project's own tab: the table of its levels, their plot, and the lists beside them.
class ProjectView {
 public:
  void draw(Ui& ui, OpenProject& project);

 private:
  void draw_lists(Ui& ui, OpenProject& project);

  LevelRows rows_;
  AppearanceLists appearances_;
};

}  // namespace gridwright::editor
