#include <filesystem>

#include "engine/interchange/tileset_files.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright::testing;

/// Each of the three may be XML or JSON.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string map = scratch_files(as_text(data, size), {"map", "tileset", "template"});
  exercise_file(map);
  if (const auto tileset = gridwright::load_tileset(std::filesystem::path(map).replace_filename("tileset"))) {
    const auto again = gridwright::parse_texture_map(gridwright::write_texture_map(*tileset));
    require(static_cast<bool>(again), "a tileset's texture map can be read: " + again.error().text());
  }
  return 0;
}
