#include "engine/rules/collision.hpp"

#include <bit>

#include "engine/pieces/kit.hpp"
#include "engine/render/image.hpp"

namespace gridwright {
namespace {

void turn_footprint(Word* row, Orientation orientation) {
  auto footprint = from_row<Footprint>(row);
  if (orientation.right.x == 0) std::swap(footprint.width, footprint.height);
  std::memcpy(row, &footprint, sizeof footprint);
}

Glyph grate_glyph(const World& world, Entity entity) { return world.has<Blocking>(entity) ? Glyph{'"', 160} : Glyph{}; }

Glyph one_way_glyph(const World& world, Entity entity) {
  return facing_glyph("udlr", world.get<OneWay>(entity).facing, 360);
}

/// A pip for each bit that a mask leaves out or, if those are the more, for each that it has. So a mover has the
/// colours of the obstacles that it passes.
void draw_masks(const Piece& piece, DrawList& list) {
  constexpr int kBits = 16;
  constexpr int kMostPips = 4;
  const auto collision = piece.get<Collision>();
  int pips = 0;
  for (const int mask : {collision->from, collision->into}) {
    const bool shows_gaps = std::popcount(static_cast<unsigned>(mask)) > kBits / 2;
    for (int bit = 0; bit < kBits && pips < kMostPips; ++bit) {
      if (((mask >> bit & 1) == 0) != shows_gaps) continue;
      const Vec2 centre{0.86 - 0.22 * pips++, 0.14};
      list.push_back(disc(centre, 0.13, kMarkEdge));
      list.push_back(disc(centre, 0.1, from_hsv((180 + 137 * bit) % 360, 0.7, 1)));
      if (shows_gaps) list.push_back(disc(centre, 0.05, kMarkEdge));
    }
  }
}

void lint_footprint(const Piece& piece, Linter& linter) {
  const auto footprint = piece.get<Footprint>();
  // The numbers of the cells that large pieces reach over.
  struct Reached : std::set<unsigned> {};
  if (linter.is_spawned() || linter.count<Footprint>() == 0) return;
  auto& reached = linter.notes<Reached>();
  const Size size = linter.level().size();
  const Cell cell = linter.cell();
  const bool is_solid = (piece.has<Blocking>() || piece.has<Pushable>()) && !piece.has<Collision>();
  bool overlaps = (is_solid || is_walker(piece)) && reached.contains(size.number(cell));
  if (footprint && !size.contains(cell + Offset{footprint->width - 1, footprint->height - 1})) {
    linter.warn("this piece reaches past the edge of the board");
  } else if (footprint && is_solid) {
    for (int i = 1; i < footprint->width * footprint->height; ++i)
      overlaps |= !reached.insert(size.number(cell + Offset{i % footprint->width, i / footprint->width})).second;
  }
  if (overlaps) linter.warn("this piece overlaps a large one, which reaches right and down from its cell");
}

void why_way_is_barred(const State& state, Entity entity, std::vector<Lack>& lacks) {
  constexpr std::array<const char*, 4> kWays{"up", "down", "left", "right"};
  const auto facing = static_cast<std::size_t>(state.world().get<OneWay>(entity).facing);
  lacks.push_back({entity, std::string("lets in only what is going ") + kWays.at(facing)});
}

}  // namespace

Schema Collision::declare() {
  return describe<Collision>("collision", "A mover is stopped only if its from shares a bit with the obstacle's into.",
                             {.still = true, .unordered = true},
                             {field("from", &Collision::from, "The bits that stop it when it moves.")
                                  .range(0, kAllBits)
                                  .shown_as(Widget::bits),
                              field("into", &Collision::into, "The bits with which it stops others.")
                                  .range(0, kAllBits)
                                  .shown_as(Widget::bits)});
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

// Any other component's shelf of Motion wins over these.
const Traits Collision::traits{
    .shelf = ranked(kGroundShelf, 30), .actor_shelf = ranked(kMoversShelf, 30), .glyph_of = grate_glyph};
const Traits Footprint::traits{.shelf = kMoversShelf};
const Traits OneWay::traits{.shelf = kGroundShelf, .glyph_of = one_way_glyph, .why_not = why_way_is_barred};

void add_collision(Kit& kit) {
  kit.rules.add_components<Collision, Footprint, OneWay>();
  kit.add_prefabs(R"({
    "wraith": {"appearance": {"name": "wraith", "priority": 0}, "agent": {}, "collidable": {},
               "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {},
               "collision": {"from": 65534}},
    "grate": {"appearance": {"name": "grate", "priority": 6}, "blocking": {}, "collision": {"into": 1}},
    "crate": {"appearance": {"name": "crate", "priority": 2}, "blocking": {}, "collidable": {}, "pushable": {},
              "footprint": {"width": 2, "height": 2}},
    "one_way": {"appearance": {"name": "one_way", "priority": 8}, "one_way": {}}})");
  kit.add_overlay<Collision, draw_masks>("masks");
  kit.lints.push_back({"footprint", nullptr, lint_footprint});
}

}  // namespace gridwright
