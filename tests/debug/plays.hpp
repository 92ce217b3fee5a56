#pragma once

#include <gmock/gmock.h>

#include "engine/debug/why.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {

/// One row of cells, each with a floor: `@` is "hero", `#` a wall, `$` a box, `E` an exit, `k` a key, `D` a door,
/// `c` a coin, `*` a core, `^` a spike, `~` a poison cloud, and `1` and `2` a pair of portals.
Level corridor(std::string_view cells);

/// The same, with rules of its own.
Level ruled_corridor(std::string_view cells, std::vector<std::string> rules);

/// With the cursor after the actions.
Timeline played(const Level& level, std::string_view actions = "", const Catalog& catalog = standard_catalog());

/// Their texts, with "; " between.
std::string text_of(const Reasons& reasons);

/// Every row of every entity, as an object from "ENTITY COMPONENT" to its fields.
Value snapshot(const State& state);

Cell hero_cell(const Timeline& timeline);
Probe hero_probe(const Timeline& timeline, std::string component, std::string field = "");

}  // namespace gridwright::testing
