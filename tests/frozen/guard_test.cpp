#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/digest.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

TEST(FrozenGuard, NoFileIsEditedAddedOrRemoved) {
  const std::map<std::string, std::string> frozen{
      {"0.1/export.json", "a544107ad8a43a9d"},
      {"0.1/exported-pack/01-warm-up.json", "5975eb802789229c"},
      {"0.1/exported-pack/02-bridge.json", "860aa834faea2628"},
      {"0.1/exported-pack/03-attic.json", "439d8c8fbc9aa211"},
      {"0.1/exported-pack/atlas/atlas.png", "82b8353995a8eb42"},
      {"0.1/exported-pack/atlas/textures.json", "ba32519cdee335a6"},
      {"0.1/exported-pack/pack.json", "6287a1be7a2c88e5"},
      {"0.1/level.json", "a4f10c22a7bb9b8e"},
      {"0.1/level.tmj", "766dc5808759e73c"},
      {"0.1/map.tmj", "0ea9579b549ce9d2"},
      {"0.1/mapped.json", "1f2e2b6cc6b410e3"},
      {"0.1/mapping.json", "432f8db8da3b58dc"},
      {"0.1/pack/attic.sok", "dcfc0a84ec5256c0"},
      {"0.1/pack/bridge.json", "683fefc19d86be89"},
      {"0.1/pack/pack.json", "d7a458072c354f61"},
      {"0.1/pack/warm-up.json", "dc082a4c496fe8b8"},
      {"0.1/play.json", "dcb248817c0c8bcf"},
      {"0.1/program/main.cpp", "728e642093b2f57b"},
      {"0.1/program/output.txt", "7e43f4d191d9a743"},
      {"0.1/settings.json", "ee6f0aa1e4f1e797"},
      {"0.1/textures/floors/a.png", "3036a44d4000d5ac"},
      {"0.1/textures/floors/b.png", "73d75ea4824965f7"},
      {"0.1/textures/sheet.png", "9034c945ae8a41e0"},
      {"0.1/textures/textures.json", "22320d4842771beb"},
      {"0.1/textures/wall.png", "7282d8236707120b"},
      {"0.1/transcript.json", "10c2a571a6e65b7e"},
      {"0.1/unsaved.json", "0c85d6245896f2c8"},
      {"0.2/browser-storage.json", "877951739c9c3cd4"},
      {"0.2/export.atlas.png", "13961134f5012f7d"},
      {"0.2/export.json", "93ba3c06e08decd7"},
      {"0.2/exported-game/01-level-1.json", "271e869e152d6d48"},
      {"0.2/exported-game/02-level-2.json", "daadfc6dd18bdd01"},
      {"0.2/exported-game/atlas/atlas.png", "fe2dbcaa5bd67ca7"},
      {"0.2/exported-game/atlas/textures.json", "0a88c8877d984021"},
      {"0.2/exported-game/pack.json", "fd7d5fe6a03039c5"},
      {"0.2/exported-pack/01-merge.atlas.png", "d28638c03abe5a0c"},
      {"0.2/exported-pack/01-merge.json", "c1ceb2a464047624"},
      {"0.2/exported-pack/02-yard.json", "b8f877bc9a93a864"},
      {"0.2/exported-pack/03-haul.json", "b274e5d3e575ea7a"},
      {"0.2/exported-pack/atlas/atlas.png", "9289301952272c60"},
      {"0.2/exported-pack/atlas/textures.json", "e07f838e663f355a"},
      {"0.2/exported-pack/pack.json", "bc8350fbc9d501ec"},
      {"0.2/objectives/lost-box.json", "0e9bf1ea4a99efcc"},
      {"0.2/objectives/lost-item.json", "d1186a47af8a6e76"},
      {"0.2/objectives/lost-twin.json", "9bffc2eaaec51a74"},
      {"0.2/picture.png", "cd4ec4949b0c7015"},
      {"0.2/play.json", "8872049ed5eb7387"},
      {"0.2/pond.txt", "a58480c96e24b0ec"},
      {"0.2/programs/Main.cs", "d93f982e51293f16"},
      {"0.2/programs/bindings.txt", "e016d3d13c9e745e"},
      {"0.2/programs/c.txt", "8aa387fc7c80abbc"},
      {"0.2/programs/cpp.txt", "821026309e9135d5"},
      {"0.2/programs/gridwright.h", "547e26954ca4a451"},
      {"0.2/programs/main.c", "febbe1343a601c95"},
      {"0.2/programs/main.cpp", "10f6ecc44ad42ae9"},
      {"0.2/programs/main.lua", "a2864583306bea86"},
      {"0.2/programs/main.mjs", "5232d2bafa9d0aab"},
      {"0.2/programs/main.py", "5ccd6a3beca80089"},
      {"0.2/project/art/hero.png", "f07f985a8e72b118"},
      {"0.2/project/art/land.png", "a7e2adab9ee048af"},
      {"0.2/project/art/plants.png", "e012487bfaf0b08b"},
      {"0.2/project/art/sign.png", "ca601688b388369b"},
      {"0.2/project/art/textures.json", "15fe991a0a6f319d"},
      {"0.2/project/gridwright.json", "f06b1edd32d3acce"},
      {"0.2/project/levels/haul.json", "98638e2861fe49b6"},
      {"0.2/project/levels/merge.json", "ccac51fa09419c3a"},
      {"0.2/project/levels/yard.json", "fcb2212ff2be9dc6"},
      {"0.2/project/rules.txt", "4a041d8013c54e88"},
      {"0.2/puzzlescript-project/art/textures.json", "83a683fbdd5797a3"},
      {"0.2/puzzlescript-project/gridwright.json", "c253d33b09a268a8"},
      {"0.2/puzzlescript-project/levels/01-level-1.json", "a354e42ad94fd78f"},
      {"0.2/puzzlescript-project/levels/02-level-2.json", "d792f2391e42ce49"},
      {"0.2/puzzlescript-project/rules.txt", "9f717c7757e8787c"},
      {"0.2/quarry.playtest.json", "c8ca7dcf6f60419a"},
      {"0.2/save.json", "e9db953f2f9aefd5"},
      {"0.2/settings.json", "8b683768d4d03798"},
      {"0.2/tiled/level.art-1.png", "7f53735625f54dc3"},
      {"0.2/tiled/level.art-2.png", "eff5fd3fb1c0180b"},
      {"0.2/tiled/level.art-3.png", "71a348d0dee59704"},
      {"0.2/tiled/level.art-4.png", "95661d733bf03f38"},
      {"0.2/tiled/level.tiles-2.png", "b2e6ed1fddc4e903"},
      {"0.2/tiled/level.tiles-3.png", "c53553ca3c22cf36"},
      {"0.2/tiled/level.tiles-4.png", "eff5fd3fb1c0180b"},
      {"0.2/tiled/level.tiles-5.png", "65958b31427aa680"},
      {"0.2/tiled/level.tiles.png", "5562b033636bc35d"},
      {"0.2/tiled/level.tmj", "c907b13f38b62192"},
      {"0.2/transcript.json", "d1cf3095a75fb8ef"},
      {"0.2/unsaved/interrupted-save", "5bc82542c31c7c9e"},
      {"0.2/unsaved/level.json", "615da34885949224"},
      {"0.2/unsaved/project.json", "91cd2d62e66ed9f8"},
  };
  std::map<std::string, std::string> found;
  const std::filesystem::path root = source_path("tests/frozen");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file() && entry.path().parent_path() != root)
      found[entry.path().lexically_relative(root)] = digest_of(must(read_file(entry.path())));
  }
  EXPECT_THAT(found, ::testing::ContainerEq(frozen)) << "see tests/frozen/README.md";
}

int count_public_includes(const std::string& file) {
  const std::string list = must(read_file(source_path("cmake/public_headers.cmake")));
  const std::string program = must(read_file(source_path("tests/frozen/" + file)));
  int headers = 0;
  for (const std::string_view line : split(program, '\n')) {
    if (!line.starts_with("#include \"")) continue;
    EXPECT_THAT(list, ::testing::HasSubstr("  " + std::string(split(line, '"').at(1))));
    ++headers;
  }
  return headers;
}

TEST(FrozenGuard, TheProgramsIncludePublicHeadersOnly) {
  EXPECT_EQ(count_public_includes("0.1/program/main.cpp"), 28);
  EXPECT_EQ(count_public_includes("0.2/programs/main.cpp"), 50);
}

}  // namespace
}  // namespace gridwright::testing
