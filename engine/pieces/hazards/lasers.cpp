#include "engine/pieces/hazards/lasers.hpp"

#include "engine/base/hash_index.hpp"
#include "engine/mechanisms/rays.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void reorient_mirror(Word* row, Orientation orientation) {
  const Offset line = orientation({1, from_row<Mirror>(row).slant == Slant::rising ? -1 : 1});
  const Mirror turned{line.x == line.y ? Slant::falling : Slant::rising};
  std::memcpy(row, &turned, sizeof turned);
}

/// Of two on one cell the rising one counts, so that their order does not.
std::optional<Slant> slant_at(const World& world, Cell cell) {
  std::optional<Slant> slant;
  world.each_at(cell, [&](Entity entity) {
    if (const auto* mirror = world.try_get<Mirror>(entity))
      slant = std::min(mirror->slant, slant.value_or(mirror->slant));
  });
  return slant;
}

/// Something that ends a beam on this cell.
std::optional<Entity> screen_at(const World& world, Entity laser, Cell cell) {
  std::optional<Entity> screen;
  each_covering(world, cell, [&](Entity entity) {
    if (entity == laser) {
      if (world.cell_of(laser) == cell) screen = laser;
    } else if (world.has<Receiver>(entity) || (is_body(world, entity) && is_upright(world, entity) &&
                                               !(world.has<Mirror>(entity) && world.cell_of(entity) == cell))) {
      screen = entity;
    }
  });
  return screen;
}

/// A beam can be traced backwards as well as forwards, so a loop of mirrors leads back to the laser, and ends there.
RayEnd<Entity> trace(const World& world, Entity laser, std::vector<Cell>* cells = nullptr) {
  if (!world.has<Laser>(laser) || !world.has<Position>(laser) || !is_running(world, laser)) return {};
  StraightRay ray{world.cell_of(laser), offset_of(world.get<Laser>(laser).facing)};
  return cast_ray(ray, [&](Cell cell, std::int64_t /*step*/) -> std::optional<Entity> {
    // The step off the board counts, so that a body which comes onto the last cell shortens the beam.
    if (!world.size().contains(cell)) return Entity{};
    if (cells != nullptr) cells->push_back(cell);
    if (world.any_at<Mirror>(cell)) {
      const Offset swapped{ray.direction.y, ray.direction.x};
      ray.direction = slant_at(world, cell) == Slant::rising ? -swapped : swapped;
    }
    return screen_at(world, laser, cell);
  });
}

/// Where each beam goes, traced again only when something changes on one of its cells.
class Beams {
 public:
  /// Any watch may call it. The first to do so in a round does the work.
  void follow(const Turn& turn) {
    if (std::exchange(watch_, turn.watch_number()) == watch_) return;
    const World& world = turn.world();
    retraced_.clear();
    ends_.clear();
    beams_.resize(std::max<std::size_t>(beams_.size(), world.slot_count()));
    if (turn.is_first_watch()) {
      // What is left in `beams_` from an earlier turn is on no cell's list, and so is never read.
      crossing_.clear();
      world.each_live<Laser>([&](Entity laser) { enlist(laser.index); });
    }
    for (const Cell cell : turn.changed_cells())
      crossing_.each(HashIndex::key_of(cell), [&](std::uint32_t slot) { enlist(slot); });
    for (const Change& change : turn.changes()) {
      if (world.has<Laser>(change.entity) || is_write_to<Laser>(change)) enlist(change.entity.index);
    }
    for (const std::uint32_t slot : retraced_) retrace(world, slot);
  }

  /// The slots of the lasers that the last `follow` traced, and the cells on which their beams end or did.
  const std::vector<std::uint32_t>& retraced() const { return retraced_; }
  const std::vector<Cell>& ends() const { return ends_; }
  std::int64_t reach(std::uint32_t slot) const { return beams_[slot].end.steps; }

  /// The first whose beam ends on a cell, or no entity.
  Entity laser_on(const World& world, Cell cell) const {
    std::optional<std::uint32_t> first;
    crossing_.each(HashIndex::key_of(cell), [&](std::uint32_t slot) {
      if (beams_[slot].end.stop && beams_[slot].end.cell == cell) first = std::min(slot, first.value_or(slot));
    });
    return first ? Entity{*first, world.slot_version(*first)} : Entity{};
  }

 private:
  struct Beam {
    RayEnd<Entity> end;
    std::uint64_t watch = 0;  ///< The last in which it was enlisted.
  };

  void enlist(std::uint32_t slot) {
    if (std::exchange(beams_[slot].watch, watch_) != watch_) retraced_.push_back(slot);
  }

  /// A beam stays listed on the cells that it has left, which costs a needless trace at the most.
  void retrace(const World& world, std::uint32_t slot) {
    RayEnd<Entity>& end = beams_[slot].end;
    if (end.stop) ends_.push_back(end.cell);
    cells_.clear();
    end = trace(world, {slot, world.slot_version(slot)}, &cells_);
    if (end.stop) ends_.push_back(end.cell);
    for (const Cell cell : cells_) {
      const std::uint64_t key = HashIndex::key_of(cell);
      if (!crossing_.find(key, [&](std::uint32_t known) { return known == slot; })) crossing_.add(key, slot);
    }
  }

  std::uint64_t watch_ = 0;
  std::vector<Beam> beams_;  ///< By slot.
  HashIndex crossing_;
  std::vector<std::uint32_t> retraced_;
  std::vector<Cell> ends_;
  std::vector<Cell> cells_;
};

void watch_lasers(Turn& turn) {
  const World& world = turn.world();
  auto& beams = turn.cache<Beams>();
  beams.follow(turn);
  for (const std::uint32_t slot : beams.retraced()) {
    const Entity laser{slot, world.slot_version(slot)};
    if (world.has<Laser>(laser) && world.has<Position>(laser) && beams.reach(slot) != world.get<Laser>(laser).reach)
      turn.wake({laser, world.cell_of(laser)});
  }
}

[[gnu::cold]] void tell_of_beam(Turn& turn, Entity laser, int old_reach) {
  std::vector<Cell> cells;
  const RayEnd<Entity> end = trace(turn.world(), laser, &cells);
  const Cell own = turn.world().cell_of(laser);
  if (!end.stop) return turn.tell(laser, "goes out", {}, own);
  if (old_reach > 0 && old_reach < end.steps) {
    const Cell cleared = cells[static_cast<std::size_t>(old_reach - 1)];
    turn.state().find_at<Gate>(cleared, turn.scratch());
    if (!turn.scratch().empty()) return turn.tell(laser, "shines through", turn.scratch().front(), cleared);
  }
  turn.tell(laser, *end.stop ? "shines on" : "shines off the board", *end.stop, cells.empty() ? own : cells.back());
}

void burn(Turn& turn, Entity laser, const RayEnd<Entity>& end) {
  if (end.stop) strike(turn, laser, end.cell, turn.world().get<Laser>(laser).amount);
}

void update_beam(Turn& turn) {
  World& world = turn.world();
  const Entity laser = turn.consequence().subject;
  if (!world.has<Position>(laser)) return;
  const RayEnd<Entity> end = trace(world, laser);
  const int old_reach = world.get<Laser>(laser).reach;
  if (end.steps == old_reach) return;
  world.update<Laser>(laser, [&](Laser& row) { row.reach = static_cast<int>(end.steps); });
  if (turn.is_observed()) tell_of_beam(turn, laser, old_reach);
  burn(turn, laser, end);
}

void burn_all(Turn& turn) {
  turn.settle();
  if (turn.state().status() != GameStatus::playing) return;
  each_placed<Laser>(turn.world(), [&](Entity laser, Cell /*cell*/) { burn(turn, laser, trace(turn.world(), laser)); });
}

void watch_receivers(Turn& turn) {
  const World& world = turn.world();
  auto& beams = turn.cache<Beams>();
  beams.follow(turn);
  const auto check = [&](Entity receiver, Cell cell) {
    const auto* source = world.try_get<Source>(receiver);
    if (source != nullptr && source->on != static_cast<bool>(beams.laser_on(world, cell))) turn.wake({receiver, cell});
  };
  each_disturbed<Receiver>(turn, check);
  if (turn.is_first_watch()) return;
  for (const Cell cell : beams.ends()) {
    world.each_at(cell, [&](Entity entity) {
      if (world.has<Receiver>(entity)) check(entity, cell);
    });
  }
}

void update_receiver(Turn& turn) {
  World& world = turn.world();
  const Entity receiver = turn.consequence().subject;
  if (!world.has<Position>(receiver)) return;
  const Cell cell = world.cell_of(receiver);
  const Entity laser = turn.cache<Beams>().laser_on(world, cell);
  if (!set_source(world, receiver, static_cast<bool>(laser))) return;
  if (laser) return turn.tell(laser, "lights", receiver, cell);
  turn.tell(receiver, "goes dark", {}, cell);
}

}  // namespace

Schema Laser::declare() {
  return with_facing<Laser>(
      describe<Laser>("laser", "Shines a beam that mirrors turn, and that hurts what stops it.", {},
                      {field("amount", &Laser::amount, "Health taken, once a turn.").range(0, kLargestAmount),
                       field("reach", &Laser::reach, "Steps to where its beam ends. The game keeps it up.")
                           .range(0, kLargestAmount)}),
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

void beam_of(const State& state, Entity laser, std::vector<Cell>& cells) {
  cells.clear();
  trace(state.world(), laser, &cells);
}

void add_laser_rules(Ruleset& rules) {
  rules.add_components<Laser, Mirror, Receiver>();

  rules.add_system({.name = "laser",
                    .help = "A beam grows or shrinks, and hurts what it now ends on.",
                    .run = system_function<update_beam>,
                    .needs = schemas_of<Laser>(),
                    .promises = {.contained = true, .settled = true},
                    .watch = watch_lasers,
                    .relax = relaxes_nothing});
  rules.add_system({.name = "burn",
                    .help = "Beams hurt what stays in them.",
                    .run = system_function<burn_all>,
                    .needs = schemas_of<Laser>(),
                    .promises = {.contained = true},
                    .relax = relaxes_nothing});
  rules.add_system({.name = "receiver",
                    .help = "A receiver is on while a beam ends on it.",
                    .run = system_function<update_receiver>,
                    .needs = schemas_of<Receiver>(),
                    .promises = {.contained = true, .settled = true},
                    .watch = watch_receivers,
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
