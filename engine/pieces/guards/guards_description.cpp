#include <fmt/core.h>

#include "engine/level/from_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"

namespace gridwright {
namespace {

void draw_alert(const Piece& piece, DrawList& list) {
  if (piece.get<GuardMemory>()->alert == 0) return;
  list.push_back(disc({0.8, 0.2}, 0.19, kMarkEdge));
  list.push_back(band({0.8, 0.06}, {0.8, 0.23}, 0.08, kWarningMark));
  list.push_back(disc({0.8, 0.31}, 0.045, kWarningMark));
}

void draw_cones(const State& state, BoardArt& art) {
  const World& world = state.world();
  std::vector<Cell> cells;
  for (const auto [entity, guard, position] : world.view<Guard, Position>()) {
    cone_of(state, entity, cells);
    const auto* memory = world.try_get<GuardMemory>(entity);
    draw_area(cells, memory != nullptr && memory->alert > 0 ? Rgba{255, 70, 70} : Rgba{245, 200, 40}, 52, art);
  }
}

bool mentions(const Behaviour& node, std::string_view text) {
  return node.text() == text ||
         std::ranges::any_of(node.children, [&](const Behaviour& child) { return mentions(child, text); });
}

/// The guards' stops, each with the warning that it gets if there turns out to be a wall on it.
struct Stops : std::vector<std::pair<Cell, Problem>> {};
/// In reading order.
struct Walls : std::vector<Cell> {};
struct GuardWarnings : Problems {};

void note_guard(const Piece& piece, Linter& linter) {
  if (linter.is_spawned()) return;
  if (piece.has<Blocking>() && !piece.has<Collision>() && piece.all_promise(&Promises::still))
    linter.notes<Walls>().push_back(linter.cell());
  const std::optional<Guard> guard = piece.get<Guard>();
  if (!guard) return;
  Problems& found = linter.notes<GuardWarnings>();
  if (found.size() >= kMostProblems) return;
  const Behaviour& tree = compiled(guard->behaviour);
  if (!guard->stops().empty() && !mentions(tree, "patrol"))
    found.push_back(linter.warning("this guard has a route, but its behaviour has no \"patrol\""));
  if (mentions(tree, "if has_power") && !piece.has<Powered>())
    found.push_back(linter.warning("this guard asks \"has_power\", but lacks the component powered"));
  if (!piece.id.empty() && link_of<Guard>(piece, "target") == piece.id)
    found.push_back(linter.warning("this guard's target is itself"));

  const GuardMemory memory = piece.get<GuardMemory>().value_or(GuardMemory{});
  for (const Offset stop : guard->stops()) {
    const Cell cell = linter.cell() + Offset{memory.post_x, memory.post_y} + stop;
    const std::string which = fmt::format("this guard's stop [{}, {}] from its post", stop.x, stop.y);
    if (linter.level().size().contains(cell)) {
      linter.notes<Stops>().emplace_back(
          cell, linter.warning(fmt::format("{} is in the wall at ({}, {})", which, cell.x, cell.y)));
    } else {
      found.push_back(linter.warning(which + " is off the board"));
    }
  }
}

void lint_guards(Linter& linter) {
  for (const Problem& problem : linter.notes<GuardWarnings>()) linter.report(problem);
  const Walls& walls = linter.notes<Walls>();
  for (const auto& [cell, problem] : linter.notes<Stops>()) {
    if (std::ranges::binary_search(walls, cell, reads_before)) linter.report(problem);
  }
}

void why_target_is_unseen(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const auto guard = world.get<Guard>(entity);
  const Entity target = world.alive(guard.target) ? guard.target : state.agent();
  if (!world.has<Position>(target)) return lacks.push_back({entity, "has no target on the board"});
  std::vector<Cell> cone;
  cone_of(state, entity, cone);
  bool is_seen = false;
  each_cell_under(world, target, world.cell_of(target),
                  [&](Cell cell) { is_seen |= std::ranges::count(cone, cell) > 0; });
  if (is_seen) return;
  lacks.push_back({entity, fmt::format("does not see {}, who is hidden or outside its cone of range {}",
                                       entity_label(state, target), guard.range)});
}

}  // namespace

const Traits Guard::traits{.placing = Placing::actor,
                           .shelf = kMoversShelf,
                           .glyph = {'G', 30},
                           .has_route = true,
                           .why_not = why_target_is_unseen};

void add_guards(Kit& kit) {
  add_guard_rules(kit.rules);
  kit.add_prefabs(R"({
    "guard": {"appearance": {"name": "guard", "priority": 1}, "collidable": {}, "damage": {"amount": 5},
              "lethal_damage": {}, "guard": {}}})");
  kit.add_overlay<GuardMemory, draw_alert>("alert", /*is_aid=*/false);
  kit.board_overlays.push_back({"cones", &schema_of<Guard>(), draw_cones});
  kit.lints.push_back({"guard", nullptr, note_guard, lint_guards});
}

}  // namespace gridwright
