#pragma once

#include <vector>

#include "engine/ecs/scheduler.hpp"
#include "engine/ecs/world.hpp"

namespace gridwright {

// Components of the presentation world. Lengths are in cells, angles in degrees and time in seconds.

struct Pose {
  Vec2 offset;
  double rotation = 0;

  static Schema declare();
};

struct Movement {
  Vec2 velocity;
  Vec2 acceleration;
  double spin = 0;

  static Schema declare();
};

struct Lifespan {
  double seconds = 1;
  double age = 0;

  static Schema declare();
};

/// A world apart from the rules', whose systems run in real time. Their results do not depend on how time is cut up.
class Presentation {
 public:
  Presentation();

  World& world() { return world_; }
  const World& world() const { return world_; }
  void advance(double seconds);
  /// Those that the last `advance` destroyed because their time was up.
  const std::vector<Entity>& expired() const { return expired_; }

 private:
  static void move(Presentation& presentation, const Tick& tick);
  static void age(Presentation& presentation, const Tick& tick);

  World world_;
  Scheduler<Presentation> scheduler_;
  std::int64_t frames_ = 0;
  std::vector<Entity> expired_;
};

}  // namespace gridwright
