#include "engine/interchange/foreign/art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/interchange/foreign/foreign_map.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::foreign {
namespace {

fs::path full_path_of(const std::string& path) {
  std::error_code error;
  return fs::absolute(path.empty() ? "map" : path, error).lexically_normal();
}

/// A map that was made on Windows may spell any part of a path in another case.
fs::path as_on_disk(const fs::path& path) {
  if (std::error_code error; fs::exists(path, error)) return path;
  fs::path found = path.root_path();
  for (const fs::path& part : path.relative_path()) found = file_named(found, part.string());
  return found;
}

}  // namespace

void Art::place_beside(const std::string& file) { map_.folder = full_path_of(file).parent_path(); }

const Art::ImageFile& Art::image(const std::string& file, const std::string& relative, Notes& notes) {
  constexpr std::size_t kLongestPath = 4096;
  const fs::path named = full_path_of(path_from(file, relative.substr(0, kLongestPath)));
  const auto [known, is_new] = images_.try_emplace(named);
  if (!is_new) return known->second;
  if (images_.size() > kMostImportedImages)
    throw Refusal(fmt::format("it names more than {} images", kMostImportedImages));
  const fs::path path = as_on_disk(named);
  known->second.path = path.lexically_proximate(map_.folder);
  if (const Result<Size> size = image_size(path)) {
    known->second.size = *size;
  } else {
    notes.add("placeholders stand in for images that cannot be read",
              fmt::format("{} ({})", known->second.path, size.error().message));
  }
  return known->second;
}

Symbol Art::add(Sheet sheet) {
  if (map_.sheets.size() == kMostImportedSheets)
    throw Refusal(fmt::format("it has more than {} tilesets and image layers", kMostImportedSheets));
  sheet.name = free_name(sheet.name.empty() ? "tiles" : sheet.name,
                         [&](const std::string& name) { return indexes_.contains(name); });
  if (sheet.cell == sheet.tile && !sheet.path.empty()) sheet.cell = {};
  indexes_[sheet.name] = map_.sheets.size();
  map_.sheets.push_back(std::move(sheet));
  return Symbol(map_.sheets.back().name);
}

Symbol Art::sheet_of(const ImageFile& file, Size pixels, Size cell, std::optional<Rgba> transparent) {
  Symbol& name = whole_images_[file.path + (transparent ? colour_text(*transparent) : "")];
  if (name.empty())
    name = add({.name = fs::path(file.path).stem(),
                .path = file.path,
                .tile = pixels,
                .cell = cell,
                .columns = 1,
                .transparent = transparent});
  return name;
}

Tile Art::plain_tile() {
  if (plain_.empty()) plain_ = add({.name = "plain", .tile = {1, 1}});
  return {plain_};
}

Tile Art::sized(Tile tile, Size pixels, Vec2 cells) {
  const auto side = [](int length, double across) {
    return static_cast<int>(std::clamp<double>(std::round(length / std::max(across, 1e-9)), 1, kLargestImageSide));
  };
  const Size cell{side(pixels.width, cells.x), side(pixels.height, cells.y)};
  const std::size_t source = indexes_.at(tile.sheet.text());
  if (map_.sheets[source].cell_pixels() == cell) return tile;
  Symbol& name = rescaled_[{tile.sheet.text(), cell.width, cell.height}];
  if (name.empty()) {
    auto tiles = std::exchange(map_.sheets[source].tiles, {});
    Sheet copy = map_.sheets[source];
    map_.sheets[source].tiles = std::move(tiles);
    copy.name = fmt::format("{} at {}x{}", copy.name, cell.width, cell.height);
    copy.cell = cell;
    name = add(std::move(copy));
  }
  // It takes only the tiles that are asked of it, and their frames.
  const std::map<int, SheetTile>& from = map_.sheets[source].tiles;
  std::map<int, SheetTile>& to = map_.sheets[indexes_.at(name.text())].tiles;
  if (const auto own = from.find(tile.number); own != from.end() && !to.contains(tile.number)) {
    to.insert(*own);
    for (const Frame& frame : own->second.frames) {
      if (const auto shown = from.find(frame.tile); shown != from.end()) to.insert(*shown);
    }
  }
  tile.sheet = name;
  return tile;
}

Tile Art::part_of(Symbol name, Region region) {
  Sheet& sheet = map_.sheets[indexes_.at(name.text())];
  const auto [corner, size] = region;
  const Size pitch{sheet.tile.width + sheet.spacing, sheet.tile.height + sheet.spacing};
  const Cell inner{corner.x - sheet.margin, corner.y - sheet.margin};
  if (size == sheet.tile && std::min(inner.x, inner.y) >= 0 && inner.x % pitch.width == 0 &&
      inner.y % pitch.height == 0 && inner.x / pitch.width < sheet.columns)
    return {name, inner.y / pitch.height * sheet.columns + inner.x / pitch.width};
  // Other parts go to a collection, so that they take no number from the grid.
  Symbol& parts = rescaled_[{name.text(), 0, 0}];
  const std::string path = sheet.path;
  if (parts.empty()) parts = add({.name = name.text() + " parts", .tile = sheet.tile, .cell = sheet.cell_pixels()});
  std::map<int, SheetTile>& tiles = map_.sheets[indexes_.at(parts.text())].tiles;
  const auto [known, is_new] =
      parts_.try_emplace({name.text(), corner.x, corner.y, size.width, size.height}, static_cast<int>(tiles.size()));
  if (is_new) tiles[known->second] = {path, region};
  return {parts, known->second};
}

std::string Art::appearance_of(Tile tile) {
  std::string name = fmt::format("{}:{}", tile.sheet.text(), tile.number);
  if (appearances_.insert(name).second)
    map_.entries.push_back({.appearance = name, .sheet = tile.sheet.text(), .tiles = {tile.number}});
  return name;
}

}  // namespace gridwright::foreign
