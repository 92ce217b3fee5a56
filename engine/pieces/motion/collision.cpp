#include "engine/rules/collision.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {
namespace {

void turn_footprint(Word* row, Orientation orientation) {
  auto footprint = from_row<Footprint>(row);
  if (orientation.right.x == 0) std::swap(footprint.width, footprint.height);
  std::memcpy(row, &footprint, sizeof footprint);
}

}  // namespace

Schema Collision::declare() {
  return describe<Collision>(
      "collision", "A mover is stopped only if its from shares a bit with the obstacle's into.",
      {.still = true, .unordered = true},
      {field("from", &Collision::from, "The bits that stop it when it moves.").range(0, kAllBits),
       field("into", &Collision::into, "The bits with which it stops others.").range(0, kAllBits)});
}

Schema Footprint::declare() {
  // Never scenery, so that what covers a cell is found among a few live pieces.
  Schema schema =
      describe<Footprint>("footprint", "Covers several cells, to the right of its own and below it.",
                          {.unordered = true, .only_moved = true},
                          {field("width", &Footprint::width, "Columns covered.").range(1, Footprint::kLongestSide),
                           field("height", &Footprint::height, "Rows covered.").range(1, Footprint::kLongestSide)});
  schema.reorient = turn_footprint;
  return schema;
}

Schema OneWay::declare() {
  return with_facing<OneWay>(
      describe<OneWay>("one_way", "Its cell can be entered in one direction only.", {.still = true, .unordered = true}),
      "The way that a mover must be going.");
}

void add_collision(Ruleset& rules) { rules.add_components<Collision, Footprint, OneWay>(); }

}  // namespace gridwright
