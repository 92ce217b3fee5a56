#include "engine/rules/lasers.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void reorient_mirror(Word* row, Orientation orientation) {
  const Offset line = orientation({1, from_row<Mirror>(row).slant == Slant::rising ? -1 : 1});
  const Mirror turned{line.x == line.y ? Slant::falling : Slant::rising};
  std::memcpy(row, &turned, sizeof turned);
}

}  // namespace

Schema Laser::declare() {
  return with_facing<Laser>(
      describe<Laser>(
          "laser", "Shines a beam that mirrors turn, and that hurts what stops it.", {},
          {field("amount", &Laser::amount, "Health taken, once a turn.").range(0, kLargestAmount),
           field("reach", &Laser::reach, "The length of its beam. The game keeps it up.").range(0, kLargestAmount)}),
      "The way that it shines.");
}

Schema Mirror::declare() {
  Schema schema = describe<Mirror>(
      "mirror", "Turns a beam by a right angle, from either side.", {.still = true, .unordered = true},
      {field("slant", &Mirror::slant, "Seen from left to right: / rises and \\ falls.").named({"rising", "falling"})});
  schema.reorient = reorient_mirror;
  return schema;
}

Schema Receiver::declare() {
  return describe<Receiver>("receiver", "Its source is on while a beam ends on it.",
                            {.still = true, .unordered = true});
}

void beam_of(const State& /*state*/, Entity /*laser*/, std::vector<Cell>& cells) { cells.clear(); }

void add_lasers(Ruleset& rules) { rules.add_components<Laser, Mirror, Receiver>(); }

}  // namespace gridwright
