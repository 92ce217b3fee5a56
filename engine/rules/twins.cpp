#include "engine/rules/twins.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {
namespace {

void turn_mirror(Word* row, Orientation orientation) {
  auto twin = from_row<Twin>(row);
  if (orientation.right.x != 0 || twin.mirror == Mirroring::none || twin.mirror == Mirroring::both) return;
  twin.mirror = twin.mirror == Mirroring::left_right ? Mirroring::up_down : Mirroring::left_right;
  std::memcpy(row, &twin, sizeof twin);
}

}  // namespace

Schema Twin::declare() {
  Schema schema = describe<Twin>(
      "twin", "Moves, pushes and picks up whenever the agent does.", {},
      {field("mirror", &Twin::mirror, "The directions that it swaps.").named({"none", "left_right", "up_down", "both"}),
       field("priority", &Twin::priority, "Of several after one cell, the lowest gets it. The agent has 0.")});
  schema.reorient = turn_mirror;
  return schema;
}

void add_twins(Ruleset& rules) { rules.add_components<Twin>(); }

}  // namespace gridwright
