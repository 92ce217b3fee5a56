#include "engine/pieces/motion/conveyors.hpp"

#include <algorithm>

#include "engine/base/hash_index.hpp"
#include "engine/level/from_state.hpp"
#include "engine/mechanisms/interlock.hpp"
#include "engine/mechanisms/transport.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/joint_moves.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/precedence.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Of several on a cell, the first counts.
Entity belt_at(Turn& turn, Cell cell) {
  turn.state().find_at<Conveyor>(cell, turn.scratch());
  return turn.scratch().empty() ? Entity{} : turn.scratch().front();
}

/// The first cell under a piece with a belt that carries it.
std::optional<Cell> driving_cell(Turn& turn, Entity piece) {
  const World& world = turn.world();
  std::optional<Cell> found;
  each_cell_under(world, piece, world.cell_of(piece), [&](Cell cell) {
    const Entity belt = found ? Entity{} : belt_at(turn, cell);
    if (belt && belt != piece && is_running(world, belt) && masks_meet(world, piece, belt)) found = cell;
  });
  return found;
}

/// Keeps its memory between turns.
class Belts {
 public:
  /// Moves at once all that are on running belts and have not yet been carried this turn. Returns how many went.
  int carry(Turn& turn) {
    find_riders<Agent, Twin, Pushable, Moving, Pathfinding>(turn);
    if (riders_.empty()) return 0;
    propose(turn);
    judge_together(turn.world(), moves_);
    int count = 0;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      const JointMove& move = moves_[i];
      if (!move.goes()) continue;
      turn.tell(belt_at(turn, passengers_[i].at), "carries", move.piece, move.to);
      turn.move(move.piece, move.to, move.direction);
      turn.mark(component_id<Conveyor>, move.piece);
      ++count;
    }
    return count;
  }

  /// For after a pass that has moved nothing.
  void note_stuck(const Turn& turn) const {
    for (std::size_t i = 0; i < riders_.size(); ++i) note_stopped(turn, moves_[i]);
  }

 private:
  template <class... Kinds>
  void find_riders(Turn& turn) {
    const World& world = turn.world();
    riders_.clear();
    const auto consider = [&](Entity piece) {
      if (world.has<Position>(piece) && has_weight(world, piece) && driving_cell(turn, piece) &&
          !turn.marked(component_id<Conveyor>, piece)) {
        riders_.push_back(piece);
      }
    };
    (world.each_live<Kinds>(consider), ...);
    std::ranges::sort(riders_, [&](Entity a, Entity b) { return goes_before(turn.state(), a, b); });
    riders_.erase(std::unique(riders_.begin(), riders_.end()), riders_.end());
  }

  /// The riders on the cells that one of them would cover. They are not in its way, since they may go too.
  std::span<const Entity> riders_under(const World& world, Entity rider, Cell anchor) {
    near_.clear();
    each_cell_under(world, rider, anchor, [&](Cell cell) {
      each_covering(world, cell, [&](Entity other) {
        if (rider_slots_.find(other.index)) near_.push_back(other);
      });
    });
    return near_;
  }

  void propose(Turn& turn) {
    const World& world = turn.world();
    passengers_.clear();
    moves_.clear();
    rider_slots_.clear();
    for (const Entity rider : riders_) {
      rider_slots_.add(rider.index, 0);
      passengers_.push_back({passengers_.size(), *driving_cell(turn, rider)});
      moves_.push_back({rider, world.cell_of(rider), {}});
    }
    const auto direction_at = [&](Cell cell) {
      return std::optional(offset_of(world.get<Conveyor>(belt_at(turn, cell)).facing));
    };
    const auto can_enter = [&](const Passenger<std::size_t>& passenger, Cell to) {
      const Entity rider = riders_[passenger.id];
      const Offset direction = to - passenger.at;
      const Cell anchor = world.cell_of(rider) + direction;
      return !find_obstacle(world, {rider, anchor, direction, room_needed(world, rider)},
                            riders_under(world, rider, anchor));
    };
    propose_transport(passengers_, proposals_, direction_at, AlwaysTrue{}, can_enter);
    for (const Mover<std::size_t>& proposal : proposals_) {
      JointMove& move = moves_[proposal.id];
      move.direction = proposal.to - proposal.from;
      move.to = move.to + move.direction;
    }
  }

  std::vector<Entity> riders_;
  HashIndex rider_slots_;
  std::vector<Entity> near_;
  std::vector<Passenger<std::size_t>> passengers_;  ///< By rider, as are the moves. Each is at its belt's cell.
  std::vector<JointMove> moves_;
  std::vector<Mover<std::size_t>> proposals_;
};

/// What the belts deliver may start other belts or open a gate, and so free pieces that have not moved yet.
void run_belts(Turn& turn) {
  if (turn.is_over()) return;
  thread_local Belts belts;
  // A piece is carried once a turn, so only pieces that are made meanwhile can use this up.
  const int bound = static_cast<int>(turn.world().live_count()) + kMostConsequences;
  TransportRun transport;
  const auto carry = [&](int /*cycle*/) {
    transport = run_transport(bound, [&](int /*pass*/) { return belts.carry(turn); });
  };
  const auto answer = [&](int /*cycle*/) {
    if (transport.moves == 0) {
      belts.note_stuck(turn);
      return false;
    }
    turn.settle();
    return !turn.is_over();
  };
  if (!run_interlock(bound, carry, answer).stabilized) turn.fail("its conveyors never come to rest");
}

void relax_belts(const State& start, Relaxation& relaxation) {
  for (const auto [belt, conveyor, cell] : start.world().view<Conveyor, Position>()) {
    if (!belt.is_scenery()) relaxation.fixtures.push_back(belt);
    relaxation.drifts.push_back({cell, offset_of(conveyor.facing)});
    // There the agent holds up what rides.
    relaxation.watched.push_back(cell + offset_of(conveyor.facing));
  }
}

Glyph conveyor_glyph(const World& world, Entity entity) {
  return facing_glyph("AV<>", world.get<Conveyor>(entity).facing, 350);
}

void lint_conveyor(const Piece& piece, Linter& linter) {
  if (faces_the_edge<Conveyor>(piece, linter)) linter.warn("this conveyor runs into the edge of the board");
}

void why_belt_is_stuck(const State& state, Entity belt, std::vector<Lack>& lacks) {
  const World& world = state.world();
  if (!is_running(world, belt)) return lacks.push_back({belt, "stands still until it has power"});
  const Offset way = offset_of(world.get<Conveyor>(belt).facing);
  each_covering(world, world.cell_of(belt), [&](Entity rider) {
    if (rider == belt || !has_weight(world, rider)) return;
    const std::string prefix = "cannot carry " + entity_label(state, rider);
    if (!masks_meet(world, rider, belt)) return lacks.push_back({belt, prefix + ": their collision masks do not meet"});
    if (const auto obstacle = find_obstacle(world, {rider, world.cell_of(rider) + way, way, room_needed(world, rider)}))
      lacks.push_back({belt, prefix + ": " + obstacle_label(state, *obstacle) + " is in the way"});
  });
}

}  // namespace

Schema Conveyor::declare() {
  return with_facing<Conveyor>(
      describe<Conveyor>("conveyor", "Carries what stands on it one cell after each action.", {.still = true}),
      "The way that it runs.");
}

const Traits Conveyor::traits{.placing = Placing::surface,
                              .shelf = kGroundShelf,
                              .glyph_of = conveyor_glyph,
                              .link_role = kPowerRole,
                              .why_not = why_belt_is_stuck};

void add_conveyors(Kit& kit) {
  kit.rules.add_components<Conveyor>();
  kit.rules.add_system({.name = "conveyor",
                        .help = "Running belts carry what stands on them one cell, all at once.",
                        .run = system_function<run_belts>,
                        .needs = schemas_of<Conveyor>(),
                        .promises = {.contained = true, .local = true},
                        .relax = relax_belts});
  kit.add_prefabs(R"({
    "conveyor": {"appearance": {"name": "conveyor", "priority": 8}, "conveyor": {}},
    "powered_conveyor": {"appearance": {"name": "conveyor", "priority": 8}, "conveyor": {},
                         "powered": {"channel": "a"}}})");
  kit.lints.push_back({"conveyor", &schema_of<Conveyor>(), lint_conveyor});
}

}  // namespace gridwright
