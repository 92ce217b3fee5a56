#pragma once

#include <algorithm>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// In the order of kDirections.
enum class Facing { up, down, left, right };

constexpr Offset offset_of(Facing facing) { return kDirections.at(static_cast<std::size_t>(facing)); }
/// `step` must be one of kDirections.
constexpr Facing facing_along(Offset step) {
  return static_cast<Facing>(std::ranges::find(kDirections, step) - kDirections.begin());
}

/// Adds the field `facing` in front of a component's others, and has it follow flips and rotations.
template <class T>
Schema with_facing(Schema schema, std::string help) {
  schema.fields.insert(schema.fields.begin(),
                       field("facing", &T::facing, std::move(help)).named({"up", "down", "left", "right"}));
  schema.reorient = [](Word* row, Orientation orientation) {
    auto component = from_row<T>(row);
    component.facing = facing_along(orientation(offset_of(component.facing)));
    std::memcpy(row, &component, sizeof component);
  };
  return schema;
}

}  // namespace gridwright
