#include "engine/level/looks.hpp"

#include <cmath>
#include <numbers>

#include "engine/rules/ruleset.hpp"

namespace gridwright {
namespace {

/// How far a look may reach, in cells, and how much it may be stretched.
constexpr double kFarthestPoint = 16;

}  // namespace

Schema Appearance::declare() {
  return describe<Appearance>(
      "appearance", "The picture that it is drawn with.", kInert,
      {field("name", &Appearance::name, "Its name in the texture map."),
       field("priority", &Appearance::priority, "Within a cell, lower numbers are drawn on top."),
       field("icon", &Appearance::icon, "Drawn small, in a corner, when something else is on top."),
       field("background", &Appearance::background, "Drawn first, as terrain.")});
}

Affine Transform::affine() const {
  const double radians = rotation * std::numbers::pi / 180;
  const Affine turn{{}, {std::cos(radians), std::sin(radians)}, {-std::sin(radians), std::cos(radians)}};
  return {offset, turn(Vec2{1, shear.y} * scale.x), turn(Vec2{shear.x, 1} * scale.y)};
}

Schema Transform::declare() {
  return describe<Transform>(
      "transform", "Shifts, turns and stretches its picture and shape. No built-in rule reads it.", kInert,
      {field("offset", &Transform::offset, "In cells.").range(-kFarthestPoint, kFarthestPoint),
       field("rotation", &Transform::rotation, "In degrees, clockwise.").range(-360, 360),
       field("scale", &Transform::scale, "1 is one cell. Negative mirrors it.")
           .range(-kFarthestPoint, kFarthestPoint)
           .unturned(),
       field("shear", &Transform::shear, "The slant along x and along y.").range(-4, 4).unturned()});
}

std::vector<Vec2> Shape::vertices() const {
  std::vector<Vec2> result;
  for (const Value& point : points.value().items()) {
    result.push_back({point.items().at(0).number(), point.items().at(1).number()});
  }
  return result;
}

Schema Shape::declare() {
  return describe<Shape>("shape", "A polygon or a line drawn over its picture. No built-in rule reads it.", kInert,
                         {field("points", &Shape::points, "In cells, from the centre.")
                              .as(FieldType::vectors)
                              .range(-kFarthestPoint, kFarthestPoint),
                          field("closed", &Shape::closed, "A filled polygon, or else an open line.")});
}

Schema Depth::declare() {
  return describe<Depth>("depth", "Lifts its picture over other cells, or sinks it. No built-in rule reads it.", kInert,
                         {field("z", &Depth::z, "Higher is nearer the viewer. The rest have 0.").range(-100, 100)});
}

Schema Colour::declare() {
  return describe<Colour>("colour", "Tints its picture and colours its shape. No built-in rule reads it.", kInert,
                          {field("tint", &Colour::tint, "White leaves the picture as it is.")});
}

void add_looks(Ruleset& rules) { rules.add_components<Appearance, Transform, Shape, Depth, Colour>(); }

}  // namespace gridwright
