#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/level/links.hpp"
#include "engine/level/lint.hpp"

namespace gridwright {

/// The rules and built-in prefabs that levels are read against. A game copies `standard_catalog()` and adds to it.
struct Catalog {
  Ruleset rules;
  std::vector<Prefab> prefabs;  ///< Each may build on an earlier one.
  /// Each is given a level and a copy of `rules` that has the level's own components. It may add systems, objectives
  /// and actions for that level alone, and replace promises. The level may be invalid, and lacks its name, message
  /// and stored solution. Any thread may call it.
  std::vector<std::function<void(const Level&, Ruleset&)>> level_rules{};

  std::vector<Lint> lints{};
  std::vector<LinkRole> link_roles{};  ///< The first that takes a drag makes the link.
  /// The `collidable` prefabs that are items and not actors: a spike has the same components as a monster.
  std::set<std::string> fixtures{};
  /// More brushes for the palette, each after the prefab that it builds on. Files cannot name them.
  std::vector<Prefab> brushes{};
  std::map<std::string, std::string> map_characters{};  ///< By prefab, what a new map would like to write for it.
};

/// The built-in rules and prefabs.
const Catalog& standard_catalog();

/// The catalog's rules, with the level's own and whatever `level_rules` make of them. The catalog must outlive them.
std::shared_ptr<const Ruleset> rules_for(const Level& level, const Catalog& catalog);
/// @cond internal
class Resolver;
/// The same, with the level's own components and compiled rules as a Resolver has them, so that the two agree.
std::shared_ptr<const Ruleset> rules_for(const Level& level, const Resolver& resolver);
/// @endcond

}  // namespace gridwright
