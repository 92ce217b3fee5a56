#include <gmock/gmock.h>

#include <set>

#include "engine/level/looks.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/resolver.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/swatches.hpp"

namespace gridwright::testing {
namespace {

class OwnArt : public ::testing::Test {
 protected:
  /// Tile n of "s" starts at (2n, 0) of the image, and tile n of "tall" and "big" at (2n, 0) and (4n, 0).
  static Painter with_entries(const std::string& entries, const std::string& more = "") {
    return swatch_painter(more + R"("sheets": [{"name": "s", "image": "a.png", "tile_size": 2, "columns": 32},
        {"name": "tall", "image": "a.png", "tile_size": [2, 4], "cell_size": 2},
        {"name": "big", "image": "a.png", "tile_size": 4, "cell_size": 2},
        {"name": "gone", "image": "gone.png"}],
        "entries": [)" + entries +
                          R"(, {"appearance": "floor", "sheet": "s", "tile": 31}])");
  }

  static int tile_shown(const DrawList& list) { return list.back().sprite->at({}).red / 8; }
  static Tile tile(const char* sheet, int number, std::uint8_t flips = 0) { return {Symbol(sheet), number, flips}; }

  static Image decorated(const Level& level, Painter& painter) {
    return render_state(play(level), painter, 2, {level.decoration});
  }

  const std::string hero = R"({"appearance": "human", "sheet": "s", "tile": 1})";
  const std::string tall_hero = R"({"appearance": "human", "sheet": "tall", "tile": 1})";
  Resolver resolver{Level{}, standard_catalog()};
};

TEST_F(OwnArt, ATallSpriteKeepsItsPixelsAndThePictureMakesRoom) {
  Painter painter = with_entries(R"({"appearance": "human", "image": "a.png", "region": [8, 8, 2, 3]})");
  const Image image = render_state(play(board({"@."})), painter, 6);
  ASSERT_EQ(image.size, (Size{12, 9}));
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 6; ++x) EXPECT_EQ(image.at({x, y}), Swatches::at(8 + x / 3, 8 + y / 3));
  }
  EXPECT_EQ(image.at({8, 0}).alpha, 0);
  EXPECT_EQ(render_state(play(board({"..", "@."})), painter, 6).size, (Size{12, 12}));
}

TEST_F(OwnArt, AWideImageKeepsItsShapeUnlessItIsGround) {
  Painter painter = swatch_painter(R"("entries": [{"appearance": "floor", "image": "a.png", "region": [0, 0, 4, 2]},
                                                  {"appearance": "human", "image": "a.png", "region": [0, 0, 4, 2]}])");
  const DrawList list = painter.draw_cell(play(board({"@"})), {});
  EXPECT_EQ(bounds_of(list.at(0)).height, 1);
  EXPECT_EQ(bounds_of(list.at(1)).height, 0.5);
}

TEST_F(OwnArt, ThePivotStandsOnTheCellsBottomEdge) {
  Painter painter = with_entries(R"({"appearance": "human", "sheet": "big", "tile": 0, "pivot": [1, 3]})");
  const Image image = render_state(play(board({"@"})), painter, 2);
  EXPECT_EQ(image.size, (Size{4, 4}));
  const Rectangle box = bounds_of(painter.draw_cell(play(board({"@"})), {}).back());
  EXPECT_EQ((Vec2{box.x, box.y}), (Vec2{0, -0.5}));
}

TEST_F(OwnArt, ASpriteDrawnForAFootprintIsNotStretched) {
  for (const std::string sheet : {"big", "s"}) {
    Painter painter = with_entries(R"({"appearance": "crate", "tile": 0, "sheet": ")" + sheet + R"("})");
    const Rectangle box = bounds_of(painter.draw_cell(resolver.resolve(Stack({EntitySpec::of("crate")})), 0).at(0));
    EXPECT_EQ((std::array{box.x, box.y, box.width, box.height}), (std::array{0.0, 0.0, 2.0, 2.0})) << sheet;
  }
}

TEST_F(OwnArt, LowerRowsCoverHigherOnes) {
  Painter painter = with_entries(tall_hero + R"(, {"appearance": "wall", "sheet": "tall", "tile": 5},
      {"appearance": "box", "sheet": "s", "tile": 9}, {"appearance": "crate", "sheet": "big", "tile": 6},
      {"appearance": "coin", "sheet": "tall", "tile": 7, "pivot": [1, 2]})");
  const Image column = render_state(play(board({".", "#", "@", "#", "c", "$"})), painter, 2);
  EXPECT_EQ(column.at({0, 2}), Swatches::at(2, 0));
  EXPECT_EQ(column.at({0, 4}), Swatches::at(10, 0));
  EXPECT_EQ(column.at({0, 10}), Swatches::at(18, 0));
  const Level yard = board({"x.", "..", "@."}, {{'x', {EntitySpec::of("crate")}}});
  EXPECT_EQ(render_state(play(yard), painter, 2).at({0, 2}), Swatches::at(2, 0));
}

TEST_F(OwnArt, ASheetHasMarginSpacingAndATransparentColour) {
  Painter painter = swatch_painter(R"("sheets": [{"name": "s", "image": "a.png", "tile_size": [10, 20], "margin": 2,
      "spacing": 3, "transparent": "#3c64ff"}])");
  const Sheet& sheet = painter.map().sheets[0];
  EXPECT_EQ(painter.sprites().grid_of(painter.map(), sheet), (Size{5, 2}));
  const Sprite sprite = painter.sprites().tile(painter.map(), sheet, 6);
  EXPECT_EQ(sprite->size, (Size{10, 20}));
  EXPECT_EQ(sprite->at({0, 0}).alpha, 0);
  EXPECT_EQ(sprite->at({1, 0}), Swatches::at(16, 25));
  EXPECT_EQ(painter.sprites().find_tile(painter.map(), sheet, 10), nullptr);
  EXPECT_THAT(painter.sprites().errors().at(0).message, ::testing::HasSubstr("has no tile 10"));
}

TEST_F(OwnArt, FramesGoByTheClock) {
  Painter painter = with_entries(R"({"appearance": "human", "sheet": "s", "frames": [3, [9, 0], [4, 50]]})");
  const State state = play(board({"@"}));
  const auto frame_at = [&](double seconds) {
    const int shown = tile_shown(painter.draw_cell(state, {}, {}, seconds));
    return std::pair(shown, painter.take_next_frame().value());
  };
  EXPECT_EQ(frame_at(0), std::pair(3, 0.1));
  EXPECT_EQ(frame_at(0.1), std::pair(4, 0.15));
  EXPECT_EQ(frame_at(1.5), std::pair(3, 1.6));
  EXPECT_TRUE(painter.dependence_of(resolver.resolve(Stack({pieces::agent()}))).on_time);
  EXPECT_FALSE(painter.dependence_of(resolver.resolve(Stack({pieces::floor()}))).on_time);
}

TEST_F(OwnArt, APieceLooksTheWayThatItFacesOrLastMoved) {
  Painter painter = with_entries(R"({"appearance": "human", "facing": "right", "sheet": "s", "tile": 1},
      {"appearance": "human", "facing": "down", "sheet": "s", "tile": 2},
      {"appearance": "laser", "facing": "up", "sheet": "s", "tile": 3}, {"appearance": "laser", "sheet": "s", "tile": 4})");
  const Level level = board({"...", ".@.", "..."});
  const auto after = [&](const char* moves) {
    Headings headings;
    const State state = play(level, moves);
    headings.follow(play(level), state);
    const DrawList list = painter.draw_cell(state, agent_cell(state), headings);
    return std::pair(tile_shown(list), list.back().place.right);
  };
  EXPECT_EQ(after(""), std::pair(2, Vec2{1, 0}));
  EXPECT_EQ(after("r"), std::pair(1, Vec2{1, 0}));
  EXPECT_EQ(after("l"), std::pair(1, Vec2{-1, 0}));
  EXPECT_EQ(after("u"), std::pair(2, Vec2{1, 0}));
  for (const auto& [facing, number] : {std::pair("up", 3), std::pair("down", 4)}) {
    const DrawList list =
        painter.draw_cell(resolver.resolve(Stack({EntitySpec::of("laser").set("laser", "facing", facing)})), 0);
    EXPECT_EQ(std::pair(tile_shown(list), list.back().place.right), std::pair(number, Vec2{1, 0}));
  }
}

TEST_F(OwnArt, TerrainGoesByItsNeighbours) {
  const auto walls = [&](const std::string& keys) {
    Painter painter = with_entries(
        R"({"appearance": "wall", "sheet": "s", "terrain": {"kind": "edges", "tiles": [[0, 0], [4, 1], [64, 2], [68, 3], [85, 4]])" +
        keys + "}}");
    const State state = play(board({"##D@"}));
    return std::array{tile_shown(painter.draw_cell(state, {0, 0})), tile_shown(painter.draw_cell(state, {1, 0}))};
  };
  EXPECT_EQ(walls(R"(, "joins_outside": false)"), (std::array{1, 2}));
  EXPECT_EQ(walls(R"(, "joins_outside": false, "joins": ["door"])"), (std::array{1, 3}));
  EXPECT_EQ(walls(R"(, "joins": ["door"])"), (std::array{4, 4}));
}

TEST_F(OwnArt, VariantsGoByCellAndSeedAndStayWithAMovingPiece) {
  Painter painter = with_entries(R"({"appearance": "human", "sheet": "s", "tiles": [0, 1, 2, 3, 4, 5, 6, 7]},
      {"appearance": "wall", "sheet": "s", "tiles": [0, 0, 0, 1]})");
  const auto row_for = [&](std::uint32_t seed) {
    std::vector<int> row;
    for (Cell cell; cell.x < 400; ++cell.x)
      row.push_back(tile_shown(painter.draw_cell(resolver.resolve(Stack({pieces::wall()})), seed, {cell})));
    return row;
  };
  EXPECT_EQ(row_for(1), row_for(1));
  EXPECT_NE(row_for(1), row_for(2));
  EXPECT_NEAR(static_cast<double>(std::ranges::count(row_for(1), 1)), 100, 30);

  const Level level = board({"@....."});
  std::set<int> tracked;
  std::set<int> untracked;
  for (std::string moves; moves.size() < 6; moves += 'r') {
    const State state = play(level, moves);
    Headings headings;
    headings.follow(play(level), state);
    tracked.insert(tile_shown(painter.draw_cell(state, agent_cell(state), headings)));
    untracked.insert(tile_shown(painter.draw_cell(state, agent_cell(state))));
  }
  EXPECT_EQ(tracked.size(), 1U);
  EXPECT_EQ(untracked.size(), 1U);
}

TEST_F(OwnArt, DecorationHasThreePlaces) {
  Painter painter = with_entries(hero);
  Level level = board({"@.."});
  level.board.set({2, 0}, Stack());
  DecorationLayer& layer = level.decoration.emplace_back();
  for (int x = 0; x < 3; ++x) layer.tiles.set({x, 0}, tile("s", 5));
  const auto shown = [&](DecorationLayer::Place place) {
    layer.place = place;
    const Image image = decorated(level, painter);
    return std::array{image.at({0, 0}).red / 8, image.at({2, 0}).red / 8, image.at({4, 0}).red / 8};
  };
  EXPECT_EQ(shown(DecorationLayer::Place::under), (std::array{1, 31, 5}));
  EXPECT_EQ(shown(DecorationLayer::Place::ground), (std::array{1, 5, 5}));
  EXPECT_EQ(shown(DecorationLayer::Place::over), (std::array{5, 5, 5}));
  layer.is_visible = false;
  EXPECT_EQ(shown(DecorationLayer::Place::over), (std::array{1, 31, 0}));
}

TEST_F(OwnArt, TilesAreFlippedTintedRepeatedAndClipped) {
  Painter painter = with_entries(hero);
  Level level = board({"...", "..@"});
  DecorationLayer& layer = level.decoration.emplace_back();
  layer.tiles.set({0, 0}, tile("tall", 0, Tile::kFlipDiagonal | Tile::kFlipX));
  layer.tiles.set({-1, 2}, tile("big", 1));
  Image image = decorated(level, painter);
  ASSERT_EQ(image.size, (Size{6, 4}));
  EXPECT_EQ(image.at({0, 0}), Swatches::at(0, 3));
  EXPECT_EQ(image.at({3, 1}), Swatches::at(1, 0));
  EXPECT_EQ(image.at({0, 2}), Swatches::at(6, 0));

  layer = {.place = DecorationLayer::Place::over, .tint = {255, 255, 0}, .offset = {0.5, 0}, .repeats_x = true};
  layer.tiles.set({40, 1}, tile("s", 2));
  image = decorated(level, painter);
  EXPECT_EQ(image.at({0, 2}), (Rgba{20, 0, 0}));
  EXPECT_EQ(image.at({5, 2}), (Rgba{16, 0, 0}));
  EXPECT_EQ(image.at({0, 0}), Swatches::at(62, 0));
}

TEST_F(OwnArt, ASeeThroughLayerIsRoundedAsInTiled) {
  Painter painter = with_entries(hero);
  Level level = board({".@"});
  level.decoration.push_back({.opacity = 0.49});
  level.decoration[0].tiles.set({}, tile("s", 4));
  // 124 parts of the tile's 32 to 131 of the floor's 248 make 142.96.
  EXPECT_EQ(decorated(level, painter).at({0, 0}).red, 143);
}

TEST_F(OwnArt, AMissingImageOrSheetIsAPlaceholderAndOneWarning) {
  Painter painter = with_entries(R"({"appearance": "human", "sheet": "gone", "tile": 1})");
  Level level = board({"@.."});
  DecorationLayer& layer = level.decoration.emplace_back();
  layer.tiles.set({1, 0}, tile("gone", 2));
  layer.tiles.set({2, 0}, tile("unheard of", 2));
  const DrawList list = painter.draw_decoration(layer, level.size(), {}, {2, 0});
  ASSERT_EQ(list.size(), 2U);
  EXPECT_EQ(list[0].sprite, painter.sprites().placeholder("gone"));
  EXPECT_EQ(painter.draw_cell(play(level), {}).back().sprite, painter.sprites().placeholder("human"));
  ASSERT_EQ(painter.sprites().errors().size(), 2U);
  EXPECT_EQ(painter.sprites().errors()[0].file, "gone.png");
}

TEST_F(OwnArt, ABankStopsAtItsLimit) {
  SpriteBank bank(std::make_shared<Swatches>(), std::size_t{3} * 64 * 64);
  int made = 0;
  for (int i = 0; i < 300; ++i) {
    made += bank.find_image({}, {.appearance = "a", .path = "a.png"}, 0, i) ? 1 : 0;
    made += bank.find_image({}, {.appearance = "a", .path = std::to_string(i)}, 0) ? 1 : 0;
  }
  EXPECT_EQ(made, 2);
  EXPECT_EQ(bank.errors().size(), 100U);
}

TEST_F(OwnArt, AidsStayOffUnlessAskedFor) {
  const std::string key = R"({"appearance": "key", "sheet": "s", "tile": 1})";
  const std::vector<Piece> pieces = resolver.resolve(Stack({pieces::key("red").add("moving")}));
  const auto items = [&](const std::string& keys, bool is_editing = false) {
    const DrawList list = with_entries(key, keys).draw_cell(pieces, 0, {.is_editing = is_editing});
    return std::pair(list.size(), list[0].sprite->at({}) != Swatches::at(2, 0));
  };
  EXPECT_EQ(items(""), std::pair(std::size_t{1}, false));
  EXPECT_EQ(items(R"("group_rules": ["keys"], )"), std::pair(std::size_t{3}, true));
  EXPECT_GT(items("", true).first, 3U);
  EXPECT_EQ(items(R"("shows_aids": true, )"), items("", true));
}

TEST_F(OwnArt, TheBaseKeepsItsAidsAndBeamsAreNoAid) {
  const State state = play(board({"@k..", "B..L"}, {{'B', {EntitySpec::of("bomb")}},
                                                    {'L', {EntitySpec::of("laser").set("laser", "facing", "up")}}}));
  const auto over_workshop = [&](const std::string& entries) {
    return Painter(
        must(over_its_base(with_entries(entries, R"("base": "workshop", )").map(), source_path("assets/textures"))),
        standard_style(), std::make_shared<Swatches>());
  };
  Painter plain = over_workshop(hero);
  EXPECT_EQ(plain.draw_cell(state, {1, 0}).size(), 4U);
  EXPECT_NE(plain.draw_board_art(state).at({1, 1}), nullptr);
  const Painter own = over_workshop(
      R"({"appearance": "bomb", "sheet": "s", "tile": 1}, {"appearance": "laser", "sheet": "s", "tile": 1})");
  EXPECT_EQ(own.draw_board_art(state).at({1, 1}), nullptr);
  EXPECT_NE(own.draw_board_art(state).at({3, 0}), nullptr);
}

}  // namespace
}  // namespace gridwright::testing
