#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/render/sprite_bank.hpp"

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

/// The pixels across a cell in most of a game's own art. Zero for a map that has only bundled pictures.
int usual_cell_pixels(const TextureMap& map, SpriteBank& bank);
/// Whether it is like those: a cell in size, and drawn with editing aids.
bool is_like_bundled(const TextureMap& map, const TextureEntry& entry);

}  // namespace gridwright
