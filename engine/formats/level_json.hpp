#pragma once

#include <string>
#include <string_view>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

inline constexpr std::string_view kLevelFormat = "gridwright-level";
/// The newest that is read. A level is written in the oldest version that has all its keys.
inline constexpr int kLevelVersion = 2;

/// Reads a level's shape and settings. Its entities are taken as they are written, for `validate` to judge.
/// The catalog says which actions its `solution` may name.
Result<Level> level_from_value(const Value& document, const Catalog& catalog = standard_catalog());
/// The same from JSON text.
Result<Level> parse_level(std::string_view json, const Catalog& catalog = standard_catalog());
/// The same from a JSON file, which errors then name. Needs gridwright::engine.
Result<Level> load_level(const std::string& path, const Catalog& catalog = standard_catalog());

/// The JSON document that `write_level` lays out.
Value level_to_value(const Level& level, const Catalog& catalog = standard_catalog());
/// The same level always gives the same bytes, with a line for each map row and each entity.
std::string write_level(const Level& level, const Catalog& catalog = standard_catalog());
/// Reads its own output back, and replaces the file only if that gives the same level. Returns the bytes written.
/// Needs gridwright::engine.
Result<std::string> save_level(const Level& level, const std::string& path,
                               const Catalog& catalog = standard_catalog());

}  // namespace gridwright
