#include "engine/interchange/foreign/shape.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridwright::foreign {
namespace {

/// Keeps what is on a cell's edge or centre on one side of it, whatever rounding did.
constexpr double kSlack = 1e-6;

int floor_of(double length) {
  constexpr double kFarthest = 2e8;
  return static_cast<int>(std::clamp(std::floor(length + kSlack), -kFarthest, kFarthest));
}

int first_centre_after(double length) { return floor_of(length + 0.5); }
bool is_on_an_edge(double length) { return std::abs(length - std::round(length)) < kSlack; }

/// A line that ends on a cell's edge does not enter that cell.
CellBox passed_between(Vec2 a, Vec2 b) {
  const Cell first = cell_at({std::min(a.x, b.x), std::min(a.y, b.y)});
  const Cell last = cell_at({std::max(a.x, b.x) - 2 * kSlack, std::max(a.y, b.y) - 2 * kSlack});
  return {first, {std::max(first.x, last.x), std::max(first.y, last.y)}};
}

Vec2 point_at_height(Vec2 a, Vec2 b, double y) { return a + (b - a) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0); }

CellBox row_between(double left, double right, int y) {
  return {{first_centre_after(left), y}, {first_centre_after(right) - 1, y}};
}

void trace_segment(Vec2 a, Vec2 b, CellBox window, std::vector<CellBox>& rows) {
  const CellBox passed = passed_between(a, b);
  for (int y = std::max(passed.first.y, window.first.y); y <= std::min(passed.last.y, window.last.y); ++y) {
    const CellBox part = passed.first.y == passed.last.y
                             ? passed
                             : passed_between(point_at_height(a, b, y), point_at_height(a, b, y + 1));
    rows.push_back({{part.first.x, y}, {part.last.x, y}});
  }
}

/// By the even-odd rule, as Tiled fills it.
void fill_polygon(const std::vector<Vec2>& points, CellBox window, std::vector<CellBox>& rows) {
  std::vector<std::pair<int, double>> crossings;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    const int last = std::min(first_centre_after(std::max(a.y, b.y)) - 1, window.last.y);
    for (int y = std::max(first_centre_after(std::min(a.y, b.y)), window.first.y); y <= last; ++y)
      crossings.emplace_back(y, point_at_height(a, b, y + 0.5).x);
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
    rows.push_back(row_between(crossings[i].second, crossings[i + 1].second, crossings[i].first));
}

Vec2 half_size_of(const Affine& ellipse) {
  return {std::hypot(ellipse.right.x, ellipse.down.x), std::hypot(ellipse.right.y, ellipse.down.y)};
}

void fill_ellipse(const Affine& ellipse, CellBox window, std::vector<CellBox>& rows) {
  const double half_height = half_size_of(ellipse).y;
  // The middles of its horizontal chords lie on a line through its centre.
  const double lean = (ellipse.right.x * ellipse.right.y + ellipse.down.x * ellipse.down.y) / half_height;
  const double widest = std::abs(ellipse.right.x * ellipse.down.y - ellipse.right.y * ellipse.down.x) / half_height;
  for (int y = window.first.y; y <= window.last.y; ++y) {
    const double height = (y + 0.5 - ellipse.origin.y) / half_height;
    if (half_height < kSlack || std::abs(height) >= 1) continue;
    const double middle = ellipse.origin.x + lean * height;
    const double half = widest * std::sqrt(1 - height * height);
    rows.push_back(row_between(middle - half, middle + half, y));
  }
}

void clip_and_merge(CellBox window, std::vector<CellBox>& rows) {
  std::ranges::sort(rows, reads_before, &CellBox::first);
  std::size_t kept = 0;
  for (const CellBox& whole : rows) {
    const CellBox row = whole.within(window);
    if (row.empty()) continue;
    if (kept > 0 && rows[kept - 1].last.y == row.first.y && rows[kept - 1].last.x + 1 >= row.first.x) {
      rows[kept - 1] = rows[kept - 1].including(row);
    } else {
      rows[kept++] = row;
    }
  }
  rows.resize(kept);
}

std::vector<Vec2> sent_by(const Affine& map, std::vector<Vec2> points) {
  for (Vec2& point : points) point = map(point);
  return points;
}

std::vector<Vec2> corners_of(const Rectangle& box) {
  const Vec2 far{box.x + box.width, box.y + box.height};
  return {{box.x, box.y}, {far.x, box.y}, far, {box.x, far.y}};
}

Affine ellipse_at(Vec2 centre, Vec2 radii, const Affine& map) {
  return {map(centre), map.right * radii.x, map.down * radii.y};
}

bool is_upright(Vec2 side) { return std::min(std::abs(side.x), std::abs(side.y)) < kSlack; }

}  // namespace

CellBox CellBox::within(CellBox window) const {
  return {{std::max(first.x, window.first.x), std::max(first.y, window.first.y)},
          {std::min(last.x, window.last.x), std::min(last.y, window.last.y)}};
}

CellBox CellBox::including(CellBox other) const {
  return {{std::min(first.x, other.first.x), std::min(first.y, other.first.y)},
          {std::max(last.x, other.last.x), std::max(last.y, other.last.y)}};
}

Cell CellBox::nearest_to(Cell cell) const {
  return {std::clamp(cell.x, first.x, last.x), std::clamp(cell.y, first.y, last.y)};
}

Cell cell_at(Vec2 point) { return {floor_of(point.x), floor_of(point.y)}; }

CellBox centres_in(const Rectangle& box) {
  return {{first_centre_after(box.x), first_centre_after(box.y)},
          {first_centre_after(box.x + box.width) - 1, first_centre_after(box.y + box.height) - 1}};
}

Shape::Shape(Kind kind, std::vector<Vec2> points, std::vector<Affine> ellipses)
    : kind_(kind), points_(std::move(points)), ellipses_(std::move(ellipses)) {
  Vec2 low{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Vec2 high = low * -1;
  const auto include = [&](Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  };
  std::ranges::for_each(points_, include);
  for (const Affine& each : ellipses_) {
    include(each.origin - half_size_of(each));
    include(each.origin + half_size_of(each));
  }
  bounds_ = {low.x, low.y, high.x - low.x, high.y - low.y};
  reach_ = centres_in(bounds_);
  if (kind_ == Kind::line) reach_ = passed_between(points_[0], points_[1]);
  for (std::size_t i = 1; kind_ == Kind::line && i < points_.size(); ++i) {
    const Vec2 side = points_[i] - points_[i - 1];
    reach_ = reach_.including(passed_between(points_[i - 1], points_[i]));
    is_between_cells_ = is_between_cells_ || (side != Vec2{} && is_upright(side) &&
                                              is_on_an_edge(std::abs(side.x) < kSlack ? points_[i].x : points_[i].y));
  }
  reaches_a_centre_ = !reach_.empty();
  if (!reaches_a_centre_) reach_ = {middle(), middle()};
  if (kind_ != Kind::upright_box) return;
  const Size touched = passed_between(low, high).size();
  is_between_cells_ = (touched.width > 1 && !(is_on_an_edge(low.x) && is_on_an_edge(high.x))) ||
                      (touched.height > 1 && !(is_on_an_edge(low.y) && is_on_an_edge(high.y)));
}

Shape Shape::box(const Rectangle& box, const Affine& to_cells) {
  if (box.width == 0 || box.height == 0) return line(corners_of(box), to_cells);
  std::vector<Vec2> corners = sent_by(to_cells, corners_of(box));
  const bool stands = is_upright(corners[1] - corners[0]) && is_upright(corners[2] - corners[1]);
  return {stands ? Kind::upright_box : Kind::area, std::move(corners), {}};
}

Shape Shape::ellipse(const Rectangle& box, const Affine& to_cells) {
  if (box.width == 0 || box.height == 0) return line(corners_of(box), to_cells);
  const Vec2 radii{box.width / 2, box.height / 2};
  return {Kind::area, {}, {ellipse_at(Vec2{box.x, box.y} + radii, radii, to_cells)}};
}

Shape Shape::capsule(const Rectangle& box, const Affine& to_cells) {
  if (box.width <= 0 || box.height <= 0) return ellipse(box, to_cells);
  const double radius = std::min(box.width, box.height) / 2;
  const Vec2 radii{radius, radius};
  const Vec2 end = box.width > box.height ? Vec2{radius, 0} : Vec2{0, radius};
  const Rectangle body{box.x + end.x, box.y + end.y, box.width - 2 * end.x, box.height - 2 * end.y};
  return {Kind::area,
          sent_by(to_cells, corners_of(body)),
          {ellipse_at(Vec2{box.x, box.y} + radii, radii, to_cells),
           ellipse_at(Vec2{box.x + box.width, box.y + box.height} - radii, radii, to_cells)}};
}

Shape Shape::polygon(std::vector<Vec2> points, const Affine& to_cells) {
  const auto other = std::ranges::find_if(points, [&](Vec2 point) { return point != points.front(); });
  const bool is_flat = other == points.end() || std::ranges::all_of(points, [&](Vec2 point) {
                         const Vec2 a = point - points.front();
                         const Vec2 b = *other - points.front();
                         return a.x * b.y == a.y * b.x;
                       });
  if (is_flat) return line(std::move(points), to_cells);
  return {Kind::area, sent_by(to_cells, std::move(points)), {}};
}

Shape Shape::line(std::vector<Vec2> points, const Affine& to_cells) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) points.assign(2, points.empty() ? Vec2{} : Vec2(points.front()));
  return {Kind::line, sent_by(to_cells, std::move(points)), {}};
}

bool Shape::is_longer_than_a_cell() const {
  // The diagonal of one that is turned.
  constexpr double kLongest = 1.5;
  return std::max(bounds_.width, bounds_.height) > kLongest;
}

bool Shape::lies_in_one_cell() const {
  const CellBox touched =
      passed_between({bounds_.x, bounds_.y}, {bounds_.x + bounds_.width, bounds_.y + bounds_.height});
  return touched.first == touched.last;
}

std::size_t Shape::work(CellBox window) const {
  if (kind_ == Kind::upright_box) return 0;
  const auto rows = [&](double top, double bottom) {
    const int count = std::min(floor_of(bottom), window.last.y) - std::max(floor_of(top), window.first.y) + 1;
    return static_cast<std::size_t>(std::max(count, 1));
  };
  std::size_t total = ellipses_.size() * rows(bounds_.y, bounds_.y + bounds_.height);
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const double next = points_[(i + 1) % points_.size()].y;
    total += rows(std::min(points_[i].y, next), std::max(points_[i].y, next));
  }
  return total;
}

void Shape::cover(CellBox window, std::vector<CellBox>& boxes) const {
  boxes.clear();
  window = window.within(reach_);
  if (window.empty() || !reaches_a_centre_) return;
  if (kind_ == Kind::upright_box) return boxes.push_back(window);
  if (kind_ == Kind::area) fill_polygon(points_, window, boxes);
  for (const Affine& each : ellipses_) fill_ellipse(each, window, boxes);
  for (std::size_t i = 1; kind_ == Kind::line && i < points_.size(); ++i)
    trace_segment(points_[i - 1], points_[i], window, boxes);
  clip_and_merge(window, boxes);
}

}  // namespace gridwright::foreign
