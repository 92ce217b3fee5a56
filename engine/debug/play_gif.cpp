#include "engine/debug/play_gif.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/debug/compare.hpp"
#include "engine/debug/heading_history.hpp"
#include "engine/debug/replay.hpp"
#include "engine/debug/screen_history.hpp"
#include "engine/pictures/gif_writer.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/animation.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/settled.hpp"

namespace gridwright {
namespace {

constexpr int kUsualCellPixels = 48;
constexpr int kUsualLongestSide = 960;
constexpr int kLargestGifSide = 4096;

// In hundredths of a second, as GIF counts. Viewers slow down anything under 2.
constexpr int kShortestDelay = 2;
constexpr int kFrameDelay = 4;
constexpr int kOpeningDelay = 70;
constexpr int kClosingDelay = 150;

/// Draws a state and its animation. A cell's draw list is kept until a turn touches the cell, unless it can change
/// without that.
class Camera {
 public:
  Camera(Painter& painter, const Level& level, int cell_pixels, Margins margins)
      : painter_(&painter),
        board_(level.size()),
        cell_pixels_(cell_pixels),
        framing_{margins, &painter, level.decoration},
        lists_(board_.area()) {}

  void forget(std::span<const Cell> cells) {
    for (const Cell cell : cells) {
      if (board_.contains(cell)) lists_[board_.number(cell)].reset();
    }
  }

  void turn_to(Screen screen) { framing_.margins = margins_of(screen, board_, cell_pixels_); }

  void look_over(const State& state) {
    art_ = painter_->draw_board_art(state);
    if (painter_->needs_headings()) std::ranges::fill(lists_, std::nullopt);
  }

  Image shoot(const State& state, const Headings& headings, const Animation& animation) {
    const std::vector<PlacedItem> effects = animation.effects();
    std::optional<double> next;
    const auto note_next_frame = [&] {
      const std::optional<double> due = painter_->take_next_frame();
      if (due) next = std::min(*due, next.value_or(*due));
      return due.has_value();
    };
    const auto draw_cell = [&](Cell cell) {
      note_next_frame();
      std::optional<DrawList>& kept = lists_[board_.number(cell)];
      if (!kept) kept = painter_->draw_cell(state, cell, headings, framing_.seconds);
      DrawList list = art_.merged(cell, *kept);
      if (note_next_frame()) kept.reset();
      animation.displace(state, cell, list);
      for (const PlacedItem& effect : effects) {
        if (effect.cell == cell) list.push_back(effect.item);
      }
      return list;
    };
    painter_->take_next_frame();
    Image image = render_board(board_, cell_pixels_, draw_cell, framing_);
    note_next_frame();
    still_for_ = next ? static_cast<int>(std::min(std::ceil(*next * 100 - 1e-6) - clock_, 1e6)) : kForEver;
    return image;
  }

  /// How long it is from the last shot until a sprite goes on to its next frame.
  int still_for() const { return still_for_; }
  void wait(int delay) {
    clock_ += delay;
    framing_.seconds = clock_ / 100.0;
  }

 private:
  static constexpr int kForEver = std::numeric_limits<int>::max();

  Painter* painter_;
  Size board_;
  int cell_pixels_;
  Framing framing_;
  std::vector<std::optional<DrawList>> lists_;
  BoardArt art_;
  int clock_ = 0;
  int still_for_ = kForEver;
};

/// Adds `delay` worth of frames: short ones while anything moves, then one for each frame of the sprites.
void film(const State& state, const Headings& headings, Animation& animation, Camera& camera, GifWriter& gif,
          int delay) {
  camera.look_over(state);
  while (delay > 0) {
    const bool glides = animation.is_busy();
    int shown = glides && delay >= kFrameDelay + kShortestDelay ? kFrameDelay : delay;
    animation.advance(shown / 100.0);
    const Image image = camera.shoot(state, headings, animation);
    if (animation.is_enabled()) {
      if (const int still = std::max(camera.still_for(), kFrameDelay); still <= shown - kShortestDelay) shown = still;
      camera.wait(shown);
    }
    gif.add_frame(image, shown);
    delay -= shown;
  }
}

/// Every frame of a GIF has one size, so these hold what overhangs the board at any turn.
Margins margins_of_play(Replay replay, int last_turn, Headings headings, Painter& painter, int cell_pixels) {
  const Size board = replay.state().world().size();
  const auto draw_cell = [&](Cell cell) { return painter.draw_cell(replay.state(), cell, headings); };
  Margins margins = margins_for(board, cell_pixels, draw_cell);
  while (replay.turn() < last_turn && replay.next()) {
    const Events events = replay.record().events();
    headings.follow(replay.state(), *events.journal, events.changes);
    for (const Cell cell : cells_touched(replay.state(), events)) {
      if (board.contains(cell)) margins.include(draw_cell(cell), cell, board, cell_pixels);
    }
  }
  return margins;
}

}  // namespace

Result<std::string> encode_gif(const Recording& recording, Painter& painter, const GifOptions& options) {
  const Point last = recording.clamped({options.branch, options.last_turn.value_or(std::numeric_limits<int>::max())});
  const int turns = last.turn - options.first_turn;
  if (options.first_turn < 0 || turns < 0) {
    return Error{"", "", fmt::format("the first turn must be from 0 to {}, not {}", last.turn, options.first_turn)};
  }
  if (turns > kMostGifTurns) {
    return Error{"", "",
                 fmt::format("a GIF holds at most {} turns, not {}; choose a part of the play", kMostGifTurns, turns)};
  }
  const Size board = recording.start().world().size();
  std::optional<Screen> screen =
      options.whole_board ? std::nullopt : screen_after(recording, last.branch, options.first_turn);
  const Size shown = screen ? screen->size : board;
  const int longest = std::max(shown.width, shown.height);
  const int cell_pixels = options.cell_pixels.value_or(
      crisp_cell_pixels(painter.map(), std::clamp(kUsualLongestSide / longest, 1, kUsualCellPixels)));
  if (cell_pixels < 1 || cell_pixels > kLargestGifSide / longest) {
    return Error{"", "",
                 fmt::format("a GIF is at most {} pixels a side, so a cell can have 1 to {}", kLargestGifSide,
                             kLargestGifSide / longest)};
  }
  const double speed = options.turns_per_second > 0.1 ? options.turns_per_second : 0.1;
  const int turn_delay = std::max(kShortestDelay, static_cast<int>(std::lround(100 / speed)));

  Headings headings = HeadingHistory().after(recording, last.branch, options.first_turn);
  const Margins margins =
      screen ? margins_of(*screen, board, cell_pixels)
             : margins_of_play({recording, last.branch, options.first_turn}, last.turn, headings, painter, cell_pixels);
  const Size size = margins.around(board, cell_pixels);
  if (std::max(size.width, size.height) > kLargestGifSide) {
    return Error{"", "",
                 fmt::format("a GIF is at most {} pixels a side, and with the sprites that overhang the board this one "
                             "would be {}x{}; choose smaller cells",
                             kLargestGifSide, size.width, size.height)};
  }
  GifWriter gif(size, options.background);
  Camera camera(painter, recording.level(), cell_pixels, margins);
  Animation animation;
  animation.set_enabled(options.animated);
  Replay replay(recording, last.branch, options.first_turn);
  film(as_drawn(replay.state()), headings, animation, camera, gif, kOpeningDelay);
  while (replay.turn() < last.turn && replay.next()) {
    if (screen) screen = screen_after(replay, screen);
    if (screen) camera.turn_to(*screen);
    const Events events = replay.record().events();
    headings.follow(replay.state(), *events.journal, events.changes);
    camera.forget(cells_touched(replay.state(), events));
    if (replay.record().fault == nullptr) animation.show(replay.state(), *events.journal, events.changes, events.notes);
    film(as_drawn(replay.state()), headings, animation, camera, gif,
         replay.turn() == last.turn ? kClosingDelay : turn_delay);
    if (options.progress && !options.progress(static_cast<double>(replay.turn() - options.first_turn) / turns)) {
      return Error{"", "", "cancelled, so it was not written"};
    }
  }
  return std::move(gif).finish();
}

Result<Done> save_gif(const Recording& recording, Painter& painter, const std::string& path,
                      const GifOptions& options) {
  Result<std::string> bytes = encode_gif(recording, painter, options);
  return bytes ? write_file(path, marked_as(OutputKind::picture, *std::move(bytes))) : bytes.error().in_file(path);
}

}  // namespace gridwright
