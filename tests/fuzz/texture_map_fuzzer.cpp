#include "engine/level/resolver.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/render/painter.hpp"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Draws two pieces with the map, and saves it again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const bool has_sheet =
      static_cast<bool>(save_png(Image({8, 8}, {200, 40, 40, 255}), scratch_file("a.png", "")));
  static const Resolver resolver{Level{}, standard_catalog()};
  require(has_sheet, "the sprite sheet is written");
  const std::string path = scratch_file("textures.json", as_text(data, size));
  const Result<TextureMap> map = load_texture_map(path);
  if (!map) return 0;
  Painter(*map).draw_cell(std::vector{*resolver.prefab("floor"), *resolver.prefab("door")}, 1);
  require(static_cast<bool>(save_texture_map(*map, path)), "a texture map can be saved");
  const Result<TextureMap> again = load_texture_map(path);
  require(again && again->entries.size() == map->entries.size() && again->group_rules == map->group_rules &&
              again->group_colours == map->group_colours,
          "a saved texture map is read back: " + again.error().text());
  return 0;
}
