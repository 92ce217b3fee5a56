#pragma once

#include <string>
#include <vector>

#include "app/editor/model/mechanic.hpp"
#include "app/editor/workspace/brushes.hpp"
#include "app/editor/workspace/campaign.hpp"

namespace gridwright::editor {

/// Those whose name, message, prefabs or rules have every word of the query. Matches by name come first.
std::vector<const BundledLevel*> search_mechanics(const std::string& query);

/// What adding a mechanic does to the level's goal, in a sentence.
std::string describe_goal_change(GoalChange change);

/// Adds it to the level being edited, takes its first piece as the brush, and says what happened.
void add_from_library(Workspace& workspace, const BundledLevel& mechanic);

/// Gives the pieces of each of the level's mechanics a shelf of their own.
void shelve_by_mechanic(std::vector<Brush>& brushes, const Level& level);

}  // namespace gridwright::editor
