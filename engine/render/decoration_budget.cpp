#include "engine/render/decoration_budget.hpp"

#include <algorithm>

#include "engine/render/marks.hpp"

namespace gridwright {
namespace {

constexpr double kTilesOnACell = 32;
constexpr double kSpareTiles = 250'000;
constexpr double kCoatsOnACell = 64;
constexpr double kSpareArea = 1000;

}  // namespace

DecorationBudget::DecorationBudget(Size cells, Painter* painter)
    : painter_(painter),
      tiles_left_(kSpareTiles + kTilesOnACell * std::max(cells.width, 0) * std::max(cells.height, 0)),
      area_left_(kSpareArea + kCoatsOnACell * std::max(cells.width, 0) * std::max(cells.height, 0)) {}

DrawList DecorationBudget::admit(DrawList list, Cell first, Cell last) {
  const auto within = [](double start, double length, double low, double high) {
    return std::max(0.0, std::min(start + length, high + 1) - std::max(start, low));
  };
  tiles_left_ -= static_cast<double>(list.size());
  for (const DrawItem& item : list) {
    if (is_spent()) break;
    const Rectangle box = bounds_of(item);
    area_left_ -= within(box.x, box.width, first.x, last.x) * within(box.y, box.height, first.y, last.y);
  }
  if (!is_spent()) return list;
  painter_->sprites().report({"", "", "the decoration has too many tiles on top of each other, so some are not drawn"});
  return {};
}

}  // namespace gridwright
