#include "engine/pieces/hazards/bombs.hpp"

#include <array>

#include "engine/base/text.hpp"
#include "engine/mechanisms/chain_reaction.hpp"
#include "engine/mechanisms/rays.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool is_unlit_bomb(const World& world, Entity entity) {
  return world.has<Bomb>(entity) && !world.has<Lit>(entity) && world.has<Position>(entity);
}

bool is_due(const World& world, Entity bomb) {
  return world.has<Lit>(bomb) && world.has<Position>(bomb) && world.get<Bomb>(bomb).fuse == 0;
}

void watch_unlit(Turn& turn) {
  const World& world = turn.world();
  for (const Shift& shift : turn.shifts()) {
    if (is_unlit_bomb(world, shift.entity)) turn.wake({shift.entity, world.cell_of(shift.entity)});
  }
  each_disturbed<Bomb>(turn, [&](Entity bomb, Cell cell) {
    if (!world.has<Lit>(bomb) && world.has<Powered>(bomb) && is_running(world, bomb)) turn.wake({bomb, cell});
  });
}

void ignite(Turn& turn) { light_bomb(turn, {}, turn.consequence().subject); }

void burn_fuses(Turn& turn) {
  World& world = turn.world();
  each_placed<Bomb>(world, [&](Entity entity, Cell /*cell*/) {
    if (world.has<Lit>(entity)) world.update<Bomb>(entity, [](Bomb& bomb) { bomb.fuse = std::max(0, bomb.fuse - 1); });
  });
}

void watch_fuses(Turn& turn) {
  each_disturbed<Bomb>(turn, [&](Entity bomb, Cell cell) {
    if (is_due(turn.world(), bomb)) turn.wake({bomb, cell});
  });
}

/// Replaces `caught` with what a blast can do something to, each once: by cell, then in entity order.
void find_caught(const State& state, Entity bomb, std::vector<Entity>& caught) {
  const World& world = state.world();
  thread_local std::vector<Cell> cells;
  blast_of(state, bomb, cells);
  caught.clear();
  for (const Cell cell : cells) {
    each_covering(world, cell, [&](Entity entity) {
      if (entity == bomb) return;
      if (world.has<Bomb>(entity) || world.has<Breakable>(entity) ||
          (world.has<Health>(entity) && is_body(world, entity))) {
        caught.push_back(entity);
      }
    });
  }
  std::ranges::sort(caught, {}, [&](Entity entity) {
    return std::pair(world.size().number(world.cell_of(entity)), state.order(entity));
  });
  caught.erase(std::unique(caught.begin(), caught.end()), caught.end());
}

/// Nothing is destroyed until the chain has run, so a wall shields what is behind it from all of its blasts.
void explode(Turn& turn) {
  const World& world = turn.world();
  const Entity first = turn.consequence().subject;
  if (!is_due(world, first)) return;
  std::vector<Entity>& caught = turn.scratch();
  std::vector<Entity>& doomed = turn.more_scratch();
  const auto doom = [&](Entity entity) {
    doomed.push_back(entity);
    turn.mark(component_id<Bomb>, entity);
  };
  doomed.clear();
  doom(first);
  turn.tell(first, "explodes", {}, world.cell_of(first));
  using Chain = ChainReaction<Entity, std::uint32_t>;
  const auto react = [&](const Chain::Step& step, std::vector<Entity>& set_off) {
    const Entity bomb = step.job.node;
    find_caught(turn.state(), bomb, caught);
    for (const Entity entity : caught) {
      if (is_body(world, entity)) harm(turn, bomb, entity, world.get<Bomb>(bomb).amount);
      const bool is_bomb = world.has<Bomb>(entity);
      if (is_bomb) set_off.push_back(entity);
      if ((!is_bomb && !world.has<Breakable>(entity)) || turn.marked(component_id<Bomb>, entity)) continue;
      doom(entity);
      turn.tell(bomb, is_bomb ? "sets off" : "breaks", entity, world.cell_of(entity));
    }
  };
  thread_local Chain chain;
  if (!chain.run(
          std::array{first}, most_consequences(turn.state()), [](Entity bomb) { return bomb.index; }, react)) {
    return turn.fail("too many bombs go off in one chain");
  }
  for (const Entity entity : doomed) destroy_holder(turn.world(), entity);
}

void relax_blasts(const State& start, Relaxation& relaxation) {
  relax_wanderers<Bomb>(start, relaxation);
  relax_wanderers<Breakable>(start, relaxation);
}

Glyph bomb_glyph(const World& world, Entity entity) { return world.has<Lit>(entity) ? Glyph{'F', 40} : Glyph{'B', 50}; }

void draw_fuse(const Piece& piece, DrawList& list) {
  draw_badge(std::to_string(piece.get<Bomb>()->fuse), kBottomLeft, piece.has<Lit>() ? kWarningMark : kPlainMark, list);
}

void draw_blasts(const State& state, BoardArt& art) {
  const World& world = state.world();
  std::vector<Cell> cells;
  for (const auto [entity, bomb, position] : world.view<Bomb, Position>()) {
    blast_of(state, entity, cells);
    // An arm ends on a wall, which it does nothing to.
    std::erase_if(cells, [&](Cell cell) {
      return world.any_at<Blocking>(cell) && !world.any_at<Breakable, Bomb, Collidable>(cell);
    });
    draw_area(cells, world.has<Lit>(entity) ? Rgba{255, 76, 30} : Rgba{255, 150, 70}, world.has<Lit>(entity) ? 84 : 16,
              art);
  }
}

void lint_lit(const Piece& piece, Linter& linter) {
  if (!piece.has<Bomb>()) linter.warn("this is lit, but is no bomb");
}

void why_no_blast(const State& state, Entity bomb, std::vector<Lack>& lacks) {
  const World& world = state.world();
  if (!world.has<Lit>(bomb)) return lacks.push_back({bomb, "is not lit: it must be moved, shot, burnt or powered"});
  lacks.push_back({bomb, "is lit, and its fuse has " + counted(world.get<Bomb>(bomb).fuse, "turn") + " to burn"});
}

void why_unbroken(const State& /*state*/, Entity entity, std::vector<Lack>& lacks) {
  lacks.push_back({entity, "stands until a bomb's blast reaches it"});
}

}  // namespace

Schema Bomb::declare() {
  return describe<Bomb>(
      "bomb", "Is lit by being moved, shot, burnt or powered. Its blast sets off other bombs at once.", {},
      {field("radius", &Bomb::radius, "Cells that the blast reaches along its row and column.")
           .range(0, kLargestAmount),
       field("fuse", &Bomb::fuse, "Turns that it burns, counting the one in which it is lit.").range(0, kLargestAmount),
       field("amount", &Bomb::amount, "Health taken by the blast.").range(0, kLargestAmount)});
}

Schema Lit::declare() { return describe<Lit>("lit", "Its bomb's fuse is burning.", {.unordered = true}); }

Schema Breakable::declare() { return describe<Breakable>("breakable", "A blast destroys it.", {.unordered = true}); }

[[gnu::noinline]] void light_bomb(Turn& turn, Entity cause, Entity bomb) {
  World& world = turn.world();
  if (!is_unlit_bomb(world, bomb)) return;
  world.emplace<Lit>(bomb);
  if (cause) return turn.tell(cause, "lights", bomb, world.cell_of(bomb));
  turn.tell(bomb, "is lit", {}, world.cell_of(bomb));
}

void blast_of(const State& state, Entity bomb, std::vector<Cell>& cells) {
  const World& world = state.world();
  cells.clear();
  if (!world.has<Bomb>(bomb) || !world.has<Position>(bomb)) return;
  const auto reach = [&](Cell cell, std::int64_t /*step*/) {
    bool ends = !world.size().contains(cell);
    if (!ends) cells.push_back(cell);
    each_covering(world, cell, [&](Entity entity) {
      ends |= entity != bomb && (world.has<Blocking>(entity) || world.has<Pushable>(entity));
    });
    return ends ? std::optional(cell) : std::nullopt;
  };
  cells.push_back(world.cell_of(bomb));
  for (const Offset arm : kDirections)
    cast_ray(StraightRay{world.cell_of(bomb), arm, world.get<Bomb>(bomb).radius}, reach);
}

const Traits Bomb::traits{.shelf = kWeaponsShelf,
                          .glyph_of = bomb_glyph,
                          .link_role = kPowerRole,
                          .burst = {.colour = {255, 150, 40}, .sparks = 18, .rays = 5, .speed = 3},
                          .why_not = why_no_blast,
                          .wounds = true};
const Traits Breakable::traits{
    .placing = Placing::fragile, .shelf = kWeaponsShelf, .glyph = {'X', 150}, .why_not = why_unbroken};

void add_bombs(Kit& kit) {
  kit.rules.add_components<Bomb, Lit, Breakable>();

  kit.rules.add_system({.name = "ignite",
                        .help = "A bomb that has been moved, or has power, is lit.",
                        .run = system_function<ignite>,
                        .needs = schemas_of<Bomb>(),
                        .promises = {.contained = true, .settled = true},
                        .watch = watch_unlit,
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "fuse",
                        .help = "The fuses of lit bombs drop by 1.",
                        .run = system_function<burn_fuses>,
                        .needs = schemas_of<Bomb>(),
                        .promises = {.contained = true, .forgetful = true},
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "blast",
                        .help = "A bomb whose fuse has run out explodes, with all that it sets off.",
                        .run = system_function<explode>,
                        .needs = schemas_of<Bomb>(),
                        .promises = {.contained = true, .settled = true},
                        .watch = watch_fuses,
                        .relax = relax_blasts});
  kit.add_prefabs(R"({
    "bomb": {"appearance": {"name": "bomb", "priority": 2}, "blocking": {}, "bomb": {}, "collidable": {},
             "pushable": {}},
    "cracked_wall": {"appearance": {"name": "cracked_wall", "priority": 6}, "blocking": {}, "breakable": {}}})");
  kit.add_overlay<Bomb, draw_fuse>("numbers");
  kit.board_overlays.push_back({"blasts", &schema_of<Bomb>(), draw_blasts, /*is_aid=*/true});
  kit.lints.push_back({"bomb", &schema_of<Bomb>(), supply_box_sink});
  kit.lints.push_back({"lit", &schema_of<Lit>(), lint_lit});
}

}  // namespace gridwright
