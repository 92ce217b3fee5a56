#include "engine/render/presentation.hpp"

namespace gridwright {
namespace {

/// Frame times do not add up exactly, and an effect must not last a frame longer for that.
constexpr double kSlackSeconds = 1e-9;

}  // namespace

Schema Pose::declare() {
  return describe<Pose>(
      "pose", "Where it is drawn.", kInert,
      {field("offset", &Pose::offset, "From its resting place."), field("rotation", &Pose::rotation, "Clockwise.")});
}

Schema Movement::declare() {
  return describe<Movement>("movement", "Changes its pose as time passes.", {},
                            {field("velocity", &Movement::velocity, "Cells a second."),
                             field("acceleration", &Movement::acceleration, "Added to the velocity each second."),
                             field("spin", &Movement::spin, "Degrees a second.")});
}

Schema Lifespan::declare() {
  return describe<Lifespan>("lifespan", "Vanishes after a time.", {},
                            {field("seconds", &Lifespan::seconds, "How long it lasts."),
                             field("age", &Lifespan::age, "How long it has lasted.")});
}

Presentation::Presentation() {
  scheduler_.add(Symbol("movement"), move);
  scheduler_.add(Symbol("lifespan"), age);
}

void Presentation::advance(double seconds) {
  expired_.clear();
  if (seconds > 0) scheduler_.run(*this, {frames_++, seconds});
}

void Presentation::move(Presentation& presentation, const Tick& tick) {
  World& world = presentation.world_;
  for (auto [entity, movement, pose] : world.view<Movement, Pose>()) {
    // The mean velocity is exact under constant acceleration, so the path is the same at any frame rate.
    const Vec2 gained = movement.acceleration * tick.delta;
    pose.offset = pose.offset + (movement.velocity + gained * 0.5) * tick.delta;
    pose.rotation += movement.spin * tick.delta;
    movement.velocity = movement.velocity + gained;
    world.emplace_or_replace(entity, pose);
    world.emplace_or_replace(entity, movement);
  }
}

void Presentation::age(Presentation& presentation, const Tick& tick) {
  World& world = presentation.world_;
  for (auto [entity, lifespan] : world.view<Lifespan>()) {
    lifespan.age += tick.delta;
    if (lifespan.age + kSlackSeconds < lifespan.seconds) {
      world.emplace_or_replace(entity, lifespan);
    } else {
      presentation.expired_.push_back(entity);
      world.destroy(entity);
    }
  }
}

}  // namespace gridwright
