#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {

std::vector<Panel> make_panels() {
  // clang-format off
  return {
      palette_panel(),
      find_panel(),
      suggestions_panel(),
      view_panel(),
      inspector_panel(),
      level_panel(),
      components_panel(),
      analysis_panel(),
      play_panel(),
      lifecycle_panel(),
      breakpoints_panel(),
      watch_panel(),
      tables_panel(),
      entity_panel(),
      compare_panel(),
      guard_panel(),
      why_panel(),
      causes_panel(),
      timeline_panel(),
      solver_panel(),
      problems_panel(),
      history_panel(),
      textures_panel(),
      groups_panel(),
      last_play_panel(),
  };
  // clang-format on
}

}  // namespace gridwright::editor
