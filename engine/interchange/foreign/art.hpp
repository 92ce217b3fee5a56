#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "engine/interchange/foreign/notes.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::foreign {

inline constexpr std::size_t kMostImportedSheets = 1000;
inline constexpr std::size_t kMostImportedImages = 20'000;

/// Gathers the sheets and entries that the levels of one file share. These throw Refusal past a limit.
class Art {
 public:
  struct ImageFile {
    std::string path;            ///< From the map's folder.
    std::optional<Size> size{};  ///< Nothing if it cannot be read.
  };

  /// Paths will be from this file's folder.
  void place_beside(const std::string& file);
  /// The image that `file` names. One that cannot be read is noted.
  const ImageFile& image(const std::string& file, const std::string& relative, Notes& notes);

  /// Returns its name, which gets a number if it is taken.
  Symbol add(Sheet sheet);
  const Sheet& sheet(Symbol name) const { return map_.sheets[indexes_.at(name.text())]; }
  /// The sheet whose one tile is a whole image.
  Symbol sheet_of(const ImageFile& file, Size pixels, Size cell, std::optional<Rgba> transparent = {});
  /// The one tile of a sheet with no image, which is plain white.
  Tile plain_tile();
  /// The same tile, in a sheet that draws it as near to `cells` in size as whole pixels to a cell allow.
  Tile sized(Tile tile, Size pixels, Vec2 cells);
  /// A tile for any part of a sheet's image.
  Tile part_of(Symbol name, Region region);
  /// The appearance that shows a tile, unflipped.
  std::string appearance_of(Tile tile);

  const TextureMap& map() const { return map_; }

 private:
  TextureMap map_;
  std::map<std::string, ImageFile> images_;
  std::map<std::string, std::size_t> indexes_;
  std::map<std::tuple<std::string, int, int>, Symbol> rescaled_;
  std::map<std::tuple<std::string, int, int, int, int>, int> parts_;
  std::map<std::string, Symbol> whole_images_;
  Symbol plain_;
  std::set<std::string> appearances_;
};

/// In cells.
inline Vec2 offset_of(const Sheet& sheet) {
  return {1.0 * sheet.offset.x / sheet.cell_pixels().width, 1.0 * sheet.offset.y / sheet.cell_pixels().height};
}

/// The first of "name", "name 2", "name 3" and so on that is not taken.
template <class IsTaken>
std::string free_name(const std::string& name, IsTaken is_taken, std::string_view separator = " ") {
  std::string tried = name;
  for (int number = 2; is_taken(tried); ++number) tried = name + std::string(separator) + std::to_string(number);
  return tried;
}

}  // namespace gridwright::foreign
