#pragma once

#include <algorithm>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/publish/shipping_form.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// A trigger spawns a prefab that builds on another, whose own trigger spawns a third. Its minimum is 3.
inline constexpr std::string_view kNested = R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 2,
  "objective": "exit",
  "components": {"loot": {"fields": [{"name": "worth", "type": "float", "default": 0.1}, {"name": "of", "type": "entity"}]}},
  "prefabs": {"spike": {"prefab": "spike", "components": {"damage": {"amount": 1}, "loot": {"of": "hero"}}},
              "base": {"prefab": "trigger", "components": {"trigger": {"spawn": "spike", "spawn_offset": [1, 0]}}},
              "trap": {"prefab": "base"}, "unused": {"prefab": "wall"}},
  "legend": {".": ["floor"]}, "map": ["....", "...."],
  "entities": [
    {"id": "hero", "at": [0, 0], "prefab": "agent", "components": {"inventory": {"items": [{"prefab": "key"}]}}},
    {"at": [1, 0], "prefab": "trigger", "components": {"trigger": {"spawn": "trap", "spawn_offset": [1, 0]}, "loot": {}}},
    {"at": [3, 0], "prefab": "exit"}]})";

/// Its own component hides the built-in one that the prefab `ice` still has.
inline constexpr std::string_view kHiding = R"({"format": "gridwright-level", "version": 1, "width": 4, "height": 1,
  "objective": "exit", "components": {"ice": {"fields": [{"name": "thick", "type": "bool"}]}},
  "entities": [{"at": [0, 0], "prefab": "agent", "components": {"ice": {"thick": true}}}, {"at": [1, 0], "prefab": "ice"},
               {"at": [3, 0], "prefab": "exit"}]})";

inline std::vector<std::string> bundled_paths() {
  std::vector<std::string> paths;
  for (const char* folder : {"levels", "levels/pieces", "levels/templates"})
    std::ranges::copy(must(list_pack(source_path(folder))), std::back_inserter(paths));
  return paths;
}

inline Level shipped(const Level& level) {
  return must(parse_level(must(write_shipping_form(level, standard_catalog()))));
}

}  // namespace gridwright::testing
