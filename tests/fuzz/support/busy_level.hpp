#pragma once

#include "engine/formats/level_json.hpp"

namespace gridwright::testing {

/// A small level in which any action sets something off, with a field of every type.
inline const Level& busy_level() {
  static const Level level = *parse_level(R"({
  "format": "gridwright-level", "version": 1, "name": "Busy", "width": 6, "height": 4, "objective": "exit",
  "stars": {"three": 5, "two": 9},
  "components": {"sign": {"fields": [
    {"name": "count", "type": "int"}, {"name": "weight", "type": "float"}, {"name": "on", "type": "bool"},
    {"name": "says what", "type": "string", "default": "=1, \"a\""}, {"name": "side", "type": "enum", "choices": ["a", "b"]},
    {"name": "of", "type": "entity"}, {"name": "offset", "type": "vector"}, {"name": "path", "type": "vectors"},
    {"name": "tint", "type": "colour"}, {"name": "box", "type": "rectangle"}, {"name": "extra", "type": "json"}]}},
  "legend": {".": ["floor"], "#": ["wall"], "E": ["floor", "exit"], "^": ["floor", "spike"], "~": ["floor", "ice"]},
  "map": ["....~E", "......", ".^....", "#....."],
  "entities": [
    {"id": "hero", "at": [1, 0], "prefab": "agent", "components": {"sign": {"of": "crate", "extra": {"a": [1]}}}},
    {"at": [1, 0], "prefab": "key"}, {"at": [1, 0], "prefab": "shield"}, {"at": [2, 0], "prefab": "door"},
    {"at": [0, 0], "prefab": "trigger", "components": {"trigger": {"message": "Hi", "spawn": "coin"}}},
    {"id": "crate", "at": [1, 1], "prefab": "box", "components": {"sign": {"count": 3}}},
    {"at": [1, 2], "prefab": "plate"}, {"at": [3, 1], "prefab": "gate"}, {"at": [2, 2], "prefab": "bomb"},
    {"id": "in", "at": [0, 1], "prefab": "portal", "components": {"portal": {"pair": "out"}}},
    {"id": "out", "at": [4, 1], "prefab": "portal"}, {"at": [1, 3], "prefab": "turret"},
    {"id": "guard", "at": [5, 2], "prefab": "guard"}, {"at": [3, 2], "prefab": "conveyor"}]})");
  return level;
}

}  // namespace gridwright::testing
