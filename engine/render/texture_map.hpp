#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"
#include "engine/level/piece.hpp"

namespace gridwright {

inline constexpr std::string_view kTextureMapFormat = "gridwright-textures";
inline constexpr std::string_view kTextureMapName = "textures.json";
inline constexpr int kLargestTileNumber = (1 << 28) - 1;

/// A part of a sprite sheet, in pixels.
struct Region {
  Cell corner;
  Size size;

  friend bool operator==(Region, Region) = default;
};

/// A picture of an animation.
struct Frame {
  int tile = 0;  ///< Of the same sheet.
  int milliseconds = 100;

  friend bool operator==(Frame, Frame) = default;
};

/// What sets one tile of a sheet apart from the grid.
struct SheetTile {
  std::string path{};              ///< An image in place of the sheet's.
  std::optional<Region> region{};  ///< A part of that image, or of the sheet's.
  std::vector<Frame> frames{};     ///< Wherever the tile is used, these are shown in turn.

  bool operator==(const SheetTile&) const = default;
};

/// An image cut into tiles, numbered row by row from 0. Or, with no `path`, a collection of separate images.
struct Sheet {
  std::string name{};
  std::string path{};
  Size tile{16, 16};  ///< In pixels, as are the next four.
  int margin = 0;
  int spacing = 0;
  Size cell{};      ///< What one cell of the board measures. Zero means `tile`.
  Offset offset{};  ///< Shifts every tile.
  int columns = 0;  ///< Zero means as many as fit.
  std::optional<Rgba> transparent{};
  std::map<int, SheetTile> tiles{};

  Size cell_pixels() const {
    return {cell.width > 0 ? cell.width : tile.width, cell.height > 0 ? cell.height : tile.height};
  }
  bool operator==(const Sheet&) const = default;
};

/// Picks a tile by which of a cell's neighbours have the same appearance.
struct Terrain {
  /// 16 tiles by the four sides, 16 by the four corners, or 47 by both.
  enum class Kind : std::uint8_t { edges, corners, mixed };
  /// A tile, and the neighbours that it is for.
  struct Match {
    /// Where the tile shows the terrain: a bit each, clockwise from 1 for the top and 2 for the top right.
    std::uint8_t mask = 0;
    int tile = 0;
    double weight = 1;  ///< Among those with the same mask.

    bool operator==(const Match&) const = default;
  };

  Kind kind = Kind::edges;
  std::vector<Match> matches{};
  std::vector<std::string> joins{};  ///< Other appearances that count as the same.
  bool joins_outside = true;         ///< Whether what lies off the board does.

  bool operator==(const Terrain&) const = default;
};

/// A small picture that is written out in the map itself, as PuzzleScript's sprites are.
struct PixelArt {
  std::vector<Rgba> colours{};      ///< At most ten.
  std::vector<std::string> rows{};  ///< Of one length. A digit picks a colour, and "." is clear.

  bool operator==(const PixelArt&) const = default;
};

/// An image for an appearance, or for one that comes `with` certain components.
struct TextureEntry {
  std::string appearance;
  /// Component names, "component.field" for a field that is true, or "component.field=value".
  std::vector<std::string> with{};
  std::string path{};      ///< Absolute, or from the texture map's folder.
  bool is_folder = false;  ///< Of images, from which a level's seed picks one.
  std::optional<Region> region{};

  std::string sheet{};       ///< In place of `path`.
  std::vector<int> tiles{};  ///< Of the sheet. Each cell picks one at random, so repeating one makes it likelier.
  std::optional<Terrain> terrain{};  ///< In place of `tiles`.
  /// For pieces that face this way or last moved so. Its picture is never turned.
  std::optional<Offset> facing{};
  /// The pixel of the picture that stands on the middle of the cell's bottom edge. Nothing means the middle of its own.
  std::optional<Vec2> pivot{};
  std::optional<int> cell_size{};    ///< In place of the map's.
  std::optional<bool> shows_aids{};  ///< In place of the map's.
  std::optional<PixelArt> pixels{};  ///< In place of `path`.

  /// How well it suits a piece of its appearance: by `with`, then by `facing`. Higher is better.
  std::pair<int, int> score(const Piece& piece, std::optional<Offset> heading) const;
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
  std::vector<Sheet> sheets{};
  /// The name of a bundled map that draws whatever this one does not. Empty for none.
  std::string base{};
  /// The pixels across one cell in an `image`. With zero, each is a cell wide, and as high as its shape makes it.
  int cell_size = 0;
  /// Whether editing aids are drawn over this map's pictures in play and in renders too.
  bool shows_aids = false;
  /// What shows through where a cell's pictures are clear, and round the board in play.
  std::optional<Rgba> background{};

  const Sheet* find_sheet(std::string_view sheet_name) const;
  /// Among the entries for the appearance, the first with the most listed components present less those missing.
  /// Among equals, one for the way that the piece faces, or else for `heading`.
  const TextureEntry* choose(std::string_view appearance, const Piece& piece, std::optional<Offset> heading = {}) const;
  /// The entry's path on disk. Needs gridwright::engine.
  std::string full_path(const TextureEntry& entry) const;
  /// The same for any path of the map, such as a sheet's.
  std::string path_on_disk(const std::string& path) const;
  /// The path on disk of every image and folder that it names. Needs gridwright::engine.
  std::vector<std::string> files() const;
  bool operator==(const TextureMap&) const = default;
};

/// From a file's bytes. Its `folder` is left empty.
Result<TextureMap> parse_texture_map(std::string_view json);
/// The same from its document, which need not have `format` and `version`: a level's `art` has neither.
Result<TextureMap> texture_map_from_value(const Value& document);
/// With paths as they are, and without `format` and `version`.
Value texture_map_to_value(const TextureMap& map);
/// The text of its file, in the oldest version that holds it, with the comments of `earlier`.
std::string write_texture_map(const TextureMap& map, std::string_view earlier = "");
/// The same map as it has to be written in another folder. Needs gridwright::engine.
TextureMap moved_to(TextureMap map, const std::string& folder);
/// With paths that hold from any folder. Needs gridwright::engine.
TextureMap with_full_paths(TextureMap map);
/// Takes the file, or a folder with a textures.json in it. Needs gridwright::engine.
Result<TextureMap> load_texture_map(const std::string& path);
/// Paths are rewritten from the new file's folder. Needs gridwright::engine.
Result<Done> save_texture_map(const TextureMap& map, const std::string& path);

}  // namespace gridwright
