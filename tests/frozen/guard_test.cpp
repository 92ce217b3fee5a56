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
  };
  std::map<std::string, std::string> found;
  const std::filesystem::path root = source_path("tests/frozen");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file() && entry.path().parent_path() != root)
      found[entry.path().lexically_relative(root)] = digest_of(must(read_file(entry.path())));
  }
  EXPECT_THAT(found, ::testing::ContainerEq(frozen)) << "see tests/frozen/README.md";
}

TEST(FrozenGuard, TheProgramIncludesPublicHeadersOnly) {
  const std::string list = must(read_file(source_path("cmake/public_headers.cmake")));
  const std::string program = must(read_file(source_path("tests/frozen/0.1/program/main.cpp")));
  int headers = 0;
  for (const std::string_view line : split(program, '\n')) {
    if (!line.starts_with("#include \"")) continue;
    EXPECT_THAT(list, ::testing::HasSubstr("  " + std::string(split(line, '"').at(1))));
    ++headers;
  }
  EXPECT_EQ(headers, 28);
}

}  // namespace
}  // namespace gridwright::testing
