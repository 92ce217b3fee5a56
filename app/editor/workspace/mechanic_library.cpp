#include "app/editor/workspace/mechanic_library.hpp"

#include <algorithm>

#include "app/editor/model/tags.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

bool is_piece_of(const Level& mechanic, const std::string& prefab) {
  return mechanic.find_prefab(has_tag(prefab) ? prefab.substr(0, prefab.rfind('_')) : prefab) != nullptr;
}

}  // namespace

std::vector<const BundledLevel*> search_mechanics(const std::string& query) {
  const auto has_every_word = [&](const std::string& words) {
    return std::ranges::all_of(split(query, ' '),
                               [&](std::string_view word) { return contains_ignoring_case(words, word); });
  };
  std::vector<const BundledLevel*> found;
  for (const BundledLevel& mechanic : ready_mechanics()) {
    std::string words = mechanic.level.name + " " + mechanic.level.message + " " + join(mechanic.level.rules, " ");
    for (const Prefab& prefab : mechanic.level.prefabs) words += " " + prefab.name;
    if (has_every_word(words)) found.push_back(&mechanic);
  }
  std::stable_partition(found.begin(), found.end(),
                        [&](const BundledLevel* mechanic) { return has_every_word(mechanic->level.name); });
  return found;
}

std::string describe_goal_change(GoalChange change) {
  if (change == GoalChange::none) return "The level's goal stays as it is.";
  return change == GoalChange::extended
             ? "The level's goal stays, and this mechanic's win line must hold too."
             : "This mechanic's win line is the level's only goal, so any move wins until you paint its pieces.";
}

void add_from_library(Workspace& workspace, const BundledLevel& mechanic) {
  if (!workspace.is_editing()) return;
  const Result<AddedMechanic> added = add_mechanic(workspace.tab()->document, mechanic.level);
  if (!added) return workspace.complain("Cannot add " + mechanic.level.name, added.error());
  std::string news = "Added " + mechanic.level.name + ". Its pieces are at the top of the palette.";
  if (added->goal != GoalChange::none) news += " " + describe_goal_change(added->goal);
  workspace.notify(news);
  for (const auto& [name, instead] : added->renamed)
    workspace.notify("This level has its own " + name + ", so the mechanic's is called " + instead + ".");
  if (added->prefabs.empty()) return;
  workspace.toolbox.choose_brush(EntitySpec::of(added->prefabs.front()));
  workspace.panel_to_show = "Palette";
}

void shelve_by_mechanic(std::vector<Brush>& brushes, const Level& level) {
  if (level.rules.empty()) return;
  for (const BundledLevel& mechanic : ready_mechanics()) {
    if (!has_mechanic(level, mechanic.level)) continue;
    for (Brush& brush : brushes) {
      if (!brush.is_built_in() && is_piece_of(mechanic.level, brush.name))
        brush.shelf = {kGamePage, mechanic.level.name, kMechanicShelfPlace};
    }
  }
}

}  // namespace gridwright::editor
