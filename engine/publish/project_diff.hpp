#pragma once

#include "engine/level/project.hpp"
#include "engine/publish/level_diff.hpp"

namespace gridwright {

/// Of the shared components, prefabs and rules.
std::vector<LevelChange> diff_definitions(const Definitions& before, const Definitions& after);
/// Those, and the name, the chapters, the texture map and the bytes of its images. Not the levels or their order.
std::vector<LevelChange> diff_projects(const Project& before, const Project& after);

struct OwnChanges {
  std::vector<LevelChange> changes;  ///< Without what follows from a change to the project.
  bool is_affected = false;          ///< With no change of its own, it may play differently all the same.
};

/// For two versions of a level, of which either or both may be in a project.
OwnChanges diff_in_projects(const Level& before, const Level& after, const Catalog& catalog);

}  // namespace gridwright
