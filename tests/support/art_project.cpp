#include "tests/support/art_project.hpp"

#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// Each tile has a hue of its own, shaded so that a flip shows, and from `first_holed` on a clear corner.
Image numbered_tiles(Size grid, Size tile, int first_holed) {
  Image image({grid.width * tile.width, grid.height * tile.height});
  for (unsigned i = 0; i < image.pixels.size(); ++i) {
    const auto [x, y] = image.size.cell(i);
    const int number = y / tile.height * grid.width + x / tile.width;
    const Cell within{x % tile.width, y % tile.height};
    if (number >= first_holed && within.x + within.y < 4) continue;
    image.pixels[i] =
        from_hsv((number * 47 + tile.height * 11) % 360, 0.3 + 0.05 * (within.x % 8), 1 - 0.03 * within.y);
  }
  return image;
}

constexpr const char* kArtProjectMap = R"({"format": "gridwright-textures", "version": 2, "base": "workshop",
  "cell_size": 8,
  "sheets": [{"name": "ground", "image": "ground.png", "tile_size": 8, "columns": 4,
              "tiles": {"20": {"frames": [20, 21]}}},
             {"name": "tall", "image": "tall.png", "tile_size": [8, 12], "cell_size": 8}],
  "entries": [
    {"appearance": "wall", "sheet": "ground", "terrain": {"layout": "edges_4x4", "first": 0}},
    {"appearance": "grass", "sheet": "ground", "tiles": [16, 16, 17]},
    {"appearance": "human", "facing": "down", "sheet": "tall", "tile": 0},
    {"appearance": "human", "facing": "right", "sheet": "tall", "tile": 1},
    {"appearance": "exit", "sheet": "ground", "tile": 20},
    {"appearance": "statue", "image": "statue.png", "pivot": [4, 18]},
    {"appearance": "unused", "sheet": "ground", "tile": 31}]})";

constexpr const char* kArtProjectYard = R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json",
  "name": "Yard", "width": 6, "height": 4,
  "legend": {".": ["grass"], ",": ["floor"], "#": ["grass", "wall"], "@": ["grass", "agent"], "E": ["grass", "exit"],
             "S": ["grass", "statue"]},
  "map": ["@..S.E", "......", ".###.,", ".#...,"],
  "decoration": [
    {"name": "Sky", "place": "under", "repeat_x": true, "repeat_y": true, "sheets": ["ground"], "rows": ["25"]},
    {"name": "Plants", "opacity": 0.5, "sheets": ["ground"], "rows": ["24", "24x 24y 24d 20"]},
    {"name": "Pebbles", "step": [0.5, 0.5], "sheets": ["ground"], "rows": ["", "", "", "", "", "", "", ". . . . . 26xd . 26y"]},
    {"name": "Trees", "place": "over", "sheets": ["tall"], "rows": ["", "", "", ". . . . 2"]}]})";

constexpr const char* kArtProjectPond = R"({"format": "gridwright-level", "version": 2, "project": "gridwright.json",
  "name": "Pond", "width": 3, "height": 2, "seed": 2,
  "legend": {".": ["floor"], "@": ["grass", "agent"], "E": ["grass", "exit"]},
  "map": ["...", "@.E"],
  "art": {"sheets": [{"name": "water", "image": "art/water.png", "tile_size": 8}],
          "entries": [{"appearance": "exit", "sheet": "water", "tile": 1}]},
  "decoration": [{"sheets": ["water", "ground"], "rows": ["0 0 1:27"]}]})";

}  // namespace

std::string write_art_project(const std::string& folder) {
  must(make_folder(folder + "/art"));
  must(save_png(numbered_tiles({4, 8}, {8, 8}, 20), folder + "/art/ground.png"));
  must(save_png(numbered_tiles({3, 1}, {8, 12}, 0), folder + "/art/tall.png"));
  must(save_png(numbered_tiles({1, 1}, {10, 20}, 0), folder + "/art/statue.png"));
  must(save_png(numbered_tiles({2, 1}, {8, 8}, 0), folder + "/art/water.png"));
  must(write_file(folder + "/art/textures.json", kArtProjectMap));
  must(write_file(folder + "/yard.json", kArtProjectYard));
  must(write_file(folder + "/pond.json", kArtProjectPond));
  must(write_file(folder + "/gridwright.json", R"({"format": "gridwright-project", "version": 1, "name": "Garden",
    "prefabs": {"grass": {"prefab": "floor", "components": {"appearance": {"name": "grass"}}},
                "statue": {"components": {"appearance": {"name": "statue"}}}},
    "textures": "art/textures.json", "levels": ["yard.json", "pond.json"],
    "chapters": [{"name": "Dry", "from": "yard.json"}, {"name": "Wet", "from": "pond.json"}]})"));
  return folder;
}

}  // namespace gridwright::testing
