#include <gif_lib.h>

#include <set>

#include "engine/debug/debugger.hpp"
#include "engine/debug/play_gif.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "tests/debug/plays.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/swatches.hpp"

namespace gridwright::testing {
namespace {

TEST(Animation, TakesTheSameTimeAndPathAtAnyFrameRate) {
  for (const int rate : {20, 60, 144}) {
    Debugger debugger(played(corridor("@^E")));
    debugger.act(Action::right);
    const Value before = snapshot(debugger.timeline().state());
    const Entity hero = debugger.timeline().state().find("hero");
    double seconds = 0;
    while (debugger.animation().is_busy()) {
      const double left = std::max(0.0, 1 - seconds / kGlideSeconds);
      EXPECT_NEAR(debugger.animation().offset(hero).x, -left * left, 1e-9);
      EXPECT_FALSE(debugger.animation().effects().empty());
      debugger.advance(1.0 / rate);
      seconds += 1.0 / rate;
    }
    EXPECT_NEAR(seconds, kEffectSeconds, 0.5 / rate) << rate;
    EXPECT_TRUE(snapshot(debugger.timeline().state()) == before);
  }
}

TEST(Animation, ATeleportDoesNotGlideAndAllCanBeSwitchedOff) {
  Debugger debugger(played(corridor("@1..2.E")));
  debugger.act(Action::right);
  EXPECT_EQ(debugger.animation().offset(debugger.timeline().state().find("hero")), Vec2{});
  EXPECT_EQ(debugger.animation().effects().back().cell, (Cell{4, 0}));
  debugger.animation().set_enabled(false);
  debugger.act(Action::right);
  EXPECT_FALSE(debugger.animation().is_busy());
}

TEST(Animation, AThrownPieceHopsAndABlastShows) {
  Debugger thrown(played(board({"@T#..E"}, {{'T', {EntitySpec::of("launcher")}}})));
  thrown.act(Action::right);
  thrown.advance(kGlideSeconds);
  const Vec2 offset = thrown.animation().offset(thrown.timeline().state().find("hero"));
  EXPECT_LT(offset.x, 0);
  EXPECT_LT(offset.y, -0.5);

  Debugger blown(played(board({"@..B.E"}, {{'B', {EntitySpec::of("bomb").add("lit").set("bomb", "fuse", 1)}}})));
  blown.act(Action::wait);
  ASSERT_FALSE(blown.animation().effects().empty());
  EXPECT_EQ(blown.animation().effects().front().cell, (Cell{3, 0}));
}

TEST(Presentation, ReportsWhatExpired) {
  Presentation presentation;
  const Entity brief = presentation.world().create();
  presentation.world().emplace(brief, Lifespan{0.5});
  presentation.advance(0.25);
  EXPECT_TRUE(presentation.expired().empty());
  presentation.advance(0.25);
  EXPECT_EQ(presentation.expired(), std::vector{brief});
  EXPECT_FALSE(presentation.world().alive(brief));
}

struct Film {
  Image last_frame;
  int hundredths = 0;
  std::set<int> corner_reds{};  ///< Of the top left pixel, in any frame.
};

Film decode_gif(const std::string& path) {
  int error = 0;
  GifFileType* file = DGifOpenFileName(path.c_str(), &error);
  if (file == nullptr || DGifSlurp(file) != GIF_OK) throw std::runtime_error("cannot decode " + path);
  Film film{Image({file->SWidth, file->SHeight})};
  for (int frame = 0; frame < file->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, frame, &control);
    film.hundredths += control.DelayTime;
    const GifImageDesc& part = file->SavedImages[frame].ImageDesc;
    for (int i = 0; i < part.Width * part.Height; ++i) {
      const int index = file->SavedImages[frame].RasterBits[i];
      if (index == control.TransparentColor) continue;
      const GifColorType colour = part.ColorMap->Colors[index];
      film.last_frame.at({part.Left + i % part.Width, part.Top + i / part.Width}) = {colour.Red, colour.Green,
                                                                                     colour.Blue};
    }
    film.corner_reds.insert(film.last_frame.at({}).red);
  }
  DGifCloseFile(file, &error);
  return film;
}

TEST(Gif, EndsOnTheLastStateInItsOwnColours) {
  const TemporaryFolder folder;
  const Timeline timeline = played(corridor("@k^1D2E"), "right,pick_up,right,right,right");
  Painter painter(must(load_texture_map(source_path("assets/textures/workshop"))));
  must(save_gif(timeline.recording(), painter, folder / "play.gif", {.cell_pixels = 32}));
  const Film film = decode_gif(folder / "play.gif");
  EXPECT_EQ(film.hundredths, 70 + 4 * 25 + 150);
  const Image expected = render_state(timeline.state(), painter, 32);
  ASSERT_EQ(film.last_frame.size, expected.size);
  double error = 0;
  for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
    const Rgba a = expected.pixels[i];
    const Rgba b = film.last_frame.pixels[i];
    error += std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
  }
  EXPECT_LT(error / 3 / expected.size.area(), 2);
}

TEST(Gif, PlaysFramesTurnsTheHeroAndMakesRoomForHer) {
  const TemporaryFolder folder;
  Painter painter = swatch_painter(R"("sheets": [{"name": "s", "image": "a.png", "tile_size": [8, 16], "cell_size": 8}],
      "entries": [{"appearance": "human", "facing": "up", "sheet": "s", "frames": [2, 4, 6]},
                  {"appearance": "human", "facing": "down", "sheet": "s", "tile": 0}])");
  must(save_gif(played(board({".", "@"}), "up").recording(), painter, folder / "play.gif", {.cell_pixels = 2}));
  const Film film = decode_gif(folder / "play.gif");
  EXPECT_EQ(film.last_frame.size, (Size{2, 6}));
  EXPECT_EQ(film.hundredths, 70 + 150);
  EXPECT_EQ(film.corner_reds, (std::set{int{GifOptions{}.background.red}, 70, 134, 198}));
}

TEST(Gif, WritesNothingWhenCancelledOrOutOfRange) {
  const TemporaryFolder folder;
  const Timeline timeline = played(corridor("@.E"), "right");
  Painter painter;
  const std::string path = folder / "play.gif";
  EXPECT_FALSE(save_gif(timeline.recording(), painter, path, {.progress = [](double) { return false; }}));
  EXPECT_FALSE(save_gif(timeline.recording(), painter, path, {.first_turn = 2}));
  EXPECT_FALSE(save_gif(timeline.recording(), painter, path, {.cell_pixels = 2000}));
  EXPECT_EQ(file_stamp(path), 0);
}

}  // namespace
}  // namespace gridwright::testing
