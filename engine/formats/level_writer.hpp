#pragma once

#include <string>
#include <string_view>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// As `write_level`, but reads the text back, and refuses a level that would not come back the same.
/// It carries over the comments of `commented`, an earlier text of the level.
Result<std::string> write_checked(const Level& level, const Catalog& catalog, std::string_view commented = "",
                                  int least_version = 1);

/// For `with_comments`: a map's row is known by its number, and an entity by its id or else by its cell and prefab.
std::string level_element_key(std::string_view section, std::size_t index, const Value& element);

}  // namespace gridwright
