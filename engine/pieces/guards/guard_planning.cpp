#include "engine/pieces/guards/guard_planning.hpp"

#include <functional>

#include "engine/mechanisms/behaviour_tree.hpp"
#include "engine/mechanisms/paths.hpp"
#include "engine/mechanisms/sight.hpp"
#include "engine/pieces/guards/shared_ways.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// The steps that a guard will add to its way to go round another, rather than wait for it.
constexpr int kLongestDetour = 2;

/// One that is gone for good is as none, which is what a level made from the state would say.
Entity target_of(const State& state, const Guard& guard) {
  return state.world().alive(guard.target) ? guard.target : state.agent();
}

/// Whatever is solid hides what is behind it, but a solid target can be seen.
class Sight {
 public:
  Sight(const State& state, Entity entity) : world_(&state.world()) {
    const auto guard = world_->get<Guard>(entity);
    cone_ = {world_->cell_of(entity), offset_of(guard.facing), guard.range};
    if (const auto* position = world_->try_get<Position>(target_of(state, guard))) target_ = *position;
  }

  bool sees(Cell cell) const { return cone_sees(cone_, cell, *this, Hides{this}); }
  void list(std::vector<Cell>& cells) const { cone_cells(cone_, *this, Hides{this}, cells); }
  bool operator()(Cell cell) const { return world_->size().contains(cell); }

 private:
  struct Hides {
    const Sight* sight;
    bool operator()(Cell cell) const { return cell != sight->target_ && is_solid(*sight->world_, cell); }
  };

  const World* world_;
  SightCone cone_;
  std::optional<Cell> target_;
};

/// Presents a guard's tree, and what it knows, to `evaluate_behaviour`.
class GuardPlanner {
 public:
  using Node = std::reference_wrapper<const Behaviour>;
  struct Deed {
    Facing facing;
    Offset step{};
  };

  GuardPlanner(const State& state, Entity entity, Cell anchor, std::vector<TriedNode>* tried, SharedWays* ways)
      : world_(&state.world()),
        entity_(entity),
        guard_(world_->get<Guard>(entity)),
        cell_(world_->cell_of(entity)),
        anchor_(anchor),
        tried_(tried),
        ways_(ways) {
    if (const auto* memory = world_->try_get<GuardMemory>(entity)) plan_.memory = *memory;
    if (plan_.memory.post_facing == PostFacing::none) plan_.memory.post_facing = static_cast<PostFacing>(guard_.facing);
    look(state);
  }

  GuardPlan plan() {
    const Deed deed = evaluate_behaviour(*this, Node(compiled(guard_.behaviour))).value_or(Deed{guard_.facing});
    plan_.facing = deed.facing;
    plan_.step = deed.step;
    // Forgotten, so that states which differ in nothing else are the same state.
    if (plan_.memory.alert == 0) plan_.memory.seen_x = plan_.memory.seen_y = 0;
    return plan_;
  }

  static BehaviourKind kind(const Behaviour& node) {
    if (node.kind == Behaviour::Kind::leaf) return BehaviourKind::leaf;
    return node.kind == Behaviour::Kind::selector ? BehaviourKind::selector : BehaviourKind::condition;
  }
  static const std::vector<Behaviour>& children(const Behaviour& node) { return node.children; }
  static Node then_branch(const Behaviour& node) { return node.children.front(); }
  static std::optional<Node> else_branch(const Behaviour& node) {
    return node.children.size() > 1 ? std::optional<Node>(node.children.back()) : std::nullopt;
  }
  bool test(const Behaviour& node) const { return noted(node, holds(node.test)); }
  std::optional<Deed> leaf(const Behaviour& node) {
    const std::optional<Deed> deed = attempt(node.deed);
    noted(node, deed.has_value());
    return deed;
  }

 private:
  void look(const State& state) {
    GuardMemory& memory = plan_.memory;
    const Entity target = target_of(state, guard_);
    const auto* position = world_->try_get<Position>(target);
    if (position != nullptr && target != entity_ && !choose_effect<Phasing>(*world_, target)) target_ = *position;
    const int senses = memory.alert > 0 ? 1 : 0;
    sees_ = target_ && (manhattan_distance(cell_, *target_) <= senses || Sight(state, entity_).sees(*target_));
    is_alert_ = sees_ || memory.alert > 0;
    if (sees_) {
      if (memory.alert == 0) plan_.spotted = target;
      memory.alert = guard_.patience;
      memory.seen_x = target_->x - anchor_.x;
      memory.seen_y = target_->y - anchor_.y;
    } else if (is_alert_) {
      plan_.gives_up = --memory.alert == 0;
    }
  }

  bool noted(const Behaviour& node, bool succeeded) const {
    if (tried_ != nullptr) tried_->push_back({&node, succeeded});
    return succeeded;
  }

  Cell post() const { return anchor_ + Offset{plan_.memory.post_x, plan_.memory.post_y}; }
  bool can_step(Offset step) const { return !bars_guard(*world_, entity_, cell_ + step, step); }
  static Deed stepping(Offset step) { return {facing_along(step), step}; }
  Deed turning(Orientation turn) const { return {facing_along(turn(offset_of(guard_.facing)))}; }

  bool holds(GuardTest question) const {
    switch (question) {
      case GuardTest::sees_target: return sees_;
      case GuardTest::is_alert: return is_alert_;
      case GuardTest::beside_target: return target_ && manhattan_distance(cell_, *target_) == 1;
      case GuardTest::at_post: return cell_ == post();
      case GuardTest::has_route: return !guard_.route.value().items().empty();
      case GuardTest::way_is_clear: return can_step(offset_of(guard_.facing));
      case GuardTest::has_power: return world_->has<Powered>(entity_) && world_->get<Powered>(entity_).on;
    }
    return false;
  }

  std::optional<Deed> attempt(GuardDeed deed) {
    const Offset ahead = offset_of(guard_.facing);
    switch (deed) {
      case GuardDeed::chase:
        if (target_ == cell_) break;
        return target_ ? toward(*target_, BlockedGoal::allowed) : std::nullopt;
      case GuardDeed::search:
        if (!is_alert_) return std::nullopt;
        return toward(anchor_ + Offset{plan_.memory.seen_x, plan_.memory.seen_y}, BlockedGoal::allowed);
      case GuardDeed::patrol: return patrol();
      case GuardDeed::go_back: return go_back();
      case GuardDeed::flee: return flee();
      case GuardDeed::forward: return can_step(ahead) ? std::optional(stepping(ahead)) : std::nullopt;
      case GuardDeed::turn_left: return turning(kAnticlockwise);
      case GuardDeed::turn_right: return turning(kClockwise);
      case GuardDeed::turn_round: return Deed{facing_along(-ahead)};
      case GuardDeed::wait: break;
    }
    return Deed{guard_.facing};
  }

  /// The shortest way. Of several, the one whose steps come first in the order of kDirections.
  struct Way {
    Offset first;
    int length = 0;
    bool may_meet_guards = true;
  };

  std::optional<Way> find_way(Cell goal, BlockedGoal blocked_goal, bool avoids_guards, int longest) const {
    const auto has_guard = [&](Cell cell) { return cell != goal && world_->any_at<Guard>(cell); };
    const auto bars = [&](Cell cell, Offset step) {
      // A goal that is only shut on this side is approached from another.
      if (cell == goal && blocked_goal == BlockedGoal::allowed && bars_guard(*world_, entity_, cell, {})) return false;
      return bars_guard(*world_, entity_, cell, step) || (avoids_guards && has_guard(cell));
    };
    const auto variant =
        static_cast<std::uint8_t>((blocked_goal == BlockedGoal::allowed ? 2 : 0) + (avoids_guards ? 1 : 0));
    if (DistanceField* field = ways_ != nullptr ? ways_->field(*world_, entity_, goal, variant) : nullptr) {
      const std::optional<int> length = field->distance(cell_, bars, longest);
      if (!length) return std::nullopt;
      return Way{*std::ranges::find_if(kDirections,
                                       [&](Offset step) { return field->starts_shortest_path(cell_, step, bars); }),
                 *length};
    }
    thread_local PathFinder finder;
    const auto found = finder.nearest(world_->size(), cell_, bars, [&](Cell cell) { return cell == goal; });
    if (!found || std::ssize(found->path) > longest) return std::nullopt;
    return Way{found->path.front() - cell_, static_cast<int>(found->path.size()),
               std::ranges::any_of(found->path, has_guard)};
  }

  /// Nothing if it is there already, or there is no way.
  std::optional<Deed> toward(Cell goal, BlockedGoal blocked_goal) const {
    if (goal == cell_ || !world_->size().contains(goal)) return std::nullopt;
    const std::optional<Way> direct = find_way(goal, blocked_goal, false, std::numeric_limits<int>::max());
    if (!direct) return std::nullopt;
    // Where the direct way is clear of guards, the way round them is the same one.
    if (!direct->may_meet_guards) return stepping(direct->first);
    return stepping(find_way(goal, blocked_goal, true, direct->length + kLongestDetour).value_or(*direct).first);
  }

  std::optional<Deed> patrol() {
    const std::size_t stops = guard_.route.value().items().size();
    for (std::size_t passed = 0; stops > 0 && passed <= stops; ++passed) {
      const std::size_t stop = (static_cast<std::size_t>(plan_.memory.stop) + passed) % (stops + 1);
      const std::optional<Deed> deed = toward(stop < stops ? post() + guard_.stop(stop) : post(), BlockedGoal::refused);
      if (!deed) continue;
      plan_.memory.stop = static_cast<int>(stop);
      return deed;
    }
    return std::nullopt;
  }

  std::optional<Deed> go_back() const {
    if (cell_ != post()) return toward(post(), BlockedGoal::refused);
    const auto facing = static_cast<Facing>(plan_.memory.post_facing);
    return facing != guard_.facing ? std::optional(Deed{facing}) : std::nullopt;
  }

  std::optional<Deed> flee() const {
    if (!target_) return std::nullopt;
    const Offset away = cell_ - *target_;
    std::optional<Deed> best;
    int furthest = -1;
    for (const Offset step : kDirections) {
      const int along = step.x * away.x + step.y * away.y;
      if (along <= furthest || !can_step(step)) continue;
      furthest = along;
      best = stepping(step);
    }
    return best;
  }

  const World* world_;
  Entity entity_;
  Guard guard_;
  Cell cell_;
  Cell anchor_;
  std::vector<TriedNode>* tried_;
  SharedWays* ways_;
  GuardPlan plan_;
  std::optional<Cell> target_;
  bool sees_ = false;
  bool is_alert_ = false;
};

}  // namespace

bool is_on_duty(const World& world, Entity guard) {
  return world.has<Guard>(guard) && world.has<Position>(guard) && !world.has<Dead>(guard);
}

bool bars_guard(const World& world, Entity guard, Cell cell, Offset step) {
  return room_needed(world, guard) == Room::own ? is_occupied(world, cell, guard, step)
                                                : is_solid(world, cell, guard, step);
}

[[gnu::noinline]] GuardPlan plan_guard(const State& state, Entity guard, Cell anchor, std::vector<TriedNode>* tried,
                                       SharedWays* ways) {
  return GuardPlanner(state, guard, anchor, tried, ways).plan();
}

void cone_of(const State& state, Entity guard, std::vector<Cell>& cells) {
  cells.clear();
  if (is_on_duty(state.world(), guard)) Sight(state, guard).list(cells);
}

}  // namespace gridwright
