#pragma once

#include <string>

namespace gridwright::testing {

/// A game with some twenty prefabs, a few rules, chapters of fifty, and 10x10 levels that differ and are quick to
/// solve. The same count gives the same bytes, and a larger one starts with the same levels. Returns the path of its
/// gridwright.json.
std::string write_large_project(const std::string& folder, int levels);

}  // namespace gridwright::testing
