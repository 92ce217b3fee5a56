#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Value parsed(const std::string& text) { return must(parse_json(text)); }

/// Each row's cells, with the prefabs of a cell joined by "+" and the floor beneath them left out.
std::vector<std::string> rows_of(const Level& level) {
  std::vector<std::string> rows;
  for (int y = 0; y < level.size().height; ++y) {
    std::vector<std::string> cells;
    for (int x = 0; x < level.size().width; ++x) {
      std::vector<std::string> names;
      for (const EntitySpec& spec : level.board.at({x, y})) names.push_back(spec.prefab);
      if (names.size() > 1 && names.front() == "floor") names.erase(names.begin());
      cells.push_back(join(names, "+"));
    }
    rows.push_back(join(cells, " "));
  }
  return rows;
}

const EntitySpec& top(const Level& level, Cell cell) { return level.board.at(cell).specs().back(); }

constexpr const char* kTiles = R"(<tile id="0" type="wall"/><tile id="1" class="Player"/><tile id="2" type="conveyor"/>
  <tile id="3"><properties><property name="depth" type="int" value="2"/></properties></tile>)";

std::string tmx(const std::string& layers, const std::string& attributes = R"(width="3" height="1")") {
  return R"(<?xml version="1.0" encoding="UTF-8"?><map orientation="orthogonal" tilewidth="16" tileheight="16" )" +
         attributes + R"(><tileset firstgid="1" name="set" tilewidth="16" tileheight="16">)" + kTiles + "</tileset>" +
         layers + "</map>";
}

std::string tile_layer(const std::string& attributes, const std::string& data) {
  return R"(<layer name="Tiles" width="3" height="1"><data )" + attributes + ">" + data + "</data></layer>";
}

std::string csv(const std::string& data) { return tmx(tile_layer(R"(encoding="csv")", data)); }

class Import : public ::testing::Test {
 protected:
  LevelFile read(const std::string& text, const Mapping& mapping = {}) const {
    return must(load_levels(folder.write("map", text), mapping, standard_catalog()));
  }
  Level level(const std::string& text, const Mapping& mapping = {}) const { return read(text, mapping).levels.at(0); }
  std::string refusal(const std::string& text, const Mapping& mapping = {}) const {
    const Result<LevelFile> file = load_levels(folder.write("map", text), mapping, standard_catalog());
    return file ? "it was read" : file.error().text();
  }
  Result<Mapping> mapping_of(const std::string& keys) const {
    return load_mapping(
        folder.write("mapping.json", R"({"format": "gridwright-mapping", "version": 1, )" + keys + "}"));
  }
  Level through_tiled(const Level& original) {
    EXPECT_THAT(must(save_tiled(original, folder / "out.tmj", painter, standard_catalog())), IsEmpty());
    return must(load_levels(folder / "out.tmj", {}, standard_catalog())).levels.at(0);
  }

  TemporaryFolder folder;
  Painter painter;
};

TEST_F(Import, EveryTiledEncodingGivesTheSameLevel) {
  const std::vector<std::pair<std::string, std::string>> packed{{"", "AQAAAAAAAAACAAAA"},
                                                                {"zlib", "eJxjZIAAJiAGAAAgAAQ="},
                                                                {"gzip", "H4sIAAAAAAACA2NkgAAmIAYAi0J5SgwAAAA="},
                                                                {"zstd", "KLUv/QRYYQAAAQAAAAAAAAACAAAA16ProA=="}};
  const auto tmj = [](const std::string& keys) {
    return R"({"type": "map", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1,
      "tiles": [{"id": 0, "type": "wall"}, {"id": 1, "class": "player"}]}],
      "layers": [{"type": "tilelayer", "width": 3, "height": 1, )" +
           keys + "}]}";
  };
  std::vector<std::string> maps{csv("\n1,0,\n2\n"), tmx(tile_layer("", R"(<tile gid="1"/><tile/><tile gid="2"/>)")),
                                tmj(R"("data": [1, 0, 2])")};
  for (const auto& [compression, data] : packed) {
    const std::string attributes = R"(encoding="base64" compression=")" + compression + '"';
    maps.push_back(tmx(tile_layer(attributes, "\n  " + data + "\n")));
    maps.push_back(tmj(to_json("encoding") + R"(: "base64", "compression": )" + to_json(compression) + R"(, "data": )" +
                       to_json(data)));
    EXPECT_THAT(refusal(tmx(tile_layer(attributes, data.substr(0, 8)))), HasSubstr(R"(layer "Tiles": it)"));
  }
  for (const std::string& map : maps) EXPECT_THAT(rows_of(level(map)), ElementsAre("wall floor agent")) << map;
}

TEST_F(Import, FlipBitsTurnPiecesAndThePicturesOfDecoration) {
  // Flipped across; turned clockwise, which is across and diagonally; the bit for hexagons alone.
  const Level belts = level(csv("2147483651,2684354563,268435459"));
  EXPECT_EQ(top(belts, {0, 0}).components, parsed(R"({"conveyor": {"facing": "left"}})"));
  EXPECT_EQ(top(belts, {1, 0}).components, parsed(R"({"conveyor": {"facing": "down"}})"));
  EXPECT_TRUE(top(belts, {2, 0}).is_plain());
  const Level pictures = level(csv("2147483653,2684354565,2147483649"));
  EXPECT_EQ(top(pictures, {0, 0}).components, parsed(R"({"transform": {"scale": [-1, 1]}})"));
  EXPECT_EQ(top(pictures, {1, 0}).components, parsed(R"({"transform": {"rotation": 90}})"));
  EXPECT_EQ(top(pictures, {2, 0}), EntitySpec::of("wall"));
}

TEST_F(Import, AnInfiniteMapIsThePartInUseWithGroupOffsetsAdded) {
  const std::string layers = R"(<layer name="a" width="9" height="9"><data encoding="csv">
      <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="-2" y="0" width="2" height="1">1,0</chunk>
    </data></layer><layer name="empty" width="9" height="9"><data encoding="csv"/></layer>
    <group offsetx="-16"><group offsety="-16"><objectgroup><object id="1" gid="2" x="0" y="16"/></objectgroup></group></group>)";
  EXPECT_THAT(rows_of(level(tmx(layers, R"(infinite="1" width="9" height="9")"))),
              ElementsAre("wall floor agent", "floor wall floor"));
}

TEST_F(Import, ObjectsKeepTheirPropertiesAndReferences) {
  const LevelFile file = read(tmx(R"(<properties><property name="objective" value="exit"/></properties><objectgroup>
    <object id="1" name="hero" type="player" x="3" y="5"><properties><property name="maxHealth" value="9"/>
      <property name="health" type="class"><properties><property name="health" type="int" value="2"/></properties></property>
    </properties></object>
    <object id="2" type="Teleporter" x="16" y="0" width="16" height="16">
      <properties><property name="to" type="object" value="3"/></properties></object>
    <object id="3" type="portal" x="32" y="0"/>
    <object id="4" type="Sign" x="50" y="0"><properties><property name="words">Two
lines</property><property name="about" type="object" value="1"/><property name="ink" type="color" value="#80ff0000"/>
      <property name="blocking" type="bool" value="true"/></properties></object>
    <object id="5" type="Walls" x="0" y="16" width="48" height="16"/></objectgroup>)",
                                  R"(width="4" height="2")"));
  const Level& made = file.levels.at(0);
  EXPECT_THAT(rows_of(made), ElementsAre("agent portal portal Sign", "wall wall wall floor"));
  EXPECT_EQ(made.objective.name, "exit");
  EXPECT_EQ(top(made, {0, 0}).components, parsed(R"({"health": {"health": 2, "max_health": 9}})"));
  EXPECT_EQ(top(made, {1, 0}).components["portal"]["pair"], "portal_1");
  EXPECT_EQ(top(made, {2, 0}).id, "portal_1");
  EXPECT_EQ(top(made, {3, 0}).components, parsed(R"({"sign_properties":
      {"words": "Two\nlines", "about": "hero", "ink": "#ff000080", "blocking": true}})"));
  EXPECT_THAT(problem_lines(validate(made, standard_catalog()), Severity::error), IsEmpty());
  EXPECT_EQ(file.report.unknown_text(9), "Sign (1)");
  EXPECT_THAT(file.report.notes, IsEmpty());
}

TEST_F(Import, ExternalTilesetsAndTemplatesComeInBothForms) {
  folder.write("parts/a.tsx", std::string(R"(<tileset name="a">)") + kTiles + "</tileset>");
  folder.write("parts/b.json", R"({"type": "tileset", "name": "b", "objectalignment": "topleft", "tiles": [
      {"id": 0, "type": "key", "properties": [{"name": "key_id", "type": "string", "value": "red"}]}]})");
  folder.write("parts/key.tx", R"(<template><tileset firstgid="1" source="b.json"/><object gid="1"/></template>)");
  folder.write("parts/door.tj", R"({"type": "template", "object": {"type": "door", "width": 16, "height": 16,
      "properties": [{"name": "key_id", "value": "red"}]}})");
  const Level made = level(R"(<map width="4" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="parts/a.tsx"/><tileset firstgid="9" source="parts/b.json"/>
    <layer width="4" height="1"><data encoding="csv">2,9,0,0</data></layer>
    <objectgroup><object id="1" template="parts/key.tx" x="32" y="0"/><object id="2" template="parts/door.tj" x="48" y="0">
      <properties><property name="key_id" value="blue"/></properties></object></objectgroup></map>)");
  EXPECT_THAT(rows_of(made), ElementsAre("agent key key door"));
  EXPECT_EQ(top(made, {2, 0}).components["key"]["key_id"], "red");
  EXPECT_EQ(top(made, {3, 0}).components["locked"]["key_id"], "blue");
  EXPECT_THAT(must(list_pack(folder / "parts")), IsEmpty());
}

TEST_F(Import, AMappingOverridesNames) {
  const std::string map = tmx(tile_layer(R"(encoding="csv")", "1,2,4") +
                              R"(<objectgroup name="Sky"><object id="1" type="coin"/></objectgroup>)");
  EXPECT_THAT(rows_of(level(map)), ElementsAre("wall+coin agent set:3"));
  EXPECT_THAT(read(map).report.nameless_layers, ElementsAre("layer:Tiles"));
  const Mapping mapping = must(mapping_of(R"("pieces": {"wall": null, "set:3": ["exit", {"prefab": "mud"}],
      "layer:Sky": []}, "properties": {"depth": "cost.amount"},
      "level": {"turn_limit": 7, "prefabs": {"mud": {"prefab": "floor"}}})"));
  const LevelFile file = read(map, mapping);
  EXPECT_THAT(rows_of(file.levels[0]), ElementsAre("wall_decoration agent exit+mud"));
  EXPECT_EQ(top(file.levels[0], {2, 0}).components, parsed(R"({"cost": {"amount": 2}})"));
  EXPECT_EQ(file.levels[0].turn_limit, 7);
  EXPECT_EQ(file.report.unknown_text(9), "");

  must(save_mapping(mapping, folder / "again.json"));
  EXPECT_EQ(level(map, must(load_mapping(folder / "again.json"))), file.levels[0]);
  EXPECT_THAT(refusal(map, must(mapping_of(R"("pieces": {"a": "wal"})"))),
              HasSubstr(R"(mapping.json: /pieces/a: unknown prefab "wal")"));
  EXPECT_THAT(mapping_of(R"("pieces": {"a": 3})").error().text(), HasSubstr("/pieces/a: must be a prefab's name"));
  EXPECT_THAT(mapping_of(R"("piece": {})").error().text(), HasSubstr(R"(the nearest is "pieces")"));
}

TEST_F(Import, AFaultyMapIsRefusedWithTheCause) {
  std::string nested;
  for (int i = 0; i < 100; ++i) nested.insert(0, "<group>").append("</group>");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<map orientation="isometric"/>)", "the map is isometric, not a square grid"},
      {R"({"type": "map", "orientation": "staggered"})", "the map is staggered, not a square grid"},
      {"<map>\n<layer></map>", "line 2: not valid XML"},
      {csv("1,2"), R"(layer "Tiles": it has 2 tiles for its 3 cells)"},
      {csv("1,x,2"), R"(tile 2 is "x", not a tile id)"},
      {tmx(tile_layer(R"(encoding="base64" compression="zlib")", "eJztwQENAAAAwqD3T20PBxQAAAAAAAAAAPwbIygAAQ==")),
       "more tiles than its 3 cells"},
      {tmx(tile_layer(R"(encoding="base64" compression="lzma")", "AAAA")), R"(unknown compression "lzma")"},
      {tmx("", R"(width="5000" height="1")"), "at most 2048 a side"},
      {tmx("", R"(width="nan" height="1")"), "width must be a number"},
      {tmx(R"(<tileset firstgid="9" source="gone.tsx"/>)"), "gone.tsx: cannot open"},
      {tmx(nested), "nest more than 64 deep"},
      {"<tileset/>", "this is a Tiled tileset, not a map"},
      {R"({"jsonVersion": "1", "levels": [{"identifier": "A", "externalRelPath": "gone.ldtkl"}]})",
       "gone.ldtkl: cannot open"},
      {"<SokobanLevels><LevelCollection><Level><L>#x#</L></Level></LevelCollection></SokobanLevels>", "level 1: row 1"},
      {R"(<?xml version="1.0" encoding="runes"?><map/>)", R"(its encoding "runes")"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal(text), HasSubstr(cause));
}

TEST_F(Import, LdtkHasWorldsSeparateLevelsFieldsAndReferences) {
  const std::string inner = R"({"identifier": "One", "pxWid": 32, "pxHei": 8, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
      {"__identifier": "Player", "iid": "p", "__grid": [1, 0], "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
       "fieldInstances": [{"__identifier": "health", "__type": "Int", "__value": 3}]},
      {"__identifier": "Bell", "iid": "b", "__grid": [2, 0], "px": [16, 0], "fieldInstances": [
        {"__identifier": "wakes", "__type": "Array<EntityRef>", "__value": [{"entityIid": "p"}, {"entityIid": "far"}]},
        {"__identifier": "spot", "__type": "Point", "__value": {"cx": 3, "cy": 0}}]}]},
    {"__identifier": "Land", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 1, "layerDefUid": 5,
     "intGridCsv": [1, 0, 1, 2]}]})";
  folder.write("game/One.ldtkl", inner);
  const LevelFile file = must(load_levels(folder.write("game.ldtk", R"({"jsonVersion": "1.5.3", "levels": [],
    "defs": {"layers": [{"uid": 5, "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2}]}]},
    "worlds": [{"identifier": "West", "levels": [)" + inner + R"(]}, {"identifier": "East", "levels": [
      {"identifier": "Two", "layerInstances": null, "externalRelPath": "game/One.ldtkl"}]}]})"),
                                          {}, standard_catalog()));
  ASSERT_EQ(file.levels.size(), 2);
  const Level& made = file.levels[1];
  EXPECT_EQ(made.name, "East Two");
  EXPECT_EQ(made.board, file.levels[0].board);
  EXPECT_EQ(made.board, must(load_levels(folder / "game/One.ldtkl", {}, standard_catalog())).levels.at(0).board);
  EXPECT_THAT(rows_of(made), ElementsAre("wall agent wall+Bell Land:2"));
  EXPECT_EQ(top(made, {1, 0}).components, parsed(R"({"health": {"health": 3}})"));
  EXPECT_EQ(top(made, {2, 0}).components["bell_properties"],
            parsed(R"({"wakes": ["player_1", "unresolved:far"], "spot": [1, 0]})"));
  EXPECT_EQ(file.report.unknown_text(9), "Land:2 (2), Bell (2)");
}

TEST_F(Import, SlcIsReadInItsDeclaredEncodingWithLeadingSpaces) {
  const Level made = level(
      "<?xml version='1.0' encoding='ISO-8859-2'?><SokobanLevels><LevelCollection Copyright='\xA3"
      "ukasz'><Level Id='A'><L> ####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>");
  EXPECT_EQ(made, level(" ####\n#@$.#\n#####\nTitle: A\nAuthor: Łukasz\n"));
}

TEST_F(Import, ALevelIsNeverSavedOverATiledFile) {
  const std::string text = R"({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8})";
  const std::string path = folder.write("map.json", text);
  const LevelFile file = must(load_levels(path, {}, standard_catalog()));
  EXPECT_TRUE(file.imported);
  EXPECT_THAT(save_level(file.levels[0], path).error().text(), HasSubstr("not replaced, as it is a Tiled file"));
  EXPECT_FALSE(save_mapping({}, path));
  EXPECT_EQ(must(read_file(path)), text);
}

TEST_F(Import, BundledLevelsComeBackFromTiledTheSame) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(source_path("levels"))) {
    if (entry.path().extension() != ".json" || is_pack(entry.path())) continue;
    const Level original = must(load_level(entry.path()));
    EXPECT_TRUE(through_tiled(original) == original) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 20);
}

TEST_F(Import, RandomLevelsComeBackFromTiledTheSame) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Level original = seed % 4 == 0 ? random_level(seed) : mixed_level(seed);
    EXPECT_TRUE(through_tiled(original) == original) << seed;
  }
}

TEST_F(Import, ALargeLevelGoesToTiledCompressed) {
  for (const int width : {200, 201, 202}) {
    Level original = make_level({width, 100});
    original.board.add({width - 1, 7}, EntitySpec::of("wall"));
    EXPECT_TRUE(through_tiled(original) == original);
    EXPECT_LT(must(read_file(folder / "out.tmj")).size(), 10'000);
  }
}

TEST_F(Import, OddAndInvalidEntitiesComeBackFromTiledTheSame) {
  const Level original = must(parse_level(R"({"format": "gridwright-level", "version": 1, "width": 2, "height": 2,
    "note": 1, "components": {"tag": {"fields": [{"name": "any", "type": "json"}, {"name": "text", "type": "string"}]}},
    "entities": [{"at": [0, 0], "components": {"blocking": {}}}, {"at": [0, 0], "prefab": "player"},
      {"at": [1, 0], "prefab": "box", "id": "wall", "components": {"pushable": null, "tag": {"any": "1", "text": "2"}}},
      {"at": [1, 0], "prefab": "floor"}, {"at": [1, 1], "prefab": "key", "components": {"key": {"key_id": 4}}},
      {"at": [0, 1], "prefab": "portal", "components": {"portal": {"pair": "nobody"}}}]})"));
  EXPECT_EQ(write_level(through_tiled(original)), write_level(original));
}

TEST_F(Import, TiledDrawsAnExportedMapWithItsSpritesAndSavesItAsTheSameLevel) {
  if (!fs::exists("/usr/bin/tmxrasterizer")) GTEST_SKIP() << "Tiled is not installed";
  const auto run = [&](const std::vector<std::string>& command) {
    return Process(command, {"QT_QPA_PLATFORM=offscreen", "HOME=" + folder.path(), "XDG_RUNTIME_DIR=" + folder.path()})
        .wait()
        .status;
  };
  painter.set_map(must(load_texture_map(source_path("assets/textures/workshop"))));
  const Level original = board({"@.#k1", "$D~E2"});
  must(save_tiled(original, folder / "out.tmj", painter, standard_catalog()));
  ASSERT_EQ(run({"tmxrasterizer", folder / "out.tmj", folder / "out.png"}), 0);
  const Image drawn = must(load_image(folder / "out.png"));
  const Image wanted = render_state(play(original), painter, 48);
  ASSERT_EQ(drawn.size, wanted.size);
  int differing = 0;
  for (std::size_t i = 0; i < drawn.pixels.size(); ++i)
    differing += std::abs(drawn.pixels[i].green - wanted.pixels[i].green) > 8 ? 1 : 0;
  EXPECT_EQ(differing, 0);

  ASSERT_EQ(run({"tiled", "--export-map", "tmx", folder / "out.tmj", folder / "saved.tmx"}), 0);
  EXPECT_TRUE(must(load_levels(folder / "saved.tmx", {}, standard_catalog())).levels.at(0) == original);
}

TEST_F(Import, SokobanTextIsWrittenAsItWasRead) {
  const std::string text = "One\n\n #####\n##@$.#\n#  * #\n######\nTitle: One\nAuthor: Us\n\nSolution\nR\n\n";
  const SokobanText written = write_sokoban(level(text), standard_catalog());
  EXPECT_EQ(written.text, text);
  EXPECT_THAT(written.losses, IsEmpty());
  EXPECT_EQ(read(text + text).levels, std::vector(2, level(text)));
}

TEST_F(Import, SokobanTextSaysWhatItCannotCarry) {
  Level original = board({"@kDcc$E"});
  original.turn_limit = 9;
  const SokobanText written = write_sokoban(original, standard_catalog());
  EXPECT_EQ(written.text, "#########\n#@ #  $.#\n#########\n\n");
  EXPECT_THAT(written.losses,
              ElementsAre("coin (2)", "door, written as a plain wall (1)", "ids (1)", "key (1)",
                          HasSubstr("objective exit"), "the level's turn_limit", HasSubstr("open edge")));
}

TEST_F(Import, EverySampleConvertsOrIsRefusedForItsReason) {
  const std::string samples = shared_path("samples");
  if (samples.empty()) GTEST_SKIP() << "../shared/samples is not there";
  const std::map<std::string, std::string> refused{{"hexagonal-mini.tmx", "hexagonal, not a square grid"},
                                                   {"tileset.json", "a Tiled tileset, not a map"}};
  std::map<std::string, std::vector<Level>> levels;
  for (const auto& entry : fs::recursive_directory_iterator(samples)) {
    const std::string name = entry.path().filename();
    if (entry.is_directory() || name.ends_with(".md") || name.find(".minimum") != std::string::npos ||
        name.ends_with(".tsv") || name.ends_with(".png"))
      continue;
    const Result<LevelFile> file = load_levels(entry.path(), {}, standard_catalog());
    if (name.ends_with(".tsx") || refused.contains(name)) {
      EXPECT_THAT(file.error().text(), HasSubstr(refused.at(name.ends_with(".tsx") ? "tileset.json" : name)));
      continue;
    }
    ASSERT_TRUE(file) << file.error().text();
    levels[name] = file->levels;
    for (const Level& each : file->levels) {
      EXPECT_EQ(must(parse_level(write_level(each))).board, each.board) << name;
      for (const std::string& error : problem_lines(validate(each, standard_catalog()), Severity::error))
        EXPECT_THAT(error, HasSubstr("has no agent")) << name;
    }
  }
  EXPECT_EQ(write_sokoban(levels["warehouse.tmx"].at(0), standard_catalog()).text,
            "  #####\n###   #\n#.@$  #\n### $.#\n#.##$ #\n# # . ##\n#$ *$$.#\n#   .  #\n########\n\n");
  EXPECT_EQ(levels["warehouse.tmx"].at(0).objective.name, "push");
  EXPECT_EQ(levels["tiled_base64_zlib_infinite.tmx"].at(0).size(), (Size{48, 48}));
  EXPECT_EQ(levels["tile-based-game.ldtk"].at(3).size(), (Size{20, 13}));
  EXPECT_EQ(top(levels["tile-based-game.ldtk"].at(0), {5, 5}).prefab, "agent");
  EXPECT_EQ(levels["SeparateLevelFiles.ldtk"].size(), 3);
  EXPECT_EQ(levels["100Boxes.slc"].at(9).message, "By François Marques");
}

}  // namespace
}  // namespace gridwright::testing
