#include "app/editor/panels/playtests/playtest_views.hpp"
#include "app/editor/pieces/piece_panels.hpp"
#include "app/editor/rules/rules_panel.hpp"
#include "app/editor/shell/docks.hpp"

namespace gridwright::editor {
namespace {

Panel beyond_games(Panel panel) {
  panel.is_for_games = false;
  return panel;
}

}  // namespace

std::vector<Panel> make_panels() {
  // clang-format off
  std::vector<Panel> panels{
      palette_panel(),
      beyond_games(decoration_panel()),
      find_panel(),
      suggestions_panel(),
      view_panel(),
      inspector_panel(),
      level_panel(),
      beyond_games(components_panel()),
      analysis_panel(),
      play_panel(),
      lifecycle_panel(),
      breakpoints_panel(),
      watch_panel(),
      tables_panel(),
      entity_panel(),
      compare_panel(),
      why_panel(),
      causes_panel(),
      timeline_panel(),
      solver_panel(),
      problems_panel(),
      history_panel(),
      beyond_games(textures_panel()),
      beyond_games(groups_panel()),
      last_play_panel(),
      rules_panel(),
  };
  // clang-format on
  for (Panel& panel : piece_panels()) panels.push_back(beyond_games(std::move(panel)));
  panels.push_back(playtests_panel());
  return panels;
}

}  // namespace gridwright::editor
