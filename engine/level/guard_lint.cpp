#include "engine/level/guard_lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/level/validate.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {
namespace {

bool mentions(const Behaviour& node, std::string_view text) {
  return node.text() == text ||
         std::ranges::any_of(node.children, [&](const Behaviour& child) { return mentions(child, text); });
}

}  // namespace

void GuardLint::see(const Piece& piece, Spot spot, Size size, const std::function<std::string()>& path) {
  if (piece.has<Blocking>() && !piece.has<Collision>() && piece.all_promise(&Promises::still))
    walls_.push_back(spot.cell);
  const std::optional<Guard> guard = piece.get<Guard>();
  if (!guard || found_.size() >= kMostProblems) return;
  const auto warning = [&](std::string message) {
    return Problem{Severity::warning, path(), std::move(message), spot};
  };
  const Behaviour& tree = compiled(guard->behaviour);
  if (!guard->stops().empty() && !mentions(tree, "patrol"))
    found_.push_back(warning("this guard has a route, but its behaviour has no \"patrol\""));
  if (mentions(tree, "if has_power") && !piece.has<Powered>())
    found_.push_back(warning("this guard asks \"has_power\", but lacks the component powered"));
  if (!piece.id.empty() && piece.target(*schema_of<Guard>().find("target")) == piece.id)
    found_.push_back(warning("this guard's target is itself"));

  const GuardMemory memory = piece.get<GuardMemory>().value_or(GuardMemory{});
  for (const Offset stop : guard->stops()) {
    const Cell cell = spot.cell + Offset{memory.post_x, memory.post_y} + stop;
    const std::string which = fmt::format("this guard's stop [{}, {}] from its post", stop.x, stop.y);
    if (size.contains(cell)) {
      stops_.push_back({cell, warning(fmt::format("{} is in the wall at ({}, {})", which, cell.x, cell.y))});
    } else {
      found_.push_back(warning(which + " is off the board"));
    }
  }
}

void GuardLint::report(Problems& problems) const {
  problems.insert(problems.end(), found_.begin(), found_.end());
  for (const Stop& stop : stops_) {
    // Pieces are seen row by row, so the walls are in order.
    if (problems.size() < kMostProblems && std::ranges::binary_search(walls_, stop.cell, reads_before))
      problems.push_back(stop.if_walled);
  }
}

}  // namespace gridwright
