#include "engine/pieces/hazards/turrets.hpp"

#include <tuple>

#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"
#include "engine/mechanisms/flight.hpp"
#include "engine/mechanisms/projectiles.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kFastestShot = 1000;

/// No slot below `lowest` is free for a shot, and it is kept so.
void fire(Turn& turn, Entity turret, Cell cell, const Turret& settings, std::uint32_t& lowest) {
  static const Appearance look{Symbol("shot"), 1};
  World& world = turn.world();
  const Footprint footprint = footprint_of(world, turret);
  const Offset muzzle{settings.facing == Facing::right ? footprint.width - 1 : 0,
                      settings.facing == Facing::down ? footprint.height - 1 : 0};
  if (!world.size().contains(cell + muzzle)) return;
  const Entity shot = world.create(lowest);
  lowest = shot.index;
  world.emplace(shot, look);
  world.emplace(shot, Shot{settings.facing, settings.speed, settings.amount});
  world.emplace(shot, Position{cell + muzzle});
  turn.tell(turret, "fires", shot, cell);
}

void work_turrets(Turn& turn) {
  World& world = turn.world();
  auto lowest = static_cast<std::uint32_t>(turn.state().setup().live_origins.size());
  each_placed<Turret>(world, [&](Entity entity, Cell cell) {
    if (!is_running(world, entity)) return;
    auto turret = world.get<Turret>(entity);
    const bool fires = turret.countdown <= 1;
    turret.countdown = fires ? turret.period : turret.countdown - 1;
    world.emplace_or_replace(entity, turret);
    if (fires) fire(turn, entity, cell, turret, lowest);
  });
}

/// By what they are, since the slots that shots happen to have must not decide which of them a shield takes.
void sort_shots(const World& world, std::vector<Entity>& shots) {
  std::ranges::sort(shots, {}, [&](Entity entity) {
    const Cell cell = world.cell_of(entity);
    const auto shot = world.get<Shot>(entity);
    return std::tuple(cell.y, cell.x, shot.facing, shot.speed, shot.amount);
  });
}

/// Whether there was anything on the cell for the shot to hit.
bool hit(Turn& turn, Entity shot, Cell cell) {
  const Entity target = upright_at(turn.world(), cell, shot);
  if (!target) return false;
  turn.tell(shot, "hits", target, cell);
  strike(turn, shot, cell, turn.world().get<Shot>(shot).amount);
  return true;
}

struct ShotBoard {
  Turn* turn;

  std::optional<Cell> next(Entity shot) const {
    const World& world = turn->world();
    const Cell cell = world.cell_of(shot) + offset_of(world.get<Shot>(shot).facing);
    return world.size().contains(cell) ? std::optional(cell) : std::nullopt;
  }
  Impact collide(Entity shot, Cell cell) const { return hit(*turn, shot, cell) ? Impact::consume : Impact::advance; }
  void advance(Entity shot, Cell cell) const { turn->move(shot, cell); }
  void land(Entity shot) const { destroy_holder(turn->world(), shot); }
  void consume(Entity shot) const { destroy_holder(turn->world(), shot); }
};

void fly_shots(Turn& turn) {
  const World& world = turn.world();
  std::vector<Entity>& flying = turn.scratch();
  flying.clear();
  each_placed<Shot>(world, [&](Entity shot, Cell /*cell*/) { flying.push_back(shot); });
  sort_shots(world, flying);
  thread_local ProjectilePass<Entity> pass;
  const auto advance = [&](int done) {
    pass.run(flying, ShotBoard{&turn});
    std::erase_if(flying, [&](Entity shot) { return !world.alive(shot) || world.get<Shot>(shot).speed <= done + 1; });
  };
  // No shot is faster than the limit, so every flight is completed.
  std::ignore = run_flight(
      kFastestShot, [&] { return !flying.empty(); }, advance);
}

void watch_shots(Turn& turn) {
  each_disturbed<Shot>(turn, [&](Entity shot, Cell cell) {
    if (upright_at(turn.world(), cell, shot)) turn.wake({{}, cell});
  });
}

void run_into_shots(Turn& turn) {
  const Cell cell = turn.consequence().cell;
  turn.state().find_at<Shot>(cell, turn.scratch());
  sort_shots(turn.world(), turn.scratch());
  for (const Entity shot : turn.scratch()) {
    if (hit(turn, shot, cell)) destroy_holder(turn.world(), shot);
  }
}

void draw_countdown(const Piece& piece, DrawList& list) {
  draw_badge(std::to_string(piece.get<Turret>()->countdown), kBottomLeft, kWarningMark, list);
}

void why_no_shot(const State& state, Entity turret, std::vector<Lack>& lacks) {
  if (!is_running(state.world(), turret)) return lacks.push_back({turret, "holds its fire until it has power"});
  lacks.push_back(
      {turret, "next fires in " + counted(std::max(1, state.world().get<Turret>(turret).countdown), "turn")});
}

}  // namespace

Schema Turret::declare() {
  return with_facing<Turret>(
      describe<Turret>(
          "turret", "Fires a shot every few turns.", {},
          {field("period", &Turret::period, "Turns from one shot to the next.").range(1, kLargestAmount),
           field("countdown", &Turret::countdown, "Turns until the next shot.").range(1, kLargestAmount),
           field("speed", &Turret::speed, "Cells a turn that its shots fly.").range(1, kFastestShot),
           field("amount", &Turret::amount, "Health taken by one of its shots.").range(0, kLargestAmount)}),
      "The way that it fires.");
}

Schema Shot::declare() {
  return with_facing<Shot>(
      describe<Shot>("shot", "Flies straight on after each action, and hurts what stops it.", {.unordered = true},
                     {field("speed", &Shot::speed, "Cells a turn.").range(1, kFastestShot),
                      field("amount", &Shot::amount, "Health taken by a hit.").range(0, kLargestAmount)}),
      "The way that it flies.");
}

const Traits Turret::traits{.shelf = kWeaponsShelf,
                            .glyph = {'T', 90},
                            .link_role = kPowerRole,
                            .why_not = why_no_shot,
                            .wounds = true,
                            .later_look = "shot"};
const Traits Shot::traits{.shelf = kWeaponsShelf, .glyph = {'o', 180}, .wounds = true};

void add_turrets(Kit& kit) {
  kit.rules.add_components<Turret, Shot>();

  kit.rules.add_system({.name = "turret",
                        .help = "Turrets count down, and fire.",
                        .run = system_function<work_turrets>,
                        .needs = schemas_of<Turret>(),
                        .promises = {.contained = true, .forgetful = true},
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "shot",
                        .help = "Shots fly on, and hit what is in their way.",
                        .run = system_function<fly_shots>,
                        .needs = schemas_of<Turret, Shot>(),
                        .promises = {.contained = true, .forgetful = true},
                        .relax = relax_wanderers<Shot>});
  kit.rules.add_system({.name = "shot_met",
                        .help = "A shot hits what has come onto its cell.",
                        .run = system_function<run_into_shots>,
                        .needs = schemas_of<Turret, Shot>(),
                        .promises = {.contained = true, .settled = true},
                        .watch = watch_shots,
                        .relax = relax_wanderers<Shot>});
  kit.add_prefabs(R"({
    "turret": {"appearance": {"name": "turret", "priority": 3}, "blocking": {}, "turret": {}}})");
  kit.add_overlay<Turret, draw_countdown>("numbers");
  kit.lints.push_back({"turret", &schema_of<Turret>(), lint_aim<Turret>});
}

}  // namespace gridwright
