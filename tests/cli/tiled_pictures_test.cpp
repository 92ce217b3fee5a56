#include <filesystem>
#include <set>

#include "tests/cli/imported_art_fixture.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kTiledExamples = "/usr/share/doc/tiled/examples";

class TiledPictures : public ImportedArt {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists("/usr/bin/tmxrasterizer")) GTEST_SKIP() << "Tiled is not installed";
    write_pattern("set.png", {35, 35});
    write_pattern("tall.png", {24, 32});
  }

  Image rasterized(const std::string& map) const {
    Process tiled({"tmxrasterizer", "--no-smoothing", map, folder / "theirs.png"},
                  {"QT_QPA_PLATFORM=offscreen", "HOME=" + folder.path(), "XDG_RUNTIME_DIR=" + folder.path()});
    EXPECT_EQ(tiled.wait().status, 0) << map;
    return image_of("theirs.png");
  }

  /// Of 4 by 3 cells of 8 pixels. Tiles 1 to 9 fit a cell, and 21 to 24 are 12 by 16.
  std::string small_map(const std::string& layers, const std::string& order = "right-down") const {
    return folder.write("map.tmx", R"(<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="8"
      tileheight="8" backgroundcolor="#336699" renderorder=")" +
                                       order + R"(">
      <tileset firstgid="1" name="set" tilewidth="8" tileheight="8" margin="2" spacing="3">
        <image source="set.png" trans="ff00ff" width="35" height="35"/>
        <tile id="5" type="wall"/><tile id="6" type="player"/><tile id="7" type="conveyor"/><tile id="8" type="floor"/>
        <tile id="4"><animation><frame tileid="4" duration="100"/><frame tileid="0" duration="100"/></animation></tile>
      </tileset>
      <tileset firstgid="21" name="tall" tilewidth="12" tileheight="16"><tileoffset x="-1" y="2"/>
        <image source="tall.png" width="24" height="32"/><tile id="3" type="key"/></tileset>
      <tileset firstgid="31" name="each" tilewidth="35" tileheight="35">
        <tile id="2"><image source="tall.png" width="24" height="32"/></tile></tileset>)" +
                                       layers + "</map>");
  }

  static std::string tiles(const std::string& csv, const std::string& attributes = "") {
    return R"(<layer name="L" width="4" height="3" )" + attributes + R"(><data encoding="csv">)" + csv +
           "</data></layer>";
  }

  /// The tile in all eight ways, and then four empty cells.
  static std::string every_flip(std::uint32_t tile) {
    std::string csv;
    for (std::uint32_t flips = 0; flips < 8; ++flips) csv += std::to_string(flips << 29U | tile) + ",";
    return csv + "0,0,0,0";
  }

  /// Tiled's picture grows by the offsets of layers, so that the map starts at `corner`.
  void expect_as_in_tiled(const std::string& name, const std::string& map, Offset corner = {}) const {
    expect_alike(name, percent_equal(rendered(map, 8), rasterized(map), corner), 100);
  }

  static std::string without_objects(std::string text) {
    for (std::size_t start = 0; (start = text.find("<objectgroup")) != std::string::npos;) {
      const std::size_t close = text.find('>', start);
      const std::size_t end = text[close - 1] == '/' ? close : text.find('>', text.find("</objectgroup", close));
      text.erase(start, end + 1 - start);
    }
    return text;
  }

  const std::string ground = tiles("1,2,3,4,5,1,2,3,4,5,1,2");
};

TEST_F(TiledPictures, EveryOrthogonalExampleIsDrawnAsTiledDrawsIt) {
  namespace fs = std::filesystem;
  if (!fs::exists(kTiledExamples)) GTEST_SKIP() << "Tiled's examples are not installed";
  fs::copy(kTiledExamples, folder / "examples", fs::copy_options::recursive);
  ASSERT_EQ(Process({"gzip", "-dr", folder / "examples"}).wait().status, 0);
  std::set<fs::path> maps;
  for (const auto& entry : fs::recursive_directory_iterator(folder / "examples")) {
    if (entry.path().extension() == ".tmx" || entry.path().extension() == ".json") maps.insert(entry.path());
  }
  int compared = 0;
  for (const fs::path& map : maps) {
    const std::string text = must(read_file(map));
    if (text.find("\"orthogonal\"") == std::string::npos) continue;
    const std::size_t key = map.extension() == ".json" ? text.rfind("tilewidth") : text.find("tilewidth");
    const int side = std::stoi(text.substr(text.find_first_of("0123456789", key)));
    const auto compare = [&](const std::string& what, double least) {
      const Image ours = rendered(map, side);
      const Image theirs = rasterized(map);
      // A piece that overhangs the board is not cut off.
      EXPECT_TRUE(ours.size == theirs.size || !what.empty()) << map;
      expect_alike(map.lexically_relative(folder / "examples").string() + what, percent_equal(ours, theirs), least);
    };
    // Tiled also draws the outlines of shapes, and places scaled pictures to another fraction of a pixel.
    if (text.find("objectgroup") != std::string::npos) compare(", with its objects", 80);
    if (text.find("<layer") == std::string::npos) continue;
    must(write_file(map, without_objects(text)));
    compare("", 99);
    ++compared;
  }
  EXPECT_GE(compared, 15);
}

TEST_F(TiledPictures, EveryFlipIsDrawnForDecorationAndForPieces) {
  for (const std::uint32_t tile : {2U, 6U, 8U, 21U})
    expect_as_in_tiled("tile " + std::to_string(tile), small_map(ground + tiles(every_flip(tile))));
  expect_as_in_tiled("a tall piece", small_map(ground + tiles("0,0,0,0,0,24,2684354584,0,0,0,0,0")));
}

TEST_F(TiledPictures, GroupsPassOnOpacityTintOffsetAndVisibility) {
  const std::string mixed = "6,2,0,3,0,7,1,0,2,0,6,9";
  expect_as_in_tiled("opacity", small_map(ground + tiles(mixed, R"(opacity="0.4")")));
  expect_as_in_tiled("tint", small_map(ground + tiles(mixed, R"(tintcolor="#40c0ff")")));
  expect_as_in_tiled(
      "groups",
      small_map(ground + R"(<group opacity="0.8" tintcolor="#ffa080" offsetx="3"><group offsety="-2">)" +
                tiles("1,2,0,3,0,0,1,0,2,0,6,0", R"(opacity="0.7" tintcolor="#c0ffc0")") +
                R"(</group></group><group visible="0">)" + tiles("6,6,6,6,1,1,1,1,9,9,9,9") + "</group>"),
      {0, 2});
}

TEST_F(TiledPictures, LayersKeepTheirOrderAroundPieces) {
  expect_as_in_tiled("order", small_map(tiles("9,9,9,9,9,9,1,1,1,1,1,1") + tiles("2,2,0,0,2,2,0,0,2,2,0,0") +
                                        tiles("6,0,6,0,8,0,8,0,9,0,9,0") + tiles("3,3,3,3,3,3,3,3,3,3,3,0") +
                                        tiles("0,7,0,0,0,0,0,0,0,0,0,0") + tiles("0,4,4,0,0,0,0,0,0,0,0,0")));
}

TEST_F(TiledPictures, LargeTilesOverlapInTheRenderOrder) {
  for (const char* order : {"right-down", "right-up", "left-down", "left-up"})
    expect_as_in_tiled(order, small_map(tiles("21,22,1,23,22,23,21,2,33,21,22,23"), order));
}

TEST_F(TiledPictures, ImageLayersAreDrawnAndRepeated) {
  write_pattern("sky.png", {11, 7});
  for (const std::string repeat : {"", R"(repeatx="1")", R"(repeaty="1")", R"(repeatx="1" repeaty="1")"}) {
    expect_as_in_tiled("image " + repeat,
                       small_map(ground + R"(<imagelayer offsetx="5" offsety="3" opacity="0.6" )" + repeat +
                                 R"(><image source="sky.png" trans="ff00ff"/></imagelayer>)"));
  }
}

TEST_F(TiledPictures, TileObjectsAreDrawnWhereTheyStand) {
  expect_as_in_tiled("objects", small_map(ground + R"(<objectgroup>
    <object id="1" gid="21" x="5" y="20" width="12" height="16"/><object id="2" gid="22" x="9" y="17" width="12" height="16"/>
    <object id="3" gid="2147483655" x="24" y="8" width="8" height="8"/><object id="4" gid="2" x="22" y="12" width="8" height="8" rotation="90"/>
    <object id="5" gid="3" x="0" y="8" width="8" height="8" visible="0"/></objectgroup>)"));
}

TEST_F(TiledPictures, AConvertedMapLooksTheSameElsewhereAndInAProject) {
  const std::string map = small_map(ground + tiles("7,0,6,21,0,24,0,0,0,0,0,6"));
  const Image wanted = rasterized(map);
  std::filesystem::create_directory(folder / "out");
  ASSERT_EQ(run("convert map.tmx -o out/level.json").status, 0);
  expect_alike("as a level file", percent_equal(rendered("out/level.json", 8), wanted), 100);
  ASSERT_EQ(run("convert map.tmx -o game/gridwright.json").status, 0);
  std::filesystem::rename(folder / "game", folder / "out/moved");
  std::filesystem::remove(folder / "set.png");
  expect_alike("in a project", percent_equal(rendered("out/moved", 8), wanted), 100);
}

}  // namespace
}  // namespace gridwright::testing
