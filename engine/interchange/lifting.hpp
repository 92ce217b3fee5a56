#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"

/// Finding the definitions that levels can share.
namespace gridwright {

struct Lifted {
  Definitions shared;
  std::vector<std::string> notes;  ///< Why a definition that several levels have stays in each.
};

/// The components and prefabs that two or more levels have alike, and the rules that all begin with, as far as every
/// level then plays as it did. A single level shares all that it has. The levels must be in no project.
Lifted lift_definitions(std::span<const Level> levels, const Catalog& catalog);

/// Removes the components and prefabs that are just as `shared` has them.
void drop_shared_copies(Level& level, const Definitions& shared);

/// The level in a project that has what was lifted from it, without its own copies of that.
Level lifted_into(Level level, std::shared_ptr<const Project> project, std::string link);

}  // namespace gridwright
