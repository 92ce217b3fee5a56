#include "engine/render/animation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "engine/language/program.hpp"
#include "engine/level/traits.hpp"
#include "engine/render/headings.hpp"
#include "engine/render/marks.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/identity.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

constexpr int kEffectDepth = 1'000'000;
/// Beyond this a turn's further effects are left out, since nobody could tell them apart.
constexpr std::size_t kMostSparks = 2000;

struct Spark {
  Vec2 cell;
  double radius = 0;
  Rgba colour;
  int rays = 4;

  static Schema declare() {
    return describe<Spark>(
        "spark", "A small star that shrinks and fades.", kInert,
        {field("cell", &Spark::cell, "The cell that it started on."), field("radius", &Spark::radius, "At first."),
         field("colour", &Spark::colour, "At first."), field("rays", &Spark::rays, "How many points it has.")});
  }
};

constexpr Burst kPickUp{{255, 214, 74}, 7, 4, 0.15, 1.1, {0, -1.8}, {0, 4}};
constexpr Burst kDamage{{255, 72, 64}, 9, 3, 0.2, 1.5, {0, -0.4}, {0, 3}};
constexpr Burst kDeparture{{176, 132, 255}, 10, 4, 0.65, -1.3, {}, {}};
constexpr Burst kArrival{{120, 224, 255}, 10, 4, 0.2, 1.3, {}, {}};

constexpr Burst kDust{{214, 206, 190}, 8, 4, 0.2, 0.8, {0, -0.5}, {0, 2}};

constexpr Burst kMaking{{255, 244, 200}, 6, 4, 0.55, -0.8, {}, {}};

/// How high a thrown piece rises, in cells.
constexpr double kHopHeight = 0.6;

Vec2 unit(double turns) { return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)}; }

void spawn(World& world, Cell cell, const Burst& burst) {
  for (int i = 0; i < burst.sparks && world.count<Spark>() < kMostSparks; ++i) {
    const Vec2 outwards = unit(static_cast<double>(i) / burst.sparks);
    const bool is_large = i % 2 == 0;
    const Entity spark = world.create();
    world.emplace(spark, Spark{as_vector(cell - Cell{}), is_large ? 0.17 : 0.12, burst.colour, burst.rays});
    world.emplace(spark, Pose{outwards * burst.start_radius, 40.0 * i});
    world.emplace(spark, Movement{outwards * burst.speed + burst.lift, burst.gravity, is_large ? 360.0 : -360.0});
    world.emplace(spark, Lifespan{kEffectSeconds});
  }
}

bool is_change_of(const Change& change, ComponentId id) {
  return change.kind == Change::Kind::changed && change.schema->id == id;
}

/// What a designer's rules have done to the cells where pieces came and went.
struct Turnover {
  std::set<std::pair<int, int>> gained;
  std::set<std::pair<int, int>> lost;
  std::set<std::pair<std::uint32_t, std::uint32_t>> made;

  Turnover(const State& state, const Journal& journal, std::span<const Change> changes) {
    if (!state.setup().program) return;
    for (const Change& change : changes) {
      if (change.kind == Change::Kind::created) made.emplace(change.entity.index, change.entity.version);
      if (change.schema == nullptr || change.schema->id != component_id<Position> ||
          change.kind == Change::Kind::changed)
        continue;
      const Cell cell = from_row<Position>(change.has_after() ? journal.after(change) : journal.before(change));
      if (!is_made(change.entity)) {
        if (!change.has_after()) lost.emplace(cell.x, cell.y);
      } else if (state.world().has<Kind>(change.entity)) {
        gained.emplace(cell.x, cell.y);
      }
    }
  }

  bool is_made(Entity entity) const { return made.contains({entity.index, entity.version}); }
  /// Rules change a piece by putting another in its place, and work with markers that no player should notice.
  bool hides_loss(Entity entity, Cell cell) const { return is_made(entity) || gained.contains({cell.x, cell.y}); }
};

/// Where anything was destroyed on the board, its own burst or else dust. Where a rule made a piece, a glint.
void show_turnover(World& effects, const State& state, const Journal& journal, std::span<const Change> changes,
                   std::span<const Note> notes) {
  std::set<std::uint32_t> accounted_for;
  for (const Note& note : notes) {
    if (note.kind == Note::Kind::picked_up) accounted_for.insert(note.other.index);
  }
  const Turnover turnover(state, journal, changes);
  std::map<std::uint32_t, Burst> bursts;
  for (const Change& change : changes) {
    const Traits* traits = change.kind == Change::Kind::removed ? change.schema->traits : nullptr;
    if (traits != nullptr && traits->burst.sparks > 0) bursts[change.entity.index] = traits->burst;
  }
  for (const Change& change : changes) {
    if (change.kind != Change::Kind::removed || change.schema->id != component_id<Position> ||
        state.world().alive(change.entity) || accounted_for.contains(change.entity.index))
      continue;
    const Cell cell = from_row<Position>(journal.before(change));
    if (const auto own = bursts.find(change.entity.index); own != bursts.end()) {
      spawn(effects, cell, own->second);
    } else if (!turnover.hides_loss(change.entity, cell)) {
      spawn(effects, cell, kDust);
    }
  }
  for (const auto& place : turnover.gained) {
    if (!turnover.lost.contains(place)) spawn(effects, {place.first, place.second}, kMaking);
  }
}

}  // namespace

void Animation::show(const State& state, const Journal& journal, std::span<const Change> changes,
                     std::span<const Note> notes) {
  // In PuzzleScript, objects jump from cell to cell and leave no trace.
  if (!enabled_ || (state.setup().program && state.setup().program->settings().as_puzzlescript)) return;
  show_moves(state, journal, changes, notes);
  World& world = presentation_.world();
  show_turnover(world, state, journal, changes, notes);
  for (const Note& note : notes) {
    if (note.kind == Note::Kind::picked_up) spawn(world, note.cell, kPickUp);
    if (note.kind != Note::Kind::teleported) continue;
    if (const auto* portal = state.world().try_get<Position>(note.other)) spawn(world, *portal, kDeparture);
    spawn(world, note.cell, kArrival);
  }
  for (const Change& change : changes) {
    if (!is_change_of(change, component_id<Health>)) continue;
    const bool hurt = from_row<Health>(journal.after(change)).health < from_row<Health>(journal.before(change)).health;
    const auto* position = state.world().try_get<Position>(change.entity);
    if (hurt && position != nullptr) spawn(world, *position, kDamage);
  }
}

void Animation::show_moves(const State& state, const Journal& journal, std::span<const Change> changes,
                           std::span<const Note> notes) {
  struct Start {
    Entity piece;
    Vec2 from;
    bool hops = false;
  };
  std::map<std::uint32_t, Start> starts;
  for (const Change& change : changes) {
    // The slot may go to a new entity, such as the next shot.
    if (change.kind == Change::Kind::destroyed) starts.erase(change.entity.index);
    if (!is_change_of(change, component_id<Position>)) continue;
    const Cell to = from_row<Position>(journal.after(change));
    const Offset moved = to - from_row<Position>(journal.before(change));
    const bool teleported = std::ranges::any_of(notes, [&](const Note& note) {
      return note.kind == Note::Kind::teleported && note.subject == change.entity && note.cell == to;
    });
    // A piece that is still gliding goes on from where it is drawn. One that jumps does not cross the board.
    Start& start = starts.try_emplace(change.entity.index, Start{change.entity, offset(change.entity)}).first->second;
    start.from = teleported || wraps_round(state, moved) ? Vec2{} : start.from - as_vector(moved);
    state.world().each_at(from_row<Position>(journal.before(change)), [&](Entity left) {
      start.hops = start.hops || find_traits(state.world(), left, &Traits::throws) != nullptr;
    });
  }
  for (const auto& [index, start] : starts) glide(start.piece, start.from, start.hops);
}

void Animation::glide(Entity piece, Vec2 from, bool hops) {
  World& world = presentation_.world();
  if (const auto old = glides_.extract(piece.index)) world.destroy(old.mapped().carrier);
  if (from == Vec2{}) return;
  // A long slide takes longer, so that the eye can follow it.
  const double seconds = kGlideSeconds * std::clamp(std::hypot(from.x, from.y) / 2, 1.0, 2.5);
  const Vec2 rise{0, hops ? -4 * kHopHeight : 0};
  // It slows evenly, and comes to rest on its cell just as its time is up.
  const Entity carrier = world.create();
  world.emplace(carrier, Pose{from});
  world.emplace(carrier, Movement{(rise - from * 2) * (1 / seconds), (from - rise) * (2 / (seconds * seconds))});
  world.emplace(carrier, Lifespan{seconds});
  glides_[piece.index] = {piece, carrier};
}

void Animation::advance(double seconds) {
  presentation_.advance(seconds);
  if (presentation_.expired().empty()) return;
  std::erase_if(glides_, [this](const auto& entry) { return !presentation_.world().alive(entry.second.carrier); });
}

void Animation::clear() {
  if (is_busy()) presentation_ = {};
  glides_.clear();
}

void Animation::set_enabled(bool enabled) {
  enabled_ = enabled;
  if (!enabled) clear();
}

Vec2 Animation::offset(Entity piece) const {
  const auto found = glides_.find(piece.index);
  if (found == glides_.end() || found->second.piece != piece) return {};
  return presentation_.world().get<Pose>(found->second.carrier).offset;
}

void Animation::displace(const State& state, Cell cell, DrawList& list) const {
  bool any_glides = false;
  if (!glides_.empty()) state.world().each_at(cell, [&](Entity piece) { any_glides |= glides_.contains(piece.index); });
  if (!any_glides) return;
  const std::vector<Entity> pieces = state.entities_at(cell);
  for (DrawItem& item : list) {
    const Vec2 shift = item.piece < pieces.size() ? offset(pieces[item.piece]) : Vec2{};
    if (shift == Vec2{}) continue;
    item.place.origin = item.place.origin + shift;
    for (Vec2& point : item.points) point = point + shift;
    // Above the floors that it crosses, with its marks still above it.
    ++item.depth;
    ++item.lift;
    item.foot += std::max(0, static_cast<int>(std::ceil(shift.y)));
  }
}

std::vector<PlacedItem> Animation::effects() const {
  std::vector<PlacedItem> items;
  for (const auto [entity, spark, pose, lifespan] : presentation_.world().view<Spark, Pose, Lifespan>()) {
    const double left = 1 - lifespan.age / lifespan.seconds;
    DrawItem item{.colour = spark.colour, .depth = kEffectDepth};
    item.colour.alpha = static_cast<std::uint8_t>(255 * std::min(1.0, 2 * left));
    for (int corner = 0; corner < 2 * spark.rays; ++corner) {
      const double reach = spark.radius * (0.5 + 0.5 * left) * (corner % 2 == 0 ? 1 : 0.42);
      item.points.push_back(Vec2{0.5, 0.5} + pose.offset +
                            unit(pose.rotation / 360 + 0.5 * corner / spark.rays) * reach);
    }
    items.push_back({{static_cast<int>(spark.cell.x), static_cast<int>(spark.cell.y)}, std::move(item)});
  }
  return items;
}

}  // namespace gridwright
