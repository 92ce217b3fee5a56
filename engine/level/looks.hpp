#pragma once

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

// Components that only drawing reads. Lengths are in cells, from the centre of the entity's own.

struct Appearance {
  Symbol name;
  int priority = 0;
  bool icon = false;
  bool background = false;

  static Schema declare();
};

struct Transform {
  Vec2 offset;
  double rotation = 0;
  Vec2 scale{1, 1};
  Vec2 shear;

  /// Scales, then shears, then rotates, then offsets.
  Affine affine() const;
  static Schema declare();
};

struct Shape {
  SharedValue points{Value::list({Value::list({0, -0.4}), Value::list({0.4, 0.3}), Value::list({-0.4, 0.3})})};
  bool closed = true;

  std::vector<Vec2> vertices() const;
  static Schema declare();
};

struct Depth {
  int z = 0;

  static Schema declare();
};

struct Colour {
  Rgba tint;

  static Schema declare();
};

void add_looks(Ruleset& rules);

}  // namespace gridwright
