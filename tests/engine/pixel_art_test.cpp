#include "engine/render/pixel_art.hpp"

#include <gmock/gmock.h>

#include "engine/level/resolver.hpp"
#include "engine/pictures/atlas.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/swatches.hpp"

namespace gridwright::testing {
namespace {

class WrittenPixels : public ::testing::Test {
 protected:
  static constexpr Rgba kRed{255, 0, 0};
  static constexpr Rgba kGreen{0, 255, 0};
  static constexpr Rgba kNight{0, 0, 64};

  static std::string fault_in(const std::string& keys) {
    return parse_texture_map(R"({"format": "gridwright-textures", "version": 2, "entries": [{"appearance": "a", )" +
                             keys + "}]}")
        .error()
        .text();
  }

  Painter painter = swatch_painter(R"("background": "#000040", "entries": [
      {"appearance": "floor", "colours": ["#00ff00"], "pixels": ["00.", "00.", "00."]},
      {"appearance": "human", "colours": ["#00000000", "#ff0000"], "pixels": ["10.", "...", "..1"]},
      {"appearance": "key", "colours": ["#ff0000"], "pixels": ["0"]},
      {"appearance": "wall", "colours": ["#00000000"], "pixels": ["0"]}])");
  Resolver resolver{Level{}, standard_catalog()};
};

TEST_F(WrittenPixels, ClearOnesShowWhatIsBelowAndThenTheBackground) {
  const Image image = render_state(play(board({"@"})), painter, 6);
  const std::array<Rgba, 9> expected{kRed, kGreen, kNight, kGreen, kGreen, kNight, kGreen, kGreen, kRed};
  for (unsigned i = 0; i < image.size.area(); ++i) {
    const Cell pixel = image.size.cell(i);
    EXPECT_EQ(image.at(pixel), expected.at(Size{3, 3}.number({pixel.x / 2, pixel.y / 2}))) << i;
  }
  EXPECT_TRUE(painter.sprites().errors().empty());
}

TEST_F(WrittenPixels, ABlankPictureShowsOnlyWhileEditing) {
  const std::span wall(resolver.prefab("wall"), 1);
  EXPECT_TRUE(painter.draw_cell(wall, 0).empty());
  EXPECT_FALSE(painter.draw_cell(wall, 0, {.is_editing = true}).empty());
}

TEST_F(WrittenPixels, AreWrittenWholeInVersionTwoAndNameNoFile) {
  const TextureMap& map = painter.map();
  EXPECT_EQ(must(parse_texture_map(write_texture_map(map))), map);
  EXPECT_TRUE(map.files().empty());
  EXPECT_EQ(moved_to(map, "elsewhere").entries, map.entries);
  TextureMap plain;
  EXPECT_THAT(write_texture_map(plain), ::testing::HasSubstr(R"("version": 1)"));
  plain.background = kNight;
  EXPECT_THAT(write_texture_map(plain), ::testing::HasSubstr(R"("version": 2)"));
  plain.background.reset();
  plain.entries = map.entries;
  EXPECT_THAT(write_texture_map(plain), ::testing::HasSubstr(R"("version": 2)"));
}

TEST_F(WrittenPixels, FaultsAreNamedWithTheirPlace) {
  using ::testing::HasSubstr;
  const std::string red = R"("colours": ["#ff0000"], )";
  EXPECT_THAT(fault_in(red + R"("pixels": ["0", "1"])"), HasSubstr("/pixels/1: a pixel is"));
  EXPECT_THAT(fault_in(red + R"("pixels": ["00", "0"])"), HasSubstr("has 1 pixel, and the first row 2"));
  EXPECT_THAT(fault_in(red + R"("pixels": [])"), HasSubstr("1 to 64 rows"));
  EXPECT_THAT(fault_in(red + R"("pixels": "0")"), HasSubstr("a list of rows"));
  EXPECT_THAT(fault_in(red + R"("pixels": [")" + std::string(65, '0') + "\"]"), HasSubstr("1 to 64 pixels"));
  EXPECT_THAT(fault_in(red + R"("image": "a.png")"), HasSubstr("only goes with pixels"));
  EXPECT_THAT(fault_in(R"("image": "a.png", "pixels": ["."])"), HasSubstr("or else a sheet or pixels"));
  EXPECT_THAT(fault_in(R"("colours": ["red"], "pixels": ["0"])"), HasSubstr("/colours/0: must be a colour"));
  TextureMap twice = painter.map();
  twice.entries.push_back(twice.entries.front());
  EXPECT_EQ(texture_warnings(twice, "", standard_style(), standard_catalog()).at(0).place, "/entries/4");
}

TEST_F(WrittenPixels, KeepTheirLookOverAMapWithEditingAids) {
  TextureMap lower;
  lower.shows_aids = true;
  lower.background = kRed;
  painter.set_map(laid_over(painter.map(), lower));
  const DrawList key = painter.draw_cell(std::span(resolver.prefab("key"), 1), 0);
  ASSERT_EQ(key.size(), 1U);
  EXPECT_EQ(key[0].sprite->at({}), kRed);
  EXPECT_EQ(painter.map().background, kNight);
  EXPECT_EQ(laid_over({}, lower).background, kRed);
}

TEST_F(WrittenPixels, GoIntoAnAtlasAsImages) {
  const Atlas atlas = must(make_atlas(painter.map(), {{"human"}, {}, {0}}, "atlas.png", painter.sprites()));
  const TextureEntry& entry = atlas.map.entries.at(0);
  EXPECT_FALSE(entry.pixels);
  EXPECT_EQ(cropped(atlas.image, entry.region.value().corner, entry.region.value().size).pixels,
            image_of(painter.map().entries.at(1).pixels.value()).pixels);
  EXPECT_EQ(atlas.map.background, kNight);
}

TEST_F(WrittenPixels, AreEnlargedAWholeNumberOfTimes) {
  EXPECT_EQ(crisp_cell_pixels(painter.map(), 64), 63);
  EXPECT_EQ(crisp_cell_pixels(painter.map(), 2), 2);
  EXPECT_EQ(crisp_cell_pixels({}, 64), 64);
}

}  // namespace
}  // namespace gridwright::testing
