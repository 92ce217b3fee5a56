#include <algorithm>
#include <cmath>
#include <map>

#include "app/cli/diff_report.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/resolver.hpp"
#include "engine/pictures/lettering.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::cli {
namespace {

using Kind = LevelChange::Kind;

constexpr Rgba kBackdrop{30, 32, 40};
constexpr int kMargin = 16;
constexpr int kCaptionHeight = 36;
constexpr int kNarrowestPanel = 420;
constexpr int kMarkDepth = 1'000'000;

struct Key {
  Kind kind;
  const char* word;
  Rgba colour;
};
constexpr std::array<Key, 4> kKeys{{{Kind::removed, "removed", {255, 80, 80}},
                                    {Kind::added, "added", {70, 220, 110}},
                                    {Kind::moved, "moved", {80, 180, 255}},
                                    {Kind::changed, "changed", {255, 200, 50}}}};

void add_stroke(DrawList& list, std::vector<Vec2> points, Rgba colour) {
  list.push_back({.points = points, .line_width = 0.11, .colour = kMarkEdge, .depth = kMarkDepth});
  list.push_back({.points = std::move(points), .line_width = 0.06, .colour = colour, .depth = kMarkDepth + 1});
}

void add_arrow_to_here(DrawList& list, Offset way, Rgba colour) {
  const Vec2 along = as_vector(way) * (1 / std::hypot(way.x, way.y));
  const Vec2 side{-along.y * 0.14, along.x * 0.14};
  const Vec2 tip = kCellCentre - along * 0.3;
  const Vec2 back = tip - along * 0.2;
  add_stroke(list, {kCellCentre - as_vector(way), tip}, colour);
  add_stroke(list, {back + side, tip, back - side}, colour);
}

/// By cell number. Several kinds of change in one cell get frames one inside another.
std::map<unsigned, DrawList> marks_of(const std::vector<LevelChange>& changes, Size size, bool is_after) {
  std::map<unsigned, DrawList> marks;
  std::map<unsigned, std::vector<Kind>> framed;
  for (const LevelChange& change : changes) {
    const std::optional<Cell> cell = is_after ? change.to : change.from;
    if (!cell || !size.contains(*cell)) continue;
    const Rgba colour = std::ranges::find(kKeys, change.kind, &Key::kind)->colour;
    DrawList& list = marks[size.number(*cell)];
    if (change.kind == Kind::moved && is_after && size.contains(*change.from))
      add_arrow_to_here(list, *cell - *change.from, colour);
    std::vector<Kind>& kinds = framed[size.number(*cell)];
    if (std::ranges::count(kinds, change.kind) > 0) continue;
    const double low = 0.06 + 0.09 * static_cast<double>(kinds.size());
    const double high = 1 - low;
    add_stroke(list, {{low, low}, {high, low}, {high, high}, {low, high}, {low, low}}, colour);
    kinds.push_back(change.kind);
  }
  return marks;
}

Image draw_version(const Comparison& comparison, bool is_after, int cell_pixels, Painter* painter,
                   const Catalog& catalog) {
  const Level* level = (is_after ? comparison.after : comparison.before).level;
  if (level == nullptr) return {};
  const Level drawn = as_drawn(*level, catalog);
  const Resolver resolver(drawn, catalog);
  const std::map<unsigned, DrawList> marks = marks_of(comparison.changes, level->size(), is_after);
  std::map<const void*, std::vector<Piece>> resolved;
  const auto pieces_at = [&](Cell cell) -> const std::vector<Piece>& {
    const auto [entry, is_new] = resolved.try_emplace(drawn.board.at(cell).identity());
    if (is_new) entry->second = resolver.resolve(drawn.board.at(cell));
    return entry->second;
  };
  const auto has = [&](Cell cell, Symbol appearance) {
    return std::ranges::any_of(pieces_at(cell), [&](const Piece& piece) {
      return piece.get<Appearance>().value_or(Appearance{}).name == appearance;
    });
  };
  const auto draw_cell = [&](Cell cell) {
    DrawList list = painter->draw_cell(pieces_at(cell), level->seed, {cell, level->size(), has});
    if (const auto found = marks.find(level->size().number(cell)); found != marks.end())
      list.insert(list.end(), found->second.begin(), found->second.end());
    return list;
  };
  return render_board(level->size(), cell_pixels, draw_cell,
                      {margins_for(level->size(), cell_pixels, draw_cell), painter, level->decoration});
}

void paste(Image& picture, const Image& board, Cell corner) {
  for (unsigned number = 0; number < board.size.area(); ++number) {
    const Rgba over = board.pixels[number];
    const auto mix = [&](int top, int under) {
      return static_cast<std::uint8_t>((top * over.alpha + under * (255 - over.alpha)) / 255);
    };
    picture.at(corner + (board.size.cell(number) - Cell{})) = {
        mix(over.red, kBackdrop.red), mix(over.green, kBackdrop.green), mix(over.blue, kBackdrop.blue)};
  }
}

}  // namespace

Image diff_picture(const Comparison& comparison, Painter* before, Painter* after, const Catalog& catalog) {
  int longest = 1;
  for (const Level* level : {comparison.before.level, comparison.after.level}) {
    if (level != nullptr) longest = std::max({longest, level->size().width, level->size().height});
  }
  int cell_pixels = std::clamp(kLargestSide / longest, 1, 64);
  if (const Painter* painter = after != nullptr ? after : before)
    cell_pixels = crisp_cell_pixels(painter->map(), cell_pixels);
  const std::array<Image, 2> boards{draw_version(comparison, false, cell_pixels, before, catalog),
                                    draw_version(comparison, true, cell_pixels, after, catalog)};
  const Size panel{std::max({kNarrowestPanel, boards[0].size.width, boards[1].size.width}),
                   std::max(boards[0].size.height, boards[1].size.height)};
  Image picture({2 * panel.width + 3 * kMargin, panel.height + 2 * (kCaptionHeight + kMargin)}, kBackdrop);
  for (int left = kMargin; const bool is_after : {false, true}) {
    const Version& version = is_after ? comparison.after : comparison.before;
    const Image& board = boards.at(is_after ? 1 : 0);
    const bool has_count = version.solution && version.solution->verdict == Verdict::solved;
    const std::string caption =
        std::string(is_after ? "After: " : "Before: ") + (has_count ? "minimum " : "") + version.minimum_text();
    print_centred(picture, caption, {left + panel.width / 2, kMargin}, 2);
    paste(picture, board, {left + (panel.width - board.size.width) / 2, kMargin + kCaptionHeight});
    left += panel.width + kMargin;
  }
  constexpr int kKeyWidth = 130;
  for (int middle = (picture.size.width - 3 * kKeyWidth) / 2; const Key& key : kKeys) {
    print_centred(picture, key.word, {middle, picture.size.height - kCaptionHeight}, 2, key.colour);
    middle += kKeyWidth;
  }
  return picture;
}

}  // namespace gridwright::cli
