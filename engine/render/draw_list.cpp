#include "engine/render/draw_list.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace gridwright {
namespace {

double turn_of(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

bool is_in_cell(Vec2 point) {
  constexpr double kSlack = 1e-6;
  return std::min(point.x, point.y) > -kSlack && std::max(point.x, point.y) < 1 + kSlack;
}

}  // namespace

Rectangle bounds_of(const DrawItem& item) {
  const std::array<Vec2, 4> corners{item.place({0, 0}), item.place({1, 0}), item.place({0, 1}), item.place({1, 1})};
  const std::span<const Vec2> points = item.sprite ? std::span<const Vec2>(corners) : item.points;
  if (points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

bool stays_in_cell(const DrawItem& item) {
  if (item.depth != 0) return false;
  const Rectangle box = bounds_of(item);
  return is_in_cell({box.x, box.y}) && is_in_cell({box.x + box.width, box.y + box.height});
}

std::vector<DrawOrder> draw_order(const DrawList& list, Cell cell) {
  std::vector<DrawOrder> orders;
  orders.reserve(list.size());
  DrawOrder level;
  for (const DrawItem& item : list) {
    const bool reaches = !stays_in_cell(item);
    DrawOrder order{item.depth - item.lift, reaches || !item.is_background, cell.y + item.foot, reaches};
    if (order.depth == 0) {
      order = level = std::max(order, level);
    } else if (!orders.empty() && orders.back().depth == order.depth) {
      order = std::max(order, orders.back());
    }
    orders.push_back(order);
  }
  return orders;
}

std::vector<std::size_t> triangulate(const std::vector<Vec2>& polygon) {
  std::vector<std::size_t> left(polygon.size());
  std::iota(left.begin(), left.end(), 0);
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) area += turn_of(polygon[0], polygon[i - 1], polygon[i]);
  if (area < 0) std::ranges::reverse(left);

  // Cuts off one ear after another: a convex corner with no other vertex in its triangle.
  std::vector<std::size_t> triangles;
  for (std::size_t i = 0, misses = 0; left.size() >= 3; i %= left.size()) {
    const std::array<std::size_t, 3> ear{left[(i + left.size() - 1) % left.size()], left[i],
                                         left[(i + 1) % left.size()]};
    const Vec2 a = polygon[ear[0]];
    const Vec2 b = polygon[ear[1]];
    const Vec2 c = polygon[ear[2]];
    const auto is_inside = [&](std::size_t index) {
      const Vec2 point = polygon[index];
      return point != a && point != b && point != c && turn_of(a, b, point) >= 0 && turn_of(b, c, point) >= 0 &&
             turn_of(c, a, point) >= 0;
    };
    if (misses < left.size() && (turn_of(a, b, c) < 0 || std::ranges::any_of(left, is_inside))) {
      ++i;
      ++misses;
      continue;
    }
    triangles.insert(triangles.end(), ear.begin(), ear.end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    misses = 0;
  }
  return triangles;
}

}  // namespace gridwright
