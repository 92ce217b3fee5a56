#include <fmt/core.h>

#include "engine/base/json.hpp"
#include "engine/pieces/guards/guards.hpp"

namespace gridwright {
namespace {

constexpr int kLongestSight = 32;
constexpr int kMostPatience = 1000;
constexpr int kFurthestStop = 4096;

void mirror(Behaviour& node) {
  if (node.deed == GuardDeed::turn_left || node.deed == GuardDeed::turn_right)
    node.deed = node.deed == GuardDeed::turn_left ? GuardDeed::turn_right : GuardDeed::turn_left;
  for (Behaviour& child : node.children) mirror(child);
}

/// The route turns by itself, as all vectors do. The default tree is left alone, so that a flip adds nothing to a file.
void reorient_guard(Word* row, Orientation orientation) {
  auto guard = from_row<Guard>(row);
  guard.facing = facing_along(orientation(offset_of(guard.facing)));
  const bool is_flip = orientation.down != kClockwise(orientation.right);
  Result<Behaviour> tree = Behaviour::parse(guard.behaviour.value());
  if (is_flip && tree && guard.behaviour.value() != default_behaviour().value()) {
    mirror(*tree);
    guard.behaviour = SharedValue(tree->to_value());
  }
  std::memcpy(row, &guard, sizeof guard);
}

void reorient_memory(Word* row, Orientation orientation) {
  auto memory = from_row<GuardMemory>(row);
  const Offset post = orientation({memory.post_x, memory.post_y});
  const Offset seen = orientation({memory.seen_x, memory.seen_y});
  memory = {post.x, post.y, memory.post_facing, memory.stop, memory.alert, seen.x, seen.y};
  if (memory.post_facing != PostFacing::none) {
    const Offset facing = orientation(offset_of(static_cast<Facing>(memory.post_facing)));
    memory.post_facing = static_cast<PostFacing>(facing_along(facing));
  }
  std::memcpy(row, &memory, sizeof memory);
}

std::optional<std::string> check_guard(const Word* row) {
  const auto guard = from_row<Guard>(row);
  const Value::List& stops = guard.route.value().items();
  if (stops.size() > kMostStops)
    return fmt::format("route can have {} stops at most, not {}", kMostStops, stops.size());
  for (const Value& stop : stops) {
    if (!stop.items().at(0).integer() || !stop.items().at(1).integer())
      return "the stops of route must be whole cells, not " + excerpt(stop);
  }
  const Result<Behaviour> tree = Behaviour::parse(guard.behaviour.value());
  if (tree) return std::nullopt;
  return fmt::format("behaviour{}: {}", tree.error().place, tree.error().message);
}

}  // namespace

std::vector<Offset> Guard::stops() const {
  std::vector<Offset> offsets;
  for (std::size_t i = 0; i < route.value().items().size(); ++i) offsets.push_back(stop(i));
  return offsets;
}

Offset Guard::stop(std::size_t index) const {
  const Value::List& numbers = route.value().items().at(index).items();
  return {static_cast<int>(numbers.at(0).number()), static_cast<int>(numbers.at(1).number())};
}

Schema Guard::declare() {
  Schema schema = with_facing<Guard>(
      describe<Guard>(
          "guard",
          "Looks ahead, and before each action does what its behaviour tree says. Its post is where it starts.", {},
          {field("range", &Guard::range, "How many cells its cone reaches.").range(0, kLongestSight),
           field("target", &Guard::target, "Whom it looks for. With none, the agent."),
           field("patience", &Guard::patience, "For how many turns it stays alert after losing sight of its target.")
               .range(0, kMostPatience),
           field("route", &Guard::route,
                 "The stops of its patrol, in cells right and down from its post, where it ends.")
               .as(FieldType::vectors)
               .range(-kFurthestStop, kFurthestStop)
               .shown_as(Widget::cells)
               .listing("stop", kMostStops),
           field("behaviour", &Guard::behaviour, "The tree that chooses what it does.")}),
      "The way that it looks.");
  schema.reorient = reorient_guard;
  schema.check = check_guard;
  return schema;
}

Schema GuardMemory::declare() {
  Schema schema = describe<GuardMemory>(
      "guard_memory", "What a guard remembers. It gains this in play.", {.unordered = true},
      {field("post_x", &GuardMemory::post_x, "How far to its right its post is."),
       field("post_y", &GuardMemory::post_y, "How far below it its post is."),
       field("post_facing", &GuardMemory::post_facing, "How it faced when it left its post.")
           .named({"up", "down", "left", "right", "none"}),
       field("stop", &GuardMemory::stop, "The stop that it is making for, from 0. The post comes after the last.")
           .range(0, kMostStops),
       field("alert", &GuardMemory::alert, "Turns for which it will still be alert.").range(0, kMostPatience),
       field("seen_x", &GuardMemory::seen_x, "How far to its right it last saw its target."),
       field("seen_y", &GuardMemory::seen_y, "How far below it that was.")});
  schema.reorient = reorient_memory;
  return schema;
}

}  // namespace gridwright
