#include "app/editor/workspace/palette.hpp"

#include <algorithm>
#include <set>

#include "app/editor/workspace/mechanic_library.hpp"
#include "app/editor/workspace/project_actions.hpp"

namespace gridwright::editor {

std::vector<Brush> palette_of(const Workspace& workspace) {
  const Document& document = workspace.tab()->document;
  std::vector<Brush> brushes;
  if (document.is_in_game()) {
    for (const Prefab& object : document.level().prefabs)
      brushes.push_back({object.name, EntitySpec::of(object.name), kObjectShelf});
    return brushes;
  }
  brushes = palette_brushes(document.resolver());
  shelve_by_mechanic(brushes, document.level());
  const std::vector<std::string>& hidden = hidden_brushes(workspace);
  for (Brush& brush : brushes) {
    if (is_shared_prefab(document.level(), brush.name)) {
      // One that has only the name of a built-in piece, as a game's wall does, is the project's.
      const Prefab* own = document.level().find_prefab(brush.name);
      if (!brush.is_built_in() || (own != nullptr && own->spec.prefab.empty())) brush.shelf = kProjectShelf;
    }
    brush.is_hidden = brush.is_built_in() && std::ranges::count(hidden, brush.name) > 0;
  }
  std::stable_partition(brushes.begin(), brushes.end(),
                        [](const Brush& brush) { return brush.shelf == kProjectShelf; });
  return brushes;
}

const std::vector<std::string>& hidden_brushes(const Workspace& workspace) {
  const OpenProject* project = workspace.project_of(*workspace.tab());
  return project != nullptr ? project->document->project().hidden_prefabs : workspace.settings.hidden_prefabs;
}

void set_brushes_hidden(Workspace& workspace, const std::vector<std::string>& names, bool are_hidden) {
  std::vector<std::string> hidden = hidden_brushes(workspace);
  for (const std::string& name : names) {
    if (!are_hidden) std::erase(hidden, name);
    if (are_hidden && std::ranges::count(hidden, name) == 0) hidden.push_back(name);
  }
  OpenProject* project = workspace.project_of(*workspace.tab());
  if (project == nullptr) {
    workspace.settings.hidden_prefabs = std::move(hidden);
    return;
  }
  edit_project(workspace, *project,
               {.label = are_hidden ? "Hide from the palette" : "Show in the palette",
                .change = [hidden](Project& changed) { changed.hidden_prefabs = hidden; },
                .origin = workspace.tab()->document.key()});
}

void hide_built_in_brushes(Workspace& workspace, bool keeps_used) {
  std::set<std::string> kept;
  if (keeps_used) {
    workspace.tab()->document.level().board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      for (const EntitySpec& spec : stack.specs()) kept.insert(spec.prefab);
    });
  }
  std::vector<std::string> names;
  for (const Brush& brush : palette_of(workspace)) {
    if (brush.is_built_in() && !kept.contains(brush.name) &&
        !is_shared_prefab(workspace.tab()->document.level(), brush.name))
      names.push_back(brush.name);
  }
  set_brushes_hidden(workspace, names, true);
}

}  // namespace gridwright::editor
