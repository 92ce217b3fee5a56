#include <gmock/gmock.h>

#include <set>

#include "engine/level/looks.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/resolver.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};

class Drawing : public ::testing::Test {
 protected:
  Piece piece(const EntitySpec& spec) const { return resolver.resolve(spec); }

  DrawList draw(const std::vector<EntitySpec>& specs, std::uint32_t seed = 0) {
    return painter.draw_cell(resolver.resolve(Stack(specs)), seed);
  }

  /// Which of the specs each sprite shows, bottom first.
  std::vector<std::size_t> order_of(const std::vector<EntitySpec>& specs) {
    std::vector<std::size_t> order;
    for (const DrawItem& item : draw(specs)) {
      if (item.sprite) order.push_back(item.piece);
    }
    return order;
  }

  Sprite sprite_of(const EntitySpec& spec, std::uint32_t seed = 0) { return draw({spec}, seed).at(0).sprite; }
  std::optional<std::string> group_of(const EntitySpec& spec) const { return painter.group_of(piece(spec)); }

  Result<TextureMap> map_with(const std::string& keys) const {
    return load_texture_map(
        folder.write("textures.json", R"({"format": "gridwright-textures", "version": 1, )" + keys + "}"));
  }

  TemporaryFolder folder;
  Resolver resolver{Level{}, standard_catalog()};
  Painter painter{must(load_texture_map(source_path("assets/textures/workshop")))};
};

TEST_F(Drawing, BackgroundsComeFirstThenFallingPriority) {
  EXPECT_THAT(order_of({pieces::agent(), pieces::wall(), pieces::spike(), pieces::floor(), pieces::exit()}),
              ElementsAre(3, 1, 4, 2, 0));
}

TEST_F(Drawing, UpToFourCoveredIconsGoToTheCorners) {
  EXPECT_DOUBLE_EQ(draw({pieces::floor(), pieces::coin()}).back().place.right.x, 1);
  std::vector<EntitySpec> specs(5, pieces::coin());
  specs.push_back(pieces::agent());
  const DrawList list = draw(specs);
  ASSERT_EQ(list.size(), 5U);
  EXPECT_EQ(list[0].piece, 5U);
  std::set<std::pair<double, double>> corners;
  for (std::size_t i = 1; i < list.size(); ++i) {
    EXPECT_NEAR(list[i].place.right.x, 0.4, 1e-9);
    EXPECT_TRUE(stays_in_cell(list[i]));
    corners.emplace(list[i].place.origin.x, list[i].place.origin.y);
  }
  EXPECT_EQ(corners.size(), 4U);
}

TEST_F(Drawing, TheEntryWithMostComponentsPresentLessMissingWins) {
  TextureMap map;
  map.entries = {{"door", {"locked", "dead", "exit"}, "fussy"}, {"door", {}, "open"}, {"door", {"locked"}, "shut"}};
  EXPECT_EQ(map.choose("door", piece(pieces::door()))->path, "shut");
  EXPECT_EQ(map.choose("door", piece(pieces::door().remove("locked")))->path, "open");
  EXPECT_EQ(map.choose("door", piece(pieces::door().add("dead").add("exit")))->path, "fussy");
  EXPECT_EQ(map.choose("gate", piece(pieces::door())), nullptr);
}

TEST_F(Drawing, AnEntryMayAskForAFieldsValue) {
  TextureMap map;
  map.entries = {{"door", {}, "plain"},
                 {"door", {"locked.key_id=red"}, "red"},
                 {"door", {"health.health = 3"}, "three"},
                 {"door", {"locked.nothing=red", "=", "locked.=", ".="}, "never"}};
  EXPECT_EQ(map.choose("door", piece(pieces::door("red")))->path, "red");
  EXPECT_EQ(map.choose("door", piece(pieces::door("reddish")))->path, "plain");
  EXPECT_EQ(map.choose("door", piece(pieces::door().set("health", "health", 3)))->path, "three");
  EXPECT_EQ(map.choose("door", piece(pieces::door().add("health")))->path, "plain");
}

TEST_F(Drawing, TheSeedPicksFromAFolder) {
  std::set<Sprite> walls;
  for (std::uint32_t seed = 0; seed < 30; ++seed) walls.insert(sprite_of(pieces::wall(), seed));
  EXPECT_EQ(walls.size(), 3U);
  EXPECT_EQ(sprite_of(pieces::wall(), 7), sprite_of(pieces::wall(), 7));
}

TEST_F(Drawing, PiecesThatBelongTogetherShareAGroup) {
  EXPECT_EQ(group_of(pieces::key("red")), "key red");
  EXPECT_EQ(group_of(pieces::door("red")), "key red");
  EXPECT_EQ(group_of(pieces::portal("b").named("a")), group_of(pieces::portal("a").named("b")));
  EXPECT_EQ(group_of(pieces::portal("b")), group_of(pieces::portal().named("b")));
  EXPECT_EQ(group_of(pieces::bounce_pad(1)), "pad weak");
  EXPECT_EQ(group_of(pieces::bounce_pad(3)), "pad medium");
  EXPECT_EQ(group_of(pieces::bounce_pad(4)), "pad strong");
  EXPECT_EQ(group_of(pieces::poison_cloud(2)), "cloud 2");
  EXPECT_EQ(group_of(pieces::box()), std::nullopt);
}

TEST_F(Drawing, BothEndsOfAPortalPairHaveOneColourInPlay) {
  const State state = play(board({"@12"}));
  EXPECT_EQ(painter.draw_cell(state, {1, 0}).at(1).sprite, painter.draw_cell(state, {2, 0}).at(1).sprite);
}

TEST_F(Drawing, ATextureMapOrdersGroupRulesAndSetsColours) {
  const EntitySpec both = pieces::key().add("poison_cloud");
  EXPECT_EQ(group_of(both), "key a");
  painter.set_map(
      must(map_with(R"("entries": [], "group_rules": ["clouds"], "group_colours": {"cloud 1": "#0000ff"})")));
  EXPECT_EQ(group_of(both), "cloud 1");
  EXPECT_EQ(group_of(pieces::key()), std::nullopt);
  EXPECT_EQ(painter.colour_of("cloud 1"), kBlue);
  EXPECT_NEAR(hue_of(painter.colour_of("key green")), 128, 1);
}

TEST_F(Drawing, RecolouringKeepsBrightnessAndAlphaAndIsCached) {
  EXPECT_EQ(recoloured(Image({1, 1}, {200, 0, 0, 77}), 120).at({}), (Rgba{0, 200, 0, 77}));
  EXPECT_EQ(recoloured(Image({1, 1}, {90, 90, 90, 255}), 120).at({}), (Rgba{90, 90, 90, 255}));
  EXPECT_EQ(sprite_of(pieces::key("a")), sprite_of(pieces::key("a")));
  EXPECT_FALSE(sprite_of(pieces::key("a"))->pixels == sprite_of(pieces::key("b"))->pixels);
}

TEST_F(Drawing, AMoverShowsATriangleForEachStepPointingItsWay) {
  int triangles = 0;
  for (const DrawItem& item : draw({pieces::patrol({.axis = pieces::Axis::vertical, .direction = -1, .speed = 3})})) {
    if (item.points.size() != 3) continue;
    ++triangles;
    EXPECT_LT(item.points[0].y, std::min(item.points[1].y, item.points[2].y));
  }
  EXPECT_EQ(triangles, 3);
}

TEST_F(Drawing, AnUnknownAppearanceOrMissingImageIsAPlaceholder) {
  EXPECT_EQ(sprite_of(pieces::box().set("appearance", "name", "piano")), painter.sprites().placeholder("piano"));
  EXPECT_FALSE(painter.sprites().placeholder("piano")->pixels == painter.sprites().placeholder("box")->pixels);
  painter.set_map(must(map_with(R"("entries": [{"appearance": "box", "image": "box.png"}])")));
  EXPECT_EQ(sprite_of(pieces::box()), painter.sprites().placeholder("box"));
  ASSERT_EQ(painter.sprites().errors().size(), 1U);
  EXPECT_EQ(painter.sprites().errors()[0].file, folder / "box.png");

  EXPECT_FALSE(painter.sprites().is_stale());
  must(save_png(Image({1, 1}, kRed), folder / "box.png"));
  EXPECT_TRUE(painter.sprites().is_stale());
}

TEST_F(Drawing, ABoardIsRenderedFromRegionsOfASheet) {
  Image sheet({2, 1}, kRed);
  sheet.at({1, 0}) = kBlue;
  must(save_png(sheet, folder / "sheet.png"));
  painter.set_map(must(map_with(R"("entries": [{"appearance": "floor", "image": "sheet.png", "region": [0, 0, 1, 1]},
                                               {"appearance": "human", "image": "sheet.png", "region": [1, 0, 1, 1]}])")));
  const Image image = render_state(play(board({"@."}), "r"), painter, 8);
  ASSERT_EQ(image.size, (Size{16, 8}));
  EXPECT_EQ(image.at({7, 4}), kRed);
  EXPECT_EQ(image.at({8, 4}), kBlue);
}

TEST_F(Drawing, AShiftedShapeCoversOtherCellsUnlessItIsSunk) {
  EntitySpec flag =
      EntitySpec{}.add("shape").set(Colour{kBlue}).set(Transform{.offset = {1, 0}, .scale = {1, 1}, .shear = {}});
  const auto pixel_beside = [&] {
    return render_state(play(board({"x#@"}, {{'x', {flag}}})), painter, 16).at({24, 8});
  };
  EXPECT_EQ(pixel_beside(), kBlue);
  flag.set(Depth{-1});
  EXPECT_NE(pixel_beside(), kBlue);
}

TEST_F(Drawing, ATextureMapSavesAndLoadsUnchanged) {
  const TextureMap map =
      must(map_with(R"("name": "Mine", "group_rules": ["pads"], "group_colours": {"key a": "#102030"},
      "entries": [{"appearance": "a", "with": ["dead"], "image": "a.png", "region": [1, 2, 3, 4]},
                  {"appearance": "b", "folder": "many"}])"));
  must(save_texture_map(map, folder / "copy.json"));
  EXPECT_TRUE(must(load_texture_map(folder / "copy.json")) == map);
}

TEST_F(Drawing, AMalformedTextureMapNamesThePlace) {
  const std::map<std::string, std::string> mistakes{
      {R"("name": "x")", "/entries: must be a list"},
      {R"("entries": [{"appearance": "a"}])", "/entries/0: an entry needs an image or a folder"},
      {R"("entries": [{"appearance": "a", "imgae": "a.png"}])", R"(nearest is "image")"},
      {R"("entries": [{"appearance": "a", "image": "a.png", "region": [0, 0, 0, 1]}])", "/entries/0/region"},
      {R"("entries": [], "group_colors": {})", R"(nearest is "group_colours")"},
      {R"("entries": [], "group_colours": ["#ffffff"])", "/group_colours: must be an object"},
      {R"("entries": [], "group_colours": {"key a": "red"})", "/group_colours/key a: must be a colour"}};
  for (const auto& [keys, message] : mistakes) EXPECT_THAT(map_with(keys).error().text(), HasSubstr(message));
}

TEST_F(Drawing, SpritesTurnWithTheirPieces) {
  const auto nose_of = [&](const char* facing) {
    return draw({EntitySpec::of("laser").set("laser", "facing", facing)}).at(0).place({1, 0.5});
  };
  EXPECT_THAT((std::array{nose_of("up"), nose_of("down"), nose_of("left"), nose_of("right")}),
              ElementsAre(Vec2{0.5, 0}, Vec2{0.5, 1}, Vec2{0, 0.5}, Vec2{1, 0.5}));
  EXPECT_EQ(draw({EntitySpec::of("mirror").set("mirror", "slant", "falling")}).at(0).place({1, 0}), Vec2{});
}

TEST_F(Drawing, ACrateCoversItsFourCells) {
  const Image bare = render_state(play(board({"..@", "..."})), painter, 8);
  const Image image = render_state(play(board({"x.@", "..."}, {{'x', {EntitySpec::of("crate")}}})), painter, 8);
  EXPECT_NE(image.at({12, 12}), bare.at({12, 12}));
  EXPECT_EQ(image.at({20, 12}), bare.at({20, 12}));
}

TEST_F(Drawing, SourcesAndWhatTheyPowerAreGroupedByChannel) {
  EXPECT_EQ(group_of(EntitySpec::of("plate").set("source", "channel", "north")), "channel north");
  EXPECT_EQ(group_of(EntitySpec::of("gate").set("powered", "channel", "north")), "channel north");
  EXPECT_EQ(group_of(EntitySpec::of("gate").set("powered", "channel", "")), std::nullopt);
}

TEST_F(Drawing, AnUnknownGroupRuleIsReported) {
  const auto errors =
      unknown_group_rules(must(map_with(R"("entries": [], "group_rules": ["keys", "chanels"])")), standard_style());
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].place, "/group_rules/1");
  EXPECT_THAT(errors[0].message, HasSubstr("chanels"));
}

TEST_F(Drawing, BoardOverlaysMarkTheCellsThatPiecesReach) {
  const auto marked = [](const std::vector<std::string>& rows) {
    const Symbols symbols{{'L', {EntitySpec::of("laser")}},   {'/', {EntitySpec::of("mirror")}},
                          {'B', {EntitySpec::of("bomb")}},    {'G', {EntitySpec::of("guard").set("guard", "range", 2)}},
                          {'w', {EntitySpec::of("wire")}},    {'P', {EntitySpec::of("plate")}},
                          {'T', {EntitySpec::of("launcher")}}};
    const BoardArt art = draw_board_overlays(standard_style(), play(board(rows, symbols)));
    std::string cells;
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < std::ssize(rows[0]); ++x) cells += art.at({x, y}) != nullptr ? 'x' : '.';
      cells += ' ';
    }
    return cells;
  };
  EXPECT_EQ(marked({"@...", "L./."}), "..x. .xx. ");
  EXPECT_EQ(marked({"@.B#."}), ".xx.. ");
  EXPECT_EQ(marked({"@G..."}), "..xx. ");
  EXPECT_EQ(marked({"@Pww."}), ".xxx. ");
  EXPECT_EQ(marked({"@T#..."}), "..xxx. ");
  EXPECT_EQ(marked({"@$.E"}), ".... ");
}

TEST_F(Drawing, WhatIsAddedUnderLiesBetweenTheFloorAndThePieces) {
  BoardArt art;
  art.add_under({}, {.colour = kRed});
  art.add_over({}, {.colour = kBlue});
  std::vector<Rgba> colours;
  for (const DrawItem& item : art.merged({}, draw({pieces::box(), pieces::floor()}))) colours.push_back(item.colour);
  EXPECT_THAT(colours, ElementsAre(Rgba{}, kRed, Rgba{}, kBlue));
}

TEST_F(Drawing, BothBundledMapsHaveADistinctPictureForEveryPiece) {
  std::vector<EntitySpec> specs{pieces::agent().add("dead"), pieces::door().remove("locked"), pieces::chaser("x"),
                                pieces::box().remove("pushable"), pieces::monster().add("dead")};
  for (const Prefab& prefab : standard_catalog().prefabs) {
    // An overlay tells this one from a gate.
    if (prefab.name != "latching_gate") specs.push_back(EntitySpec::of(prefab.name));
  }
  for (const char* name : {"strong_agent", "wraith", "twin", "guard"})
    specs.push_back(EntitySpec::of(name).add("dead"));
  for (const char* name : {"plate", "switch", "receiver"})
    specs.push_back(EntitySpec::of(name).set("source", "on", true));
  for (const char* name : {"laser", "turret"}) specs.push_back(EntitySpec::of(name).add("powered"));
  for (const char* name : {"shot", "filled_pit"}) specs.push_back(pieces::floor().set("appearance", "name", name));
  specs.insert(specs.end(), {EntitySpec::of("gate").remove("blocking"), EntitySpec::of("bomb").add("lit"),
                             EntitySpec::of("powered_conveyor").set("powered", "on", true),
                             EntitySpec::of("trigger").set("trigger", "fired", true)});
  for (const char* name : {"mud", "water", "grass"}) specs.push_back(pieces::floor().set("appearance", "name", name));
  for (const std::string name : {"workshop", "paper"}) {
    const TextureMap map = must(load_texture_map(source_path("assets/textures/" + name)));
    SpriteBank bank(image_files());
    std::set<std::string> paths;
    for (const EntitySpec& spec : specs) {
      const TextureEntry* entry = map.choose(piece(spec).get<Appearance>()->name.text(), piece(spec));
      ASSERT_NE(entry, nullptr) << name << " " << spec.prefab;
      paths.insert(entry->path);
      for (std::uint32_t seed = 0; seed < 20; ++seed) bank.sprite(map, *entry, seed);
    }
    EXPECT_EQ(paths.size(), specs.size()) << name;
    EXPECT_THAT(bank.errors(), IsEmpty()) << name;
  }
}

}  // namespace
}  // namespace gridwright::testing
