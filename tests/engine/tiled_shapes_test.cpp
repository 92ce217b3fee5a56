#include <fmt/core.h>

#include <filesystem>
#include <random>

#include "engine/pictures/image_files.hpp"
#include "engine/solver/solver.hpp"
#include "tests/engine/map_fixture.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class TiledShapes : public MapFixture {
 protected:
  LevelFile walls(Size size, const std::string& attributes, const std::string& shape = "") const {
    return read(map_of(size, objects(R"(<object id="1" type="wall" )" + attributes + ">" + shape + "</object>")));
  }
  /// One wall tile, on the cell [1, 2] of 4 by 3.
  LevelFile tile(const std::string& attributes, const std::string& inside, const std::string& gid = "1") const {
    return read(map_of({4, 3}, R"(<tileset firstgid="1" )" + attributes + ">" + inside +
                                   R"(</tileset><layer width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,0,)" +
                                   gid + ",0,0</data></layer>"));
  }
};

TEST_F(TiledShapes, TheCasesHaveTheirMinimums) {
  constexpr int kUnsolvable = -1;
  for (const auto& [name, minimum] :
       std::vector<std::pair<std::string, int>>{{"polygon-wall.tmx", kUnsolvable},
                                                {"big-tile.tmx", kUnsolvable},
                                                {"ellipse-wall.tmx", 1},
                                                {"outside-wall.tmx", 6},
                                                {"off-map.tmj", 4},
                                                {"project/class-default.tmx", kUnsolvable},
                                                {"project/int-enum.tmx", kUnsolvable},
                                                {"class-ref.tmx", 2},
                                                {"tiled11.json", kUnsolvable},
                                                {"null-int.tmx", 6},
                                                {"map-objective.tmx", 6},
                                                {"enum-objective.ldtk", 3},
                                                {"player-items.ldtk", 4},
                                                {"fine-shadows.ldtk", 3},
                                                {"coarse-entities.ldtk", 2}}) {
    const Solution solution = solve(play(read_case(name).levels.at(0)));
    EXPECT_EQ(solution.verdict, minimum == kUnsolvable ? Verdict::unsolvable : Verdict::solved) << name;
    EXPECT_EQ(std::ssize(solution.actions), std::max(minimum, 0)) << name;
  }
  EXPECT_THAT(letters(read_case("tileoffset.tmx")), ElementsAre(".......", "a..#..e", "......."));
  EXPECT_THAT(letters(read_case("rotated-wall.tmx")), ElementsAre(".##....", "a.##..e", "...##.."));
  for (const char* clean : {"polygon-wall.tmx", "big-tile.tmx", "tileoffset.tmx", "project/int-enum.tmx"})
    EXPECT_EQ(notes(read_case(clean)), "") << clean;
}

TEST_F(TiledShapes, AnAreaCoversTheCellsWhoseCentresItHolds) {
  EXPECT_THAT(letters(walls({4, 4}, R"(width="64" height="64")", "<ellipse/>")),
              ElementsAre(".##.", "####", "####", ".##."));
  EXPECT_THAT(letters(walls({7, 4}, R"(width="112" height="64")", "<capsule/>")),
              ElementsAre(".#####.", "#######", "#######", ".#####."));
  EXPECT_THAT(letters(walls({3, 2}, "", R"(<polygon points="0,0 48,0 48,32 32,32 32,16 16,16 16,32 0,32"/>)")),
              ElementsAre("###", "#.#"));
  EXPECT_THAT(letters(walls({3, 2}, R"(x="32" width="32" height="16" rotation="90")")), ElementsAre(".#.", ".#."));
  EXPECT_THAT(letters(walls({3, 1}, R"(x="16" width="32" height="16")", "<text>Keep out</text>")), ElementsAre(".##"));
  EXPECT_THAT(letters(walls({3, 1}, R"(x="16" width="32" height="16")", "<point/>")), ElementsAre(".#."));
}

TEST_F(TiledShapes, ALineCoversTheCellsThatItPassesThrough) {
  EXPECT_THAT(letters(walls({4, 2}, R"(x="2" y="2")", R"(<polyline points="0,0 60,20"/>)")),
              ElementsAre("###.", "..##"));
  EXPECT_THAT(letters(walls({3, 3}, "", R"(<polyline points="0,0 32,32"/>)")), ElementsAre("#..", ".#.", "..."));
  for (const LevelFile& along :
       {walls({2, 3}, R"(x="16")", R"(<polyline points="0,0 0,32 0,32"/>)"), walls({2, 3}, R"(x="16" height="32")")}) {
    EXPECT_THAT(letters(along), ElementsAre(".#", ".#", ".."));
    EXPECT_THAT(notes(along), HasSubstr("between cells"));
  }
}

TEST_F(TiledShapes, WhatHoldsNoCentreTakesItsMiddleUnlessItIsALongWall) {
  const LevelFile small = walls({2, 1}, R"(x="17" y="1" width="4" height="4")");
  EXPECT_THAT(letters(small), ElementsAre(".#"));
  EXPECT_EQ(notes(small), "");
  const LevelFile thin = walls({3, 1}, R"(width="48" height="4")");
  EXPECT_THAT(letters(thin), ElementsAre("..."));
  EXPECT_THAT(notes(thin), HasSubstr("too thin"));
}

TEST_F(TiledShapes, TilesAreWhereTheirTilesetDrawsThem) {
  const std::string wall = R"(<tile id="0" type="wall"/>)";
  const std::string wide = R"(tilewidth="48" tileheight="16")";
  EXPECT_THAT(letters(tile(wide, wall)), ElementsAre("....", "....", ".###"));
  EXPECT_THAT(letters(tile(wide, wall, "536870913")), ElementsAre(".#..", ".#..", ".#.."));
  EXPECT_THAT(letters(tile(wide + R"( tilerendersize="grid")", R"(<tileoffset x="48" y="-16"/>)" + wall)),
              ElementsAre("....", "..#.", "...."));
  const std::string image = R"(<image source="a.png" width="32" height="32"/></tile>)";
  EXPECT_THAT(letters(tile(wide, R"(<tile id="0" type="wall">)" + image)), ElementsAre("....", ".##.", ".##."));
  EXPECT_THAT(letters(tile(wide, R"(<tile id="0" type="wall" width="16" height="32">)" + image)),
              ElementsAre("....", ".#..", ".#.."));
  EXPECT_THAT(letters(tile(R"(tilewidth="8" tileheight="8")", wall)), ElementsAre("....", "....", ".#.."));
  const LevelFile tall = tile(R"(tilewidth="16" tileheight="32")", R"(<tile id="0" type="player"/>)");
  EXPECT_THAT(letters(tall), ElementsAre("....", "....", ".a.."));
  EXPECT_THAT(notes(tall), HasSubstr("take one of the cells"));
  EXPECT_THAT(
      letters(read(map_of({3, 1}, R"(<tileset firstgid="1" fillmode="preserve-aspect-fit">)" + wall + "</tileset>" +
                                      objects(R"(<object gid="1" y="16" width="48" height="16"/>)")))),
      ElementsAre(".#."));
}

TEST_F(TiledShapes, AnInstanceOverridesItsTemplatesShape) {
  folder.write("a.tx",
               R"(<template><object type="wall" width="64" height="64" visible="0"><ellipse/></object></template>)");
  const LevelFile round = read(map_of({4, 1}, objects(R"(<object id="1" template="a.tx"/>)")));
  EXPECT_THAT(letters(round), ElementsAre(".##."));
  EXPECT_THAT(notes(round), HasSubstr("hidden objects"));
  EXPECT_THAT(
      letters(read(map_of({4, 1}, objects(R"(<object template="a.tx" y="8"><polyline points="0,0 20,0"/></object>)")))),
      ElementsAre("##.."));
}

TEST_F(TiledShapes, WhatLiesOffTheMapDoesNotEnterIt) {
  const LevelFile file = read(map_of({4, 2}, objects(R"(
    <object id="1" type="wall" x="-32" width="48" height="16"/>
    <object id="2" type="crate" x="32" y="16" width="64" height="32"/>
    <object id="3" type="portal" x="16"><properties><property name="pair" type="object" value="4"/></properties></object>
    <object id="4" type="portal" name="far" x="-1"/><object id="5" type="Tree" y="900"/>
    <object id="6" type="wall"><polygon points="-99,-99 99,-99 99,99 80,99 80,-20 -99,-20"/></object>)")));
  EXPECT_THAT(letters(file), ElementsAre("#p..", "..c."));
  EXPECT_EQ(piece(file, {2, 1}).components, json(R"({"footprint": {"width": 2, "height": 1}})"));
  EXPECT_EQ(errors(file), "");
  EXPECT_TRUE(file.levels[0].prefabs.empty());
  EXPECT_THAT(notes(file), AllOf(HasSubstr(R"(outside the map: portal "far" in layer "L"; Tree)"),
                                 HasSubstr("cut off where"), HasSubstr("not in their level")));
  EXPECT_THAT(notes(read_case("off-map.tmj")), AllOf(HasSubstr("outside the map: exit"), HasSubstr("old draft")));
}

TEST_F(TiledShapes, AnInfiniteMapHasRoomForWholeShapes) {
  EXPECT_THAT(
      letters(read(R"(<map infinite="1" tilewidth="16" tileheight="16">)" +
                   objects(R"(<object type="wall" x="-160"><polygon points="0,0 -56,0 0,-34"/></object>)") + "</map>")),
      ElementsAre("..#", "###"));
}

TEST_F(TiledShapes, HugeAndDegenerateShapesCostNoMoreThanTheMap) {
  const std::string huge = R"(x="-4e9" y="-4e9" width="8e9" height="8e9")";
  for (const char* shape : {"", "<ellipse/>", "<capsule/>", R"(<polygon points="0,0 9e9,0 9e9,9e9 0,9e9"/>)"})
    EXPECT_THAT(letters(walls({2, 1}, huge, shape)), ElementsAre("##")) << shape;
  EXPECT_THAT(letters(walls({2, 2}, huge, R"(<polyline points="0,0 9e9,9e9"/>)")), ElementsAre("#.", ".#"));
  for (const char* shape :
       {"<ellipse/>", "<capsule/>", R"(<polygon points=""/>)", R"(<polygon points="0,0 0,0 0,0"/>)"})
    EXPECT_THAT(letters(walls({2, 1}, R"(x="20" y="4" rotation="9e9")", shape)), ElementsAre(".#")) << shape;
  std::string zigzag;
  for (int i = 0; i < 4000; ++i) zigzag += "0,0 9,40000 ";
  EXPECT_THAT(parse_levels(map_of({1, 2048}, objects("<object><polyline points=\"" + zigzag + "\"/></object>")),
                           standard_catalog())
                  .error()
                  .text(),
              HasSubstr("more cells, tiles and objects"));
}

TEST_F(TiledShapes, ABigMapGivesFewNotes) {
  std::string list;
  for (int i = 0; i < 300; ++i) list += fmt::format(R"(<object type="coin" name="c{}" x="-99" visible="0"/>)", i);
  EXPECT_THAT(read(map_of({1, 1}, objects(list))).report.notes,
              ElementsAre(AllOf(HasSubstr("hidden"), HasSubstr("295 more")), HasSubstr("outside")));
}

/// Random walls on a map that Tiled draws.
class TiledDrawing : public MapFixture {
 protected:
  static constexpr int kCell = 24;
  static constexpr int kSide = 40;

  void SetUp() override {
    if (!std::filesystem::exists("/usr/bin/tmxrasterizer")) GTEST_SKIP() << "Tiled is not installed";
  }

  int between(int low, int high) { return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1)); }

  std::string object_start() {
    const int x = between(-kCell, kSide * kCell);
    const int y = between(-kCell, kSide * kCell);
    const int width = between(2 * kCell, 7 * kCell);
    const int height = between(2 * kCell, 5 * kCell);
    const int degrees = between(0, 2) == 0 ? 90 * between(-2, 4) : between(-360, 360);
    return fmt::format(R"(<object type="wall" x="{}" y="{}" width="{}" height="{}" rotation="{}")", x, y, width, height,
                       degrees);
  }

  std::string points() {
    std::string text = "0,0";
    for (int i = 0; i < 8; ++i) text += (i % 2 == 0 ? " " : ",") + std::to_string(between(-5 * kCell, 5 * kCell));
    return text;
  }

  std::string tileset(int first, const char* alignment) {
    const Size size{between(kCell + 4, 3 * kCell), between(kCell + 4, 3 * kCell)};
    must(save_png(Image(size, {0, 0, 0, 255}), folder / fmt::format("{}.png", first)));
    const Offset offset{between(-40, 40), between(-40, 40)};
    return fmt::format(R"(<tileset firstgid="{0}" name="t" tilewidth="{1}" tileheight="{2}" objectalignment="{3}">
        <tileoffset x="{4}" y="{5}"/><image source="{0}.png" width="{1}" height="{2}"/><tile id="0" type="wall"/></tileset>)",
                       first, size.width, size.height, alignment, offset.x, offset.y);
  }

  std::uint32_t gid() {
    const auto flips = static_cast<std::uint32_t>(between(0, 7));
    return flips << 29U | static_cast<std::uint32_t>(between(1, 4));
  }

  void draw(const std::string& layers) {
    std::string tilesets;
    int first = 0;
    for (const char* alignment : {"unspecified", "center", "topright", "left"}) tilesets += tileset(++first, alignment);
    const Offset offset{between(0, 40), between(0, 40)};
    file = read(fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="{1}" tileheight="{1}">
                               {2}<group offsetx="{3}" offsety="{4}">{5}</group></map>)",
                            kSide, kCell, tilesets, offset.x, offset.y, layers),
                "map.tmx");
    Process tool({"tmxrasterizer", folder / "map.tmx", folder / "map.png"},
                 {"QT_QPA_PLATFORM=offscreen", "HOME=" + folder.path(), "XDG_RUNTIME_DIR=" + folder.path()});
    ASSERT_EQ(tool.wait().status, 0);
    image = must(load_image(folder / "map.png"));
  }

  /// The share of the pixels near a cell's centre that are drawn on.
  double ink(Cell cell, int radius) const {
    const Size square{2 * radius, 2 * radius};
    const Cell corner{cell.x * kCell + kCell / 2 - radius, cell.y * kCell + kCell / 2 - radius};
    double drawn = 0;
    for (unsigned i = 0; i < square.area(); ++i) {
      const Cell pixel = corner + (square.cell(i) - Cell{});
      drawn += image.size.contains(pixel) && image.at(pixel).alpha > 0 ? 1 : 0;
    }
    return drawn / square.area();
  }

  /// Cells for which neither holds are too near an outline to tell.
  void expect_walls(const std::function<bool(Cell)>& is_drawn, const std::function<bool(Cell)>& is_blank) {
    int walls = 0;
    for (unsigned i = 0; i < kSide * kSide; ++i) {
      const Cell cell = Size{kSide, kSide}.cell(i);
      const bool is_wall = piece(file, cell).prefab.starts_with("wall");
      walls += is_wall ? 1 : 0;
      EXPECT_FALSE(is_wall ? is_blank(cell) : is_drawn(cell)) << cell.x << ", " << cell.y << " is wall: " << is_wall;
    }
    EXPECT_GT(walls, 20);
  }

  std::mt19937 random{13};
  LevelFile file;
  Image image;
};

TEST_F(TiledDrawing, AreasAndTilesAreWhereTiledDrawsThem) {
  for (int round = 0; round < 4; ++round) {
    std::string list;
    for (int i = 0; i < 4; ++i) {
      list += object_start() + "/>";
      list += object_start() + "><ellipse/></object>";
      list += object_start();
      list += "><polygon points=\"" + points() + "\"/></object>";
      list += object_start();
      list += fmt::format(" gid=\"{}\"/>", gid());
    }
    std::string tiles;
    for (unsigned i = 0; i < kSide * kSide; ++i)
      tiles += (i > 0 ? "," : "") + std::to_string(between(0, 80) == 0 ? gid() : 0);
    draw(fmt::format(R"(<layer width="{0}" height="{0}" offsetx="7"><data encoding="csv">{1}</data></layer>{2})", kSide,
                     tiles, objects(list)));
    expect_walls([&](Cell cell) { return ink(cell, 4) == 1; }, [&](Cell cell) { return ink(cell, 2) == 0; });
  }
}

TEST_F(TiledDrawing, LinesAreWhereTiledDrawsThem) {
  std::string list;
  for (int i = 0; i < 15; ++i) {
    list += object_start();
    list += "><polyline points=\"" + points() + "\"/></object>";
  }
  draw(objects(list));
  expect_walls([&](Cell cell) { return ink(cell, kCell / 2 - 5) > 0; },
               [&](Cell cell) { return ink(cell, kCell / 2 + 2) == 0; });
}

}  // namespace
}  // namespace gridwright::testing
