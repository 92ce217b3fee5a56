#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"

namespace gridwright {

/// What levels can ask of a texture map.
struct ArtInUse {
  std::set<std::string> appearances{};
  std::map<std::string, std::set<int>> tiles{};  ///< Of their decoration, by sheet.
  std::vector<std::uint32_t> seeds{};            ///< Each once. They pick from folders.

  void add(const ArtInUse& other);
};

/// The pieces that are placed or held, those that play can bring about, and the tiles that are painted.
ArtInUse art_in_use(const Level& level, const Catalog& catalog);

}  // namespace gridwright
