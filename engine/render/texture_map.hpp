#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/piece.hpp"

namespace gridwright {

inline constexpr std::string_view kTextureMapFormat = "gridwright-textures";
inline constexpr std::string_view kTextureMapName = "textures.json";

/// A part of a sprite sheet, in pixels.
struct Region {
  Cell corner;
  Size size;

  friend bool operator==(Region, Region) = default;
};

/// An image for an appearance, or for one that comes `with` certain components.
struct TextureEntry {
  std::string appearance;
  /// Component names, "component.field" for a field that is true, or "component.field=value".
  std::vector<std::string> with{};
  std::string path{};      ///< Absolute, or from the texture map's folder.
  bool is_folder = false;  ///< Of images, from which a level's seed picks one.
  std::optional<Region> region{};

  bool operator==(const TextureEntry&) const = default;
};

/// Says which image an appearance is drawn with, and how groups are coloured.
struct TextureMap {
  std::string name;
  std::string folder;  ///< Where it was loaded from.
  std::vector<TextureEntry> entries;
  /// The group rules in use, in order. Nothing means all, as registered.
  std::optional<std::vector<std::string>> group_rules;
  std::map<std::string, Rgba> group_colours;  ///< By group, in place of its stable colour.

  /// Among the entries for the appearance, the first with the most listed components present less those missing.
  const TextureEntry* choose(std::string_view appearance, const Piece& piece) const;
  /// The entry's path on disk. Needs gridwright::engine.
  std::string full_path(const TextureEntry& entry) const;
  bool operator==(const TextureMap&) const = default;
};

/// From a file's bytes. Its `folder` is left empty.
Result<TextureMap> parse_texture_map(std::string_view json);
/// Takes the file, or a folder with a textures.json in it. Needs gridwright::engine.
Result<TextureMap> load_texture_map(const std::string& path);
/// Paths are rewritten from the new file's folder. Needs gridwright::engine.
Result<Done> save_texture_map(const TextureMap& map, const std::string& path);

}  // namespace gridwright
