#include "engine/render/draw_list.hpp"

#include <algorithm>
#include <numeric>

namespace gridwright {
namespace {

double turn_of(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

bool is_in_cell(Vec2 point) {
  constexpr double kSlack = 1e-6;
  return std::min(point.x, point.y) > -kSlack && std::max(point.x, point.y) < 1 + kSlack;
}

}  // namespace

bool stays_in_cell(const DrawItem& item) {
  if (item.depth != 0) return false;
  if (!item.sprite) return std::ranges::all_of(item.points, is_in_cell);
  return std::ranges::all_of(std::array<Vec2, 4>{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
                             [&](Vec2 corner) { return is_in_cell(item.place(corner)); });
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
    const auto [a, b, c] = std::array{polygon[ear[0]], polygon[ear[1]], polygon[ear[2]]};
    const auto is_inside = [&, a = a, b = b, c = c](std::size_t index) {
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
