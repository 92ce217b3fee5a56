#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"
#include "engine/interchange/new_project.hpp"

/// The ways to a project that is not open yet.
namespace gridwright::editor {

struct ShownTemplate {
  ProjectTemplate about;
  std::size_t levels = 0;
  std::optional<Level> picture{};  ///< One of its levels.
};
/// Read when first asked for.
const std::vector<ShownTemplate>& bundled_templates();
/// The one with the most levels, which is a whole game. Null if the templates are missing.
const ShownTemplate* example_game();

/// The New project dialog without its drawing.
class ProjectStarter {
 public:
  /// The project's own folder: inside `parent`, and called after it.
  std::string folder() const;
  /// Makes the project and returns its folder, or sets `complaint`.
  std::optional<std::string> create();

  std::string name;
  std::string parent;
  std::size_t chosen = 0;  ///< Among the bundled templates.
  std::string complaint;
};

void ask_for_new_project(Workspace& workspace, const ShownTemplate* model = nullptr);
void ask_for_project_to_open(Workspace& workspace);
/// Says what the levels of the browser's folder would share, and asks.
void offer_to_make_project(Workspace& workspace);
/// From its first level, in a copy that is kept with the editor's own files.
void play_example_game(Workspace& workspace);

}  // namespace gridwright::editor
