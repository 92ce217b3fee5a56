#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "app/cli/overlay_picture.hpp"
#include "app/cli/playtest_output.hpp"
#include "engine/pictures/lettering.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/marks.hpp"

namespace gridwright::cli {
namespace {

using playtest::HeatMap;

/// Each has a shape of its own, so that the colours need not be told apart.
struct HeatLayer {
  std::vector<int> HeatMap::*counts;
  const char* words;
  Rgba colour;
  std::vector<std::vector<Vec2>> strokes;  ///< Round the cell's centre. With none, the cell is tinted.
};

std::array<HeatLayer, 4> heat_layers() {
  return {{{&HeatMap::stood, "stood", {255, 196, 0}, {}},
           {&HeatMap::gave_up, "gave up", {90, 190, 255}, {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}},
           {&HeatMap::lost, "lost", {220, 130, 255}, {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}}},
           {&HeatMap::unwinnable, "made unwinnable", {255, 60, 70}, {{{-.8, -.8}, {.8, .8}}, {{-.8, .8}, {.8, -.8}}}}}};
}

/// The greater the share, the stronger the tint or the larger the mark.
DrawList heat_mark(const HeatLayer& layer, double share) {
  if (layer.strokes.empty() || share <= 0) return heat_tint(layer.colour, share);
  DrawList list;
  for (std::vector<Vec2> points : layer.strokes) {
    for (Vec2& point : points) point = kCellCentre + point * (0.12 + 0.3 * std::sqrt(share));
    list.push_back({.points = points, .line_width = 0.15, .colour = kMarkEdge, .depth = kAboveTheBoard + 1});
    list.push_back(
        {.points = std::move(points), .line_width = 0.09, .colour = layer.colour, .depth = kAboveTheBoard + 2});
  }
  return list;
}

Image with_heat_key(const Image& board) {
  constexpr int kMark = 24;
  constexpr int kGap = 12;
  constexpr int kLetter = 12;
  constexpr int kKeyWidth = 576;
  Image picture({std::max(board.size.width, kKeyWidth), board.size.height + kMark + 2 * kGap}, {30, 32, 40});
  const Offset corner{(picture.size.width - board.size.width) / 2, 0};
  for (unsigned i = 0; i < board.size.area(); ++i) blend(picture.at(board.size.cell(i) + corner), board.pixels[i]);
  Cell at{(picture.size.width - kKeyWidth) / 2 + kGap, board.size.height + kGap};
  for (const HeatLayer& layer : heat_layers()) {
    DrawList mark = heat_mark(layer, 1);
    std::ranges::stable_sort(mark, {}, &DrawItem::depth);
    for (const DrawItem& item : mark) Raster(kMark, at).draw(picture, {}, item);
    const int width = kLetter * static_cast<int>(std::string_view(layer.words).size()) + kGap;
    print_centred(picture, layer.words, {at.x + kMark + width / 2, at.y + 4}, 2);
    at.x += kMark + width + kGap;
  }
  return picture;
}

}  // namespace

Result<Image> playtest_picture(const Input& input, const State& start, const HeatMap& heat, OverwriteGuard& guard,
                               Console& console) {
  std::vector<DrawList> marks(heat.size.area());
  for (const HeatLayer& layer : heat_layers()) {
    const std::vector<int>& counts = heat.*layer.counts;
    const double most = std::max(1, std::ranges::max(counts));
    for (std::size_t i = 0; i < marks.size(); ++i) {
      for (DrawItem& item : heat_mark(layer, counts[i] / most)) marks[i].push_back(std::move(item));
    }
  }
  const Result<Image> board = overlay_picture(
      input, start, [&](Cell cell) { return marks[heat.size.number(cell)]; }, guard, console);
  return board ? with_heat_key(*board) : board;
}

}  // namespace gridwright::cli
