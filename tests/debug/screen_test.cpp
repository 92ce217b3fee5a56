#include <gtest/gtest.h>

#include "engine/debug/play_gif.hpp"
#include "engine/debug/screen_history.hpp"
#include "engine/pictures/raster.hpp"
#include "tests/support/rule_games.hpp"
#include "tests/support/swatches.hpp"

namespace gridwright::testing {
namespace {

/// Pawns play, a mark removes one, and grass carries it to the right.
Level screen_game(const std::vector<std::string>& rows, const std::string& setting) {
  return rule_game(rows, {setting, "player = pawn", "layer pawn", "right [ stationary pawn grass ] -> [ > pawn grass ]",
                          "late [ pawn grass ] -> again", "late [ pawn mark ] -> [ mark ]"});
}

Timeline screen_play(const Level& level, std::string_view letters) {
  Timeline timeline(must(Recording::of(level, standard_catalog())));
  for (const Action action : actions(letters)) timeline.act(action);
  return timeline;
}

TEST(Screens, AFlickscreenChangesAtItsEdgeAndTheLastMayReachPastTheBoard) {
  const Level level = screen_game({"..p..", ".....", "....."}, "flickscreen 3x2");
  EXPECT_EQ(screen_of(play(level, "d")), (Screen{{0, 0}, {3, 2}}));
  EXPECT_EQ(screen_of(play(level, "r")), (Screen{{3, 0}, {3, 2}}));
  EXPECT_EQ(screen_of(play(level, "rdd")), (Screen{{3, 2}, {3, 2}}));
  EXPECT_FALSE(screen_of(play(screen_game({"p."}, ""))));
  EXPECT_FALSE(screen_of(play(board({"@E"}))));
}

TEST(Screens, AZoomscreenIsCentredButStaysOnTheBoard) {
  const Level level = screen_game({"p......", "......."}, "zoomscreen 4x9");
  EXPECT_EQ(screen_of(play(level, "rr")), (Screen{{0, 0}, {4, 2}}));
  EXPECT_EQ(screen_of(play(level, "rrr")), (Screen{{1, 0}, {4, 2}}));
  EXPECT_EQ(screen_of(play(level, "rrrrrr")), (Screen{{3, 0}, {4, 2}}));
}

TEST(Screens, FollowTheFirstPlayerColumnByColumn) {
  EXPECT_EQ(screen_of(play(screen_game({"..p", ".p."}, "flickscreen 1x1"))), (Screen{{1, 1}, {1, 1}}));
  EXPECT_EQ(screen_of(play(screen_game({"...", "..."}, "flickscreen 2x1"))), (Screen{{0, 0}, {2, 1}}));
}

TEST(Screens, TheLastStaysOnceThePlayerIsGoneHoweverTheCursorGotThere) {
  // The second step starts a slide over two screens, and the player is lost on entering a third.
  Timeline timeline = screen_play(screen_game({"p.wwwwm."}, "flickscreen 2x1"), "rrllll");
  ScreenHistory history;
  for (const int turn : {6, 1, 2, 3, 5, 0, 4, 3}) {
    timeline.go_to({0, turn});
    const Screen expected{{turn < 2 ? 0 : 4, 0}, {2, 1}};
    EXPECT_EQ(history.at(timeline), expected) << turn;
    EXPECT_EQ(screen_after(timeline.recording(), 0, turn), expected) << turn;
  }
}

TEST(Screens, APictureOfOneIsThatPartOfTheWholePicture) {
  Painter painter = swatch_painter(R"("sheets": [{"name": "s", "image": "a.png", "tile_size": 2}], "entries": [
      {"appearance": "pawn", "image": "a.png", "region": [8, 8, 2, 4]}, {"appearance": "mark", "image": "a.png"}])");
  Level level = screen_game({std::string(30, 'm'), std::string(29, '.') + "p"}, "");
  level.decoration.emplace_back().place = DecorationLayer::Place::over;
  for (const int x : {0, 27, 28}) level.decoration[0].tiles.set({x, 0}, {Symbol("s"), x});
  const State state = play(level);
  const Image whole = render_state(state, painter, 2, {level.decoration});
  const Image part = render_state(state, painter, 2, {.decoration = level.decoration, .screen = {{{28, 0}, {3, 1}}}});
  ASSERT_EQ(part.size, (Size{6, 2}));
  EXPECT_EQ(cropped(part, {}, {4, 2}).pixels, cropped(whole, {56, 0}, {4, 2}).pixels);
  EXPECT_EQ(part.at({5, 0}).alpha, 0);
}

TEST(Screens, AGifHasTheSizeOfOneUnlessTheWholeBoardIsAskedFor) {
  Painter painter = swatch_painter(R"("entries": [])");
  const Timeline timeline = screen_play(screen_game({".p..."}, "flickscreen 2x1"), "rr");
  const auto width = [&](bool whole_board) {
    return must(encode_gif(timeline.recording(), painter, {.cell_pixels = 4, .whole_board = whole_board})).at(6);
  };
  EXPECT_EQ(width(false), 8);
  EXPECT_EQ(width(true), 20);
}

}  // namespace
}  // namespace gridwright::testing
