#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/c/loaded.hpp"
#include "tests/support/art_project.hpp"
#include "tests/support/pictured_game.hpp"

namespace gridwright::testing {
namespace {

constexpr int kCellPixels = 16;

Rgba unpacked(uint32_t colour) {
  const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(colour >> shift); };
  return {part(24), part(16), part(8), part(0)};
}

Sprite sprite_of(int32_t game, int32_t number) {
  GridwrightSprite sprite{};
  EXPECT_EQ(gridwright_sprite(game, number, &sprite), 0);
  Image image({sprite.width, sprite.height});
  const int32_t bytes = 4 * sprite.width * sprite.height;
  EXPECT_EQ(gridwright_sprite_pixels(game, number, reinterpret_cast<uint8_t*>(image.pixels.data()), bytes), bytes);
  return std::make_shared<const Image>(std::move(image));
}

/// The screen, from nothing but what the interface gives.
Image picture_of(const Loaded& loaded, int32_t level) {
  const GridwrightView view = loaded.view();
  GridwrightLevel facts{};
  gridwright_level(loaded.game, level, &facts);
  Image image({view.screen_width * kCellPixels, view.screen_height * kCellPixels}, unpacked(facts.background));
  Raster raster(kCellPixels, {-view.screen_x * kCellPixels, -view.screen_y * kCellPixels});
  const std::vector<GridwrightItem> items = loaded.draw();
  const std::vector<GridwrightPoint> points = list_of(gridwright_draw_points, loaded.play);
  std::map<int32_t, Sprite> sprites;
  for (const GridwrightItem& item : items) {
    DrawItem drawn{.place = {{item.x, item.y}, {item.a, item.b}, {item.c, item.d}},
                   .line_width = item.line_width,
                   .colour = unpacked(item.colour)};
    if (item.shape == GRIDWRIGHT_SPRITE) {
      Sprite& sprite = sprites[item.sprite];
      drawn.sprite = sprite = sprite ? sprite : sprite_of(loaded.game, item.sprite);
    }
    // Triangles become one outline that goes back to its start after each, so that they have no seams.
    const std::span<const GridwrightPoint> own = std::span(points).subspan(static_cast<std::size_t>(item.first_point),
                                                                           static_cast<std::size_t>(item.point_count));
    for (std::size_t i = 0; i < own.size(); ++i) {
      drawn.points.push_back({own[i].x, own[i].y});
      if (item.shape == GRIDWRIGHT_TRIANGLES && i % 3 == 2)
        drawn.points.insert(drawn.points.end(), {{own[i - 2].x, own[i - 2].y}, {own[0].x, own[0].y}});
    }
    raster.draw(image, {}, drawn);
  }
  return image;
}

/// The picture of `render` may have a margin on top, for tall sprites. Floats may round an edge the other way.
void expect_as_rendered(const Image& image, const std::string& file) {
  const Image rendered = *load_image(file);
  ASSERT_EQ(image.size.width, rendered.size.width);
  const Offset margin{0, rendered.size.height - image.size.height};
  unsigned wrong = 0;
  for (unsigned number = 0; number < image.size.area(); ++number) {
    const Rgba one = image.pixels[number];
    const Rgba other = rendered.at(image.size.cell(number) + margin);
    const int gap = std::max({std::abs(one.red - other.red), std::abs(one.green - other.green),
                              std::abs(one.blue - other.blue), std::abs(one.alpha - other.alpha)});
    wrong += gap > 2 ? 1 : 0;
  }
  EXPECT_LE(wrong, image.size.area() / 2000);
}

/// Draws all the while, so that what is kept from frame to frame is tested too.
void expect_drawn_as_source(Loaded& loaded, const std::string& source, int32_t level, const std::string& actions) {
  SCOPED_TRACE(source + " " + std::to_string(level) + " " + actions);
  const TemporaryFolder folder;
  run_gridwright({"render", source, "--levels", std::to_string(level + 1), "--actions", actions, "--cell-size",
                  std::to_string(kCellPixels), "-o", folder / "a.png"});
  loaded.start(level);
  for (const std::string& inputs : {std::string(), std::string("down,left"), std::string("restart"), actions}) {
    loaded.give(inputs);
    loaded.draw();
  }
  // Whole rounds of the test art's animation.
  gridwright_advance(loaded.play, 60);
  expect_as_rendered(picture_of(loaded, level), folder / "a.png");
}

TEST(Drawing, TheCampaignLooksAsRenderDrawsIt) {
  const TemporaryFolder folder;
  Loaded loaded(files_in(export_pack(source_path("levels"), folder / "pack", {"--atlas"})));
  for (const int32_t level : {11, 14, 19, 25, 29})
    expect_drawn_as_source(loaded, source_path("levels"), level, "right,up,right");
}

TEST(Drawing, SoDoesAGamesOwnArt) {
  const TemporaryFolder folder;
  const std::string project = write_art_project(folder / "project");
  Loaded loaded(files_in(export_pack(project, folder / "pack")));
  for (const int32_t level : {0, 1, 0}) expect_drawn_as_source(loaded, project, level, "right,left");
  EXPECT_EQ(gridwright_advance(loaded.play, 0), 2);
}

TEST(Drawing, SoDoesAPuzzleScriptGamesScreen) {
  const TemporaryFolder folder;
  const std::string game = folder.write("game.txt", std::string(kPicturedGame));
  Loaded loaded(files_in(export_pack(game, folder / "pack")));
  expect_drawn_as_source(loaded, game, 0, "right,right");
  EXPECT_EQ(loaded.view().screen_x, 2);
}

float drawn_x(const Loaded& loaded, const std::string& kind) {
  const std::vector<GridwrightItem> items = loaded.draw();
  const auto item = std::ranges::find(items, loaded.find(kind).entity, &GridwrightItem::entity);
  return item != items.end() ? item->x : -1;
}

TEST(Drawing, PiecesGlideAndEffectsFade) {
  const Loaded loaded(level_file({"@c.E"}));
  EXPECT_EQ(gridwright_advance(loaded.play, 0), 0);
  loaded.give("right");
  EXPECT_FLOAT_EQ(drawn_x(loaded, "human"), 0);
  EXPECT_EQ(gridwright_advance(loaded.play, 0.05F), 1);
  EXPECT_THAT(drawn_x(loaded, "human"), ::testing::AllOf(::testing::Gt(0.1F), ::testing::Lt(0.9F)));
  EXPECT_EQ(gridwright_advance(loaded.play, 60), 0);
  EXPECT_FLOAT_EQ(drawn_x(loaded, "human"), 1);
  loaded.give("pick_up");
  EXPECT_EQ(loaded.draw().back().shape, GRIDWRIGHT_TRIANGLES);
  loaded.give("right,undo");
  EXPECT_EQ(gridwright_advance(loaded.play, 0), 0);
  EXPECT_FLOAT_EQ(drawn_x(loaded, "human"), 1);
}

TEST(Drawing, ALostPlayerKeepsItsScreen) {
  const Loaded loaded(exported_game(game_file("flickscreen 2x1", "right [ Player | Wall ] -> [ | Wall ]", "T.P.#")));
  loaded.give("right,right");
  EXPECT_EQ(loaded.find("player").entity, -1);
  EXPECT_EQ(loaded.view().screen_x, 2);
}

TEST(Drawing, AgainRoundsFollowAtTheirInterval) {
  const Loaded rolling(exported_game(
      game_file("again_interval 0.5", "right [ stationary Box | no Wall ] -> [ > Box | ] again", "PB...#T")));
  const auto box_shown_at = [&] {
    const std::vector<GridwrightItem> items = rolling.draw();
    std::vector<float> places;
    for (const GridwrightItem& item : items) {
      if (sprite_of(rolling.game, item.sprite)->pixels[0].red > 150 &&
          sprite_of(rolling.game, item.sprite)->pixels[0].green < 100)
        places.push_back(item.x);
    }
    return places;
  };
  rolling.give("up");
  EXPECT_EQ(rolling.find("box").x, 4);
  for (const float x : {2.0F, 3.0F}) {
    EXPECT_EQ(gridwright_advance(rolling.play, 0.25F), 1);
    EXPECT_THAT(box_shown_at(), ::testing::ElementsAre(x));
    gridwright_advance(rolling.play, 0.25F);
  }
  EXPECT_THAT(box_shown_at(), ::testing::ElementsAre(4.0F));
  EXPECT_EQ(gridwright_advance(rolling.play, 60), 0);
}

TEST(Drawing, TheClockStandsForAgainRoundsButNotForGlides) {
  const Loaded rolling(exported_game(
      game_file("realtime_interval 0.05", "right [ stationary Box | no Wall ] -> [ > Box | ] again", "PB...#T")));
  gridwright_advance(rolling.play, 0);
  rolling.give("tick");
  EXPECT_EQ(gridwright_is_ticking(rolling.play), 0);
  gridwright_advance(rolling.play, 60);
  EXPECT_EQ(gridwright_is_ticking(rolling.play), 1);

  const Loaded gliding(level_file({"@.E"}, R"("rules": ["realtime_interval 0.05"])"));
  gliding.give("right");
  EXPECT_EQ(gridwright_advance(gliding.play, 0), GRIDWRIGHT_STEPPING);
  EXPECT_EQ(gridwright_is_ticking(gliding.play), 1);
  gliding.give("right");
  EXPECT_EQ(gridwright_is_ticking(gliding.play), 0);
  EXPECT_EQ(gridwright_is_ticking(Loaded(level_file({"@E"})).play), 0);
}

TEST(Drawing, TheAtlasOfEachBundledMapKeepsItsAids) {
  for (const auto& map : std::filesystem::directory_iterator(source_path("assets/textures"))) {
    const TemporaryFolder folder;
    Files files = files_in(export_pack(source_path("levels/01-first-steps.json"), folder / "pack",
                                       {"--atlas", "--textures", map.path().filename().string()}));
    const std::size_t with_aids = Loaded(files).draw().size();
    constexpr std::string_view kName = R"("name": ")";
    std::string& atlas = files.at("atlas/textures.json");
    atlas.insert(atlas.find(kName) + kName.size(), "My ");
    EXPECT_LT(Loaded(files).draw().size(), with_aids) << map.path();
  }
}

TEST(Drawing, WithoutArtEachKindHasAShapeOfItsOwn) {
  const Loaded loaded(level_file({"@$c#E"}));
  std::set<std::string> pictures;
  for (const GridwrightItem& item : loaded.draw()) {
    if (item.shape != GRIDWRIGHT_SPRITE) continue;
    const Sprite sprite = sprite_of(loaded.game, item.sprite);
    pictures.emplace(reinterpret_cast<const char*>(sprite->pixels.data()), 4 * sprite->pixels.size());
  }
  EXPECT_EQ(pictures.size(), 6U);
}

TEST(Drawing, AFrameHoldsOnlyItsWindow) {
  std::vector<std::string> map(520, std::string(520, '.'));
  map[0].replace(0, 2, "@E");
  const Loaded loaded(level_file(map));
  EXPECT_EQ(gridwright_draw(loaded.play, 100, 200, 4, 3), 12);
  EXPECT_FLOAT_EQ(list_of(gridwright_draw_items, loaded.play).at(0).y, 200);
  EXPECT_EQ(gridwright_draw(loaded.play, 519, 519, 1000, 1000), 1);
  EXPECT_EQ(gridwright_draw(loaded.play, 0, 0, 520, 520), GRIDWRIGHT_BAD_ARGUMENT);
}

}  // namespace
}  // namespace gridwright::testing
