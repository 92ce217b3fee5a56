#include "engine/pieces/motion/bounce_pad.hpp"

#include "engine/pieces/kit.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void bounce(Turn& turn) {
  const World& world = turn.world();
  if (!turn.submove().moved || turn.is_over()) return;
  Cell cell = *turn.agent_position();
  turn.state().find_at<BouncePad>(cell, turn.scratch());
  if (turn.scratch().empty()) return;
  const Entity pad = turn.scratch().front();
  if (turn.marked(component_id<BouncePad>, pad)) return;
  turn.mark(component_id<BouncePad>, pad);
  const Offset direction = turn.submove().direction;
  if (direction == Offset{}) return;
  for (int left = world.get<BouncePad>(pad).strength;
       left > 0 && !is_solid(world, cell + direction, turn.agent(), direction); --left) {
    cell = cell + direction;
  }
  turn.launch_agent(cell);
}

void relax_pads(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  if (world.live_count(component_id<BouncePad>) != 0) relaxation.is_complete = false;
  for (const auto [entity, pad, position] : world.view<BouncePad, Position>()) {
    // It throws along the agent's own step, whichever way the agent has come since.
    for (const Offset direction : kDirections) relaxation.add_throws(world.size(), position, direction, pad.strength);
  }
}

std::optional<std::string> by_pad_strength(const Piece& piece) {
  const auto pad = piece.get<BouncePad>();
  if (!pad) return std::nullopt;
  if (pad->strength <= 1) return "pad weak";
  return pad->strength <= 3 ? "pad medium" : "pad strong";
}

}  // namespace

Schema BouncePad::declare() {
  return describe<BouncePad>(
      "bounce_pad", "Throws the agent on in the direction that it came, once a turn.", {.still = true},
      {field("strength", &BouncePad::strength, "The most cells that the agent flies.").range(0, kLargestAmount)});
}

const Traits BouncePad::traits{.glyph = {'=', 290}};

void add_bounce_pads(Kit& kit) {
  kit.rules.add_components<BouncePad>();
  kit.rules.add_system({.name = "bounce_pad",
                        .help = "A pad under the agent throws it on.",
                        .run = system_function<bounce>,
                        .needs = schemas_of<BouncePad>(),
                        .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                        .relax = relax_pads});
  kit.add_prefabs(R"({
    "bounce_pad": {"appearance": {"name": "bounce_pad", "priority": 6}, "bounce_pad": {"strength": 1}}})");
  kit.group_rules.push_back({"pads", "Bounce pads, by strength: up to 1, up to 3, more.", by_pad_strength});
}

}  // namespace gridwright
