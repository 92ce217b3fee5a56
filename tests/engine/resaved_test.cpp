#include "tests/support/resaved.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <regex>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

std::string seed_text(const std::string& name) { return must(read_file(source_path("tests/fuzz/seeds/" + name))); }

/// The files that a fuzzer's seed holds.
std::vector<std::string> seed_parts(const std::string& name) {
  const std::string text = seed_text(name);
  const std::regex cut("====\n");
  return {std::sregex_token_iterator(text.begin(), text.end(), cut, -1), {}};
}

std::string levels_as_text(const std::vector<Level>& levels) {
  std::string text;
  for (const Level& level : levels) text += write_level(level);
  return text;
}

/// Through the folder, so that the file's name counts too.
std::string levels_in(const TemporaryFolder& folder) {
  return levels_as_text(must(load_levels(must(list_pack(folder.path())).at(0), {}, standard_catalog())).levels);
}

/// Saves the first file in every form, with the others, which it names, in the same form under their own names.
void expect_every_form_alike(const std::vector<std::string>& names, const std::vector<std::string>& texts,
                             const std::function<std::string(const TemporaryFolder&, const std::string&)>& read,
                             BlankLines blank_lines = BlankLines::everywhere) {
  const TemporaryFolder plain;
  for (std::size_t i = 0; i < names.size(); ++i) plain.write(names[i], texts[i]);
  const std::string expected = read(plain, plain / names[0]);
  const std::vector<Resaved> forms = resaved(names[0], texts[0], blank_lines);
  for (std::size_t form = 0; form < forms.size(); ++form) {
    SCOPED_TRACE(names[0] + ": " + forms[form].how);
    const TemporaryFolder folder;
    for (std::size_t i = 1; i < names.size(); ++i) folder.write(names[i], resaved(names[i], texts[i])[form].bytes);
    EXPECT_EQ(read(folder, write_resaved(folder, forms[form])), expected);
  }
}

TEST(ResavedFiles, EveryFormatOfLevelsReadsAlike) {
  const auto read = [](const TemporaryFolder& folder, const std::string& /*path*/) { return levels_in(folder); };
  expect_every_form_alike({"a.json"}, seed_parts("level/definitions.json"), read);
  expect_every_form_alike({"a.sok"}, seed_parts("sokoban/collection.sok"), read, BlankLines::where_blank);
  expect_every_form_alike({"a.slc"}, seed_parts("slc/collection.slc"), read);
  expect_every_form_alike({"a.tmx"}, seed_parts("tiled/encodings.tmx"), read);
  expect_every_form_alike({"a.tmx", "tileset", "template"}, seed_parts("tiled/objects.tmx"), read);
  expect_every_form_alike({"a.tmj", "tileset", "template"}, seed_parts("tiled/map.tmj"), read);
  expect_every_form_alike({"a.ldtk", "level.ldtkl"}, seed_parts("ldtk/world.ldtk"), read);
}

TEST(ResavedFiles, PacksMappingsAndTextureMapsReadAlike) {
  expect_every_form_alike(
      {"pack.json", "a.json", "b.json"}, seed_parts("pack/exported"),
      [](const TemporaryFolder& /*folder*/, const std::string& path) { return levels_as_text(must(load_pack(path))); });
  expect_every_form_alike({"mapping.json"}, seed_parts("mapping/mapping.json"),
                          [](const TemporaryFolder& /*folder*/, const std::string& path) {
                            const Mapping mapping = must(load_mapping(path));
                            return to_json(Value::list({mapping.pieces, mapping.properties, mapping.level}));
                          });
  expect_every_form_alike({"textures.json"}, seed_parts("texture_map/textures.json"),
                          [](const TemporaryFolder& folder, const std::string& path) {
                            must(save_texture_map(must(load_texture_map(path)), folder / "copy.json"));
                            return must(read_file(folder / "copy.json"));
                          });
}

TEST(ResavedFiles, FilesThatAreFoundByNameMayBeInUpperCase) {
  const TemporaryFolder folder;
  const std::vector<std::string> pack = seed_parts("pack/exported");
  const std::string index = folder.write("pack.JSON", pack[0]);
  folder.write("a.json", pack[1]);
  folder.write("b.json", pack[2]);
  EXPECT_TRUE(is_pack(index));
  EXPECT_THAT(must(list_pack(folder.path())), ::testing::ElementsAre(folder / "b.json", folder / "a.json"));
  EXPECT_EQ(must(load_pack(folder.path())).size(), 2U);
  must(save_pack_order(folder.path(), {"a.json", "b.json"}));
  EXPECT_FALSE(std::filesystem::exists(folder / "pack.json"));

  folder.write("textures.JSON", seed_text("texture_map/textures.json"));
  EXPECT_EQ(must(load_texture_map(folder.path())).name, "N");

  const std::vector<std::string> world = seed_parts("ldtk/world.ldtk");
  folder.write("Größe.LDTK", world[0]);
  must(make_folder(folder / "Größe"));
  EXPECT_THAT(write_level(must(load_levels(folder.write("Größe/a.LDTKL", world[1]), {}, standard_catalog())).levels[0]),
              ::testing::HasSubstr("spike"));
}

TEST(ResavedFiles, XmlAfterBlankLinesIsStillReadInItsDeclaredEncoding) {
  const std::string slc =
      "\n<?xml version='1.0' encoding='windows-1251'?><SokobanLevels><LevelCollection>"
      "<Level Id='\xDF'><L>#@$.#</L></Level></LevelCollection></SokobanLevels>";
  EXPECT_EQ(must(parse_levels(slc, standard_catalog())).levels[0].name, "Я");
}

TEST(ResavedFiles, EveryWholeNumberOfALevelMayHaveAPoint) {
  for (const char* name : {"level/definitions.json", "level/motion.json", "level/signals.json"}) {
    const std::string text = seed_text(name);
    const std::string pointed = std::regex_replace(text, std::regex(R"(([ \[-]\d+)(?=[,\]}]))"), "$1.0");
    ASSERT_NE(pointed, text);
    EXPECT_EQ(write_level(must(parse_level(pointed))), write_level(must(parse_level(text))));
    EXPECT_EQ(first_error(validate(must(parse_level(pointed)), standard_catalog())).value_or(Error{}).text(), "");
  }
}

TEST(ResavedFiles, AZeroByteDoesNotHideTheRestOfAFile) {
  EXPECT_EQ(parse_json(std::string("{}\n\0{}", 6)).error().text(), "line 2, column 1: not valid JSON: a zero byte");
}

}  // namespace
}  // namespace gridwright::testing
