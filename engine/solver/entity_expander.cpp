#include "engine/solver/entity_expander.hpp"

#include <algorithm>

#include "engine/solver/action_filter.hpp"
#include "engine/solver/basic_expander.hpp"
#include "engine/solver/relaxed_space.hpp"
#include "engine/solver/state_key.hpp"
#include "engine/solver/walk_map.hpp"

namespace gridwright {
namespace {

class EntityExpander final : public BasicExpander<EntityExpander> {
 public:
  EntityExpander(SearchSpace space, Estimates estimates)
      : BasicExpander(std::move(space), std::move(estimates)),
        filter_(*space_),
        key_(*space_),
        walks_(plan_ ? WalkMap::of(*space_, *plan_) : std::nullopt),
        waits_(std::ranges::count(space_->actions, Action::wait) > 0),
        skips_steps_(plan_ && plan_->relaxation().is_stopping_waiting && plan_->relaxation().aids.empty() &&
                     !state_.lifecycle().has_rounds()),
        is_pure_(is_pure()) {}

  std::size_t key_words() const override { return key_.words(); }
  std::uint32_t key_bits() const override { return key_.bits(); }
  std::uint32_t key_revision() const override { return key_.revision(); }
  std::uint64_t bytes() const override { return table_bytes() + key_.bytes() + (walks_ ? walks_->bytes() : 0); }
  bool has_reserves() const override { return key_.has_reserves(); }
  void clear_reserves(std::span<Word> key) const override { key_.clear_reserves(key.data()); }
  bool has_reserves_of(std::span<const Word> key, std::span<const Word> other) const override {
    return key_.has_reserves_of(key.data(), other.data());
  }

 private:
  friend BasicExpander;

  void unpack() { key_.unpack(state_.world(), current_.data(), wanted_.data()); }
  bool pack() {
    copy_key(current_.data(), current_.size(), child_.data());
    return key_.pack(state_.world(), journal_, child_.data());
  }
  int estimate() { return bound_->of_successor(state_.world()); }
  void append_walk(SearchEdge edge, std::vector<Action>& actions) const { walks_->append_way(edge.tile, actions); }

  /// A win that was judged before the fall stands.
  bool has_lost_piece() const {
    if (!space_->needs_interchangeable || state_.status() == GameStatus::won) return false;
    return std::ranges::any_of(space_->interchangeable, [&](const std::vector<Entity>& set) {
      return std::ranges::any_of(set, [&](Entity piece) { return !state_.world().alive(piece); });
    });
  }

  std::optional<GameStatus> step_and_pack(Action action) {
    turn_.step(state_, action);
    std::optional<GameStatus> status = has_lost_piece() ? GameStatus::lost : state_.status();
    if (status == GameStatus::playing && !pack()) status.reset();
    state_.world().rollback();
    return status;
  }

  template <class Visit>
  bool follow(SearchEdge edge, Visit visit) {
    if (is_out_of_time()) [[unlikely]] {
      state_.world().rollback();
      return false;
    }
    const std::size_t before = journal_.size();
    if (const StepOutcome outcome = turn_.step(state_, edge.action); outcome.failed()) [[unlikely]]
      note_fault(outcome);
    const bool goes_on = journal_.size() == before || has_lost_piece() || visit(edge);
    state_.world().rollback();
    return goes_on;
  }

  template <class Visit>
  bool each_edge(bool is_start, int actions, Visit visit) {
    set_turn(actions);
    // The start has not been through a turn, so it may not be settled.
    if (walks_ && !is_start && (!waits_ || is_calm())) return each_folded_edge(actions, visit);
    const unsigned useless = is_start ? 0 : useless_directions();
    return std::ranges::all_of(
        is_start ? std::span(space_->first_actions) : filter_.actions(state_), [&](Action action) {
          const bool is_useless = is_direction(action) && ((useless >> static_cast<unsigned>(action)) & 1U) != 0;
          return is_useless || follow({.action = action}, visit);
        });
  }

  /// Whether waiting changes nothing but the turn count.
  bool is_calm() {
    const bool failed = turn_.step(state_, Action::wait).failed();
    const bool calm = !failed && state_.status() == GameStatus::playing &&
                      std::ranges::all_of(journal_.changes(), [](const Change& change) {
                        return change.schema != nullptr && change.schema->id == component_id<Game>;
                      });
    state_.world().rollback();
    return calm;
  }

  /// A bit for each that can only lose, or do what `wait` does.
  unsigned useless_directions() {
    if (!skips_steps_) return 0;
    const TileNumber from = plan_->agent_tile(state_.world());
    unsigned bits = 0;
    for (std::size_t direction = 0; direction < kDirections.size(); ++direction) {
      const std::size_t side = plan_->side_of(direction);
      if (!plan_->lets_walk(from, side) || (bound_ && bound_->rules_out(from, side))) bits |= 1U << direction;
    }
    return bits;
  }

  template <class Visit>
  bool each_folded_edge(int actions, Visit visit) {
    World& world = state_.world();
    const std::optional<int> turn_limit = state_.setup().turn_limit;
    const std::span<const Action> on_the_spot =
        std::span(space_->actions).subspan(kDirections.size() + (waits_ ? 1 : 0));
    const std::span<const WalkMap::Stop> stops = walks_->explore(world);
    const bool looks_ahead = is_pure_ && proof_ != nullptr;
    if (looks_ahead && is_walked_to(stops, actions)) return true;
    for (const WalkMap::Stop& stop : stops) {
      if (turn_limit && stop.distance > 0 && space_->start.turn() + actions + stop.distance >= *turn_limit) break;
      set_turn(actions + stop.distance);
      const auto act = [&](Action action) {
        world.move(plan_->agent(), plan_->cell(stop.tile));
        return follow({stop.tile, action, stop.distance + 1}, visit);
      };
      for (unsigned sides = stop.sides; sides != 0; sides &= sides - 1) {
        const auto side = static_cast<std::size_t>(std::countr_zero(sides));
        if (looks_ahead && is_push_known(stop.tile, side, actions + stop.distance + 1)) continue;
        if (!(bound_ && bound_->rules_out(stop.tile, side)) && !act(walks_->action_toward(side))) return false;
      }
      if (!std::ranges::all_of(on_the_spot, act)) return false;
    }
    return true;
  }

  /// Whether the state with the key `child_` has been reached in so many actions. Not the start, whose walks are not
  /// folded.
  bool is_reached(int actions) const {
    const std::uint32_t known = proof_->find(child_, hash_key(child_));
    return known != StateStore::kNone && known != 0 && proof_->actions(known) <= actions;
  }

  /// Whether a stored state differs only in the agent's place, and is as near with the walk from there.
  bool is_walked_to(std::span<const WalkMap::Stop> stops, int actions) {
    copy_key(current_.data(), current_.size(), child_.data());
    return std::ranges::any_of(stops, [&](const WalkMap::Stop& stop) {
      return stop.distance > 0 && key_.put_on(plan_->agent(), plan_->cell(stop.tile), child_.data()) &&
             is_reached(actions - stop.distance);
    });
  }

  /// Whether a step can only push a piece to where it has been already, as soon.
  bool is_push_known(TileNumber from, std::size_t side, int actions) {
    const TileNumber target = plan_->neighbours(from)[side];
    const TileNumber beyond = plan_->neighbours(target)[side];
    if (beyond == plan_->nowhere() || !walks_->is_taken(target) || walks_->is_taken(beyond)) return false;
    copy_key(current_.data(), current_.size(), child_.data());
    return key_.shift_apart(plan_->cell(target), plan_->cell(beyond), child_.data()) &&
           key_.put_on(plan_->agent(), plan_->cell(target), child_.data()) && is_reached(actions);
  }

  /// Nothing moves but the agent and its boxes, nothing answers to them, and every walk can be retraced.
  bool is_pure() const {
    const World& world = state_.world();
    return walks_ && !waits_ && !state_.lifecycle().has_rounds() && plan_->has_only_steps() && walks_->is_unwatched() &&
           plan_->relaxation().pushed_at_once == 1 && plan_->deliveries() == space_->kept_apart.size() &&
           world.live_count(component_id<Position>) == plan_->deliveries() + 1 &&
           std::ranges::none_of(plan_->relaxation().barriers, &Relaxation::Barrier::bars_agent);
  }

  ActionFilter filter_;
  StateKey key_;
  std::optional<WalkMap> walks_;
  bool waits_;  ///< Whether `wait` is among the actions, where it follows the directions.
  bool skips_steps_;
  bool is_pure_;
};

}  // namespace

std::unique_ptr<Expander> make_entity_expander(SearchSpace space) {
  space = narrow_by_relaxation(std::move(space));
  Estimates estimates = estimates_for(space);
  return std::make_unique<EntityExpander>(std::move(space), std::move(estimates));
}

}  // namespace gridwright
