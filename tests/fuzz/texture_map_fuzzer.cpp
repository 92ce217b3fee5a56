#include "engine/level/resolver.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Draws some pieces and tiles with the map, and saves it again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const bool has_sheet =
      static_cast<bool>(save_png(Image({8, 8}, {200, 40, 40, 255}), scratch_file("a.png", "")));
  static const Resolver resolver{Level{}, standard_catalog()};
  require(has_sheet, "the sprite sheet is written");
  const std::string path = scratch_file("textures.json", as_text(data, size));
  const Result<TextureMap> map = load_texture_map(path);
  if (!map) return 0;
  Painter painter(*map);
  const std::vector pieces{*resolver.prefab("floor"), *resolver.prefab("wall"), *resolver.prefab("door")};
  const auto has = [](Cell cell, Symbol /*appearance*/) { return cell.x != cell.y; };
  const auto heading = [](std::size_t /*piece*/) { return kLeft; };
  std::vector<DecorationLayer> layers(1);
  for (int i = 0; i < 4 && !map->sheets.empty(); ++i)
    layers[0].tiles.set({i, 1}, {Symbol(map->sheets.front().name), i, static_cast<std::uint8_t>(2 * i)});
  render_board({3, 2}, 4,
               [&](Cell cell) {
                 return painter.draw_cell(pieces, 1, {cell, {3, 2}, has, heading, 0.25});
               },
               {{}, &painter, layers, 0.25});
  const Result<TextureMap> inlined = texture_map_from_value(texture_map_to_value(*map));
  require(inlined && inlined->entries == map->entries && inlined->sheets == map->sheets,
          "a texture map is written whole: " + inlined.error().text());
  require(static_cast<bool>(save_texture_map(*map, path)), "a texture map can be saved");
  const Result<TextureMap> again = load_texture_map(path);
  require(again && again->entries.size() == map->entries.size() && again->group_rules == map->group_rules &&
              again->group_colours == map->group_colours,
          "a saved texture map is read back: " + again.error().text());
  return 0;
}
