#include <algorithm>

#include "engine/solver/assignment.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/pattern_table.hpp"

namespace gridwright {
namespace {

/// With more patterns than this in a state, only those around the piece that has moved are looked up.
constexpr std::uint64_t kFewPatterns = 24;
constexpr std::uint64_t kMostPatterns = 240;
constexpr std::uint64_t kMostPushEntries = 1U << 25U;
constexpr int kDeepestFreeze = 12;

std::uint64_t ways_to_choose(std::uint64_t count, std::uint64_t chosen) {
  std::uint64_t ways = 1;
  for (std::uint64_t i = 1; i <= chosen && ways <= kMostPushEntries; ++i) ways = ways * (count - chosen + i) / i;
  return ways;
}

/// The larger of two: the pushes that match pieces to goals, and the actions that the worst few pieces need alone.
/// A piece on a dead tile, or frozen off its goal, makes a win impossible.
class PushBound final : public Bound {
 public:
  PushBound(const FloorPlan& plan, std::span<const TileNumber> starts, bool has_other_pieces)
      : plan_(&plan),
        distances_(std::make_shared<PushDistances>(plan, plan.relaxation().goals, starts)),
        pieces_(plan.deliveries()),
        at_once_(plan.relaxation().pushed_at_once),
        is_one_by_one_(plan.pushes_one_by_one()),
        is_plain_(plan.has_only_steps() && is_one_by_one_ && plan.relaxation().aids.empty()),
        largest_pattern_(PatternTable::suits(plan) ? pieces_ - (has_other_pieces ? 0 : 1) : 0),
        assignment_(distances_->knows_each() ? distances_->goals().size() : 0),
        tiles_(pieces_),
        entered_(pieces_, plan.nowhere()),
        marks_(plan.count() + 1),
        places_(pieces_),
        rows_(pieces_) {
    plan_next_table();
  }

  std::unique_ptr<Bound> copy() const override { return std::make_unique<PushBound>(*this); }

  void enter(const World& parent) override {
    for (const TileNumber tile : entered_) marks_[tile] = Mark::none;
    plan_->find_deliveries(parent, entered_);
    for (const TileNumber tile : entered_) marks_[tile] = Mark::piece;
    last_push_ = {};
  }

  bool rules_out(TileNumber from, std::size_t side) override {
    const TileNumber target = plan_->neighbours(from)[side];
    if (marks_[target] != Mark::piece || !is_one_by_one_ || !plan_->relaxation().is_stopping_waiting) return false;
    const TileNumber beyond = plan_->neighbours(target)[side];
    if (marks_[beyond] == Mark::piece || ((distances_->useful_sides(target) >> side) & 1U) == 0) return true;
    const bool may_jump =
        !is_plain_ && !(plan_->landings(target, side).empty() && plan_->landings(beyond, side).empty());
    return !may_jump && after_push(target, beyond) == kDead;
  }

  int of_successor(const World& world) override {
    plan_->find_deliveries(world, tiles_);
    return with_aids(world, steps_of_successor(plan_->agent_tile(world)));
  }

  int of(const World& world) override {
    plan_->find_deliveries(world, tiles_);
    return with_aids(world, estimate(plan_->agent_tile(world), plan_->nowhere()));
  }

  std::uint64_t next_table_entries() const override { return next_entries_; }
  /// The table's own search takes up to as much again.
  std::uint64_t next_table_bytes() const override { return 2 * next_entries_; }

  void strengthen(const std::function<bool()>& is_stopped) override {
    auto table = std::make_shared<const PatternTable>(*plan_, *distances_, next_size_, is_stopped);
    if (is_stopped()) return;
    patterns_ = std::move(table);
    has_few_patterns_ = ways_to_choose(pieces_, patterns_->pieces()) <= kFewPatterns;
    plan_next_table();
  }

  std::uint64_t bytes() const override { return distances_->bytes() + (patterns_ ? patterns_->bytes() : 0); }

  TileNumber room_for_pushed() const override {
    if (pieces_ < plan_->relaxation().pushed.size()) return plan_->count();
    TileNumber room = 0;
    for (TileNumber tile = 0; tile < plan_->count(); ++tile) room += distances_->is_dead(tile) ? 0U : 1U;
    return room;
  }

 private:
  enum class Mark : std::uint8_t { none, piece, pinned };
  struct Push {
    TileNumber from = 0;
    TileNumber to = 0;
    int bound = 0;
  };

  /// 0 if patterns of this size are of no use.
  std::uint64_t entries_for(std::size_t size) const {
    if (size > largest_pattern_ || ways_to_choose(pieces_ - 1, size - 1) > kMostPatterns) return 0;
    const std::uint64_t entries = PatternTable::entries_for(*plan_, *distances_, size);
    return entries <= kMostPushEntries ? entries : 0;
  }

  void plan_next_table() {
    next_size_ = patterns_ ? patterns_->pieces() + 1 : 1;
    // Small tables are not worth making one after the other.
    while (entries_for(next_size_ + 1) != 0 && (next_size_ == 1 || entries_for(next_size_ + 1) <= kSmallTable))
      ++next_size_;
    next_entries_ = entries_for(next_size_);
  }

  int steps_of_successor(TileNumber agent) {
    const auto now = std::ranges::find(tiles_, Mark::none, [&](TileNumber tile) { return marks_[tile]; });
    if (now == tiles_.end()) return estimate(agent, plan_->nowhere());
    if (distances_->is_dead(*now)) return kDead;
    if (is_plain_ || is_last_push(agent)) return after_push(agent, *now);
    const int bound = estimate(agent, plan_->nowhere());
    // From the cell of one piece, the agent could push the next.
    return bound != kDead && std::ranges::count(tiles_, agent) == 0 && is_freeze_deadlock(*now) ? kDead : bound;
  }

  /// With boots an action is several steps, for as long as they last.
  int with_aids(const World& world, int steps) const {
    if (plan_->relaxation().aids.empty() || steps == kDead) return steps;
    std::int64_t saved = 0;
    int stride = 1;
    for (const Relaxation::Aid& aid : plan_->relaxation().aids) {
      const int charge = aid.charge(world, aid.entity);
      if (charge == 0 || aid.stride <= 1) continue;
      stride = std::max(stride, aid.stride);
      saved += std::min<std::int64_t>(
          std::int64_t{aid.stride - 1} * (charge == Relaxation::Aid::kLying ? aid.full_charge : charge), steps);
    }
    return static_cast<int>(std::max<std::int64_t>(steps - saved, (std::int64_t{steps} + stride - 1) / stride));
  }

  /// Whether the pieces stand as the push that was last asked about leaves them.
  bool is_last_push(TileNumber agent) const {
    return agent == last_push_.from && agent != last_push_.to && std::ranges::all_of(tiles_, [&](TileNumber tile) {
             return tile == last_push_.to || (tile != agent && marks_[tile] == Mark::piece);
           });
  }

  /// The answer is kept, since it is asked for before the step and again after it.
  int after_push(TileNumber from, TileNumber to) {
    if (last_push_.from == from && last_push_.to == to) return last_push_.bound;
    for (std::size_t i = 0; i < tiles_.size(); ++i) tiles_[i] = entered_[i] == from ? to : entered_[i];
    int bound = estimate(from, has_few_patterns_ ? plan_->nowhere() : to);
    if (bound != kDead && is_freeze_deadlock(to)) bound = kDead;
    last_push_ = {from, to, bound};
    return bound;
  }

  /// Patterns of all the pieces but one leave little for matching and the test for frozen pieces to find.
  bool is_covered() const { return patterns_ && patterns_->pieces() + 1 >= pieces_; }

  /// `moved` is the tile of the one piece whose patterns are to be looked up, or nowhere for all.
  int estimate(TileNumber agent, TileNumber moved) {
    int pushes = 0;
    int farthest = 0;
    for (const TileNumber tile : tiles_) {
      if (distances_->is_dead(tile)) return kDead;
      pushes += distances_->to_nearest(tile);
      farthest = std::max<int>(farthest, distances_->to_nearest(tile));
    }
    if (pieces_ > distances_->goals().size()) return kDead;
    const int actions = patterns_ ? worst_pattern(agent, moved) : 0;
    if (actions == PatternTable::kNever) return kDead;
    if (distances_->knows_each() && !is_covered()) {
      for (std::size_t i = 0; i < tiles_.size(); ++i) rows_[i] = distances_->to_each(tiles_[i]);
      const std::int64_t matched = assignment_.cheapest(rows_);
      if (matched >= PushDistances::kNever) return kDead;
      pushes = static_cast<int>(matched);
    }
    return at_once_ == 1 ? std::max(actions, pushes) : std::max(farthest, (pushes + at_once_ - 1) / at_once_);
  }

  int worst_pattern(TileNumber agent, TileNumber moved) {
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
      const std::uint32_t place = patterns_->place(tiles_[i]);
      std::size_t index = i;
      for (; index > 0 && places_[index - 1] > place; --index) places_[index] = places_[index - 1];
      places_[index] = place;
    }
    // The table has no such states, and one can only be the start.
    if (std::ranges::count(tiles_, agent) > 0) return 0;
    if (moved == plan_->nowhere()) return patterns_->worst(places_, agent);
    const auto index = static_cast<std::size_t>(std::ranges::find(places_, patterns_->place(moved)) - places_.begin());
    return patterns_->worst_with(places_, index, agent);
  }

  /// For the pieces on `tiles_`, of which one has just come to `moved`.
  bool is_freeze_deadlock(TileNumber moved) {
    if (is_covered() || !is_one_by_one_) return false;
    for (const TileNumber tile : entered_) marks_[tile] = Mark::none;
    for (const TileNumber tile : tiles_) marks_[tile] = Mark::piece;
    bool is_off_goal = false;
    const bool frozen = is_frozen(moved, kDeepestFreeze, is_off_goal);
    for (const TileNumber tile : tiles_) marks_[tile] = Mark::none;
    for (const TileNumber tile : entered_) marks_[tile] = Mark::piece;
    return frozen && is_off_goal;
  }

  /// Whether the piece on a tile can never move, if those that are pinned never do. If so, `is_off_goal` is set should
  /// it, or one that holds it, be off its goal.
  bool is_frozen(TileNumber tile, int depth, bool& is_off_goal) {
    marks_[tile] = Mark::pinned;
    bool finds_off_goal = !distances_->is_goal(tile);
    const std::array<TileNumber, 4>& around = plan_->neighbours(tile);
    const auto holds = [&](TileNumber other) {
      return depth > 0 && marks_[other] == Mark::piece && is_frozen(other, depth - 1, finds_off_goal);
    };
    const auto is_stuck = [&](std::size_t side) {
      const TileNumber a = around[side];
      const TileNumber b = around[side + 1];
      return ((distances_->useful_sides(tile) >> side) & 3U) == 0 || marks_[a] == Mark::pinned ||
             marks_[b] == Mark::pinned || holds(a) || holds(b);
    };
    const bool frozen = plan_->carried(tile).empty() && is_stuck(0) && is_stuck(2);
    marks_[tile] = Mark::piece;
    is_off_goal = is_off_goal || (frozen && finds_off_goal);
    return frozen;
  }

  const FloorPlan* plan_;
  std::shared_ptr<const PushDistances> distances_;
  std::shared_ptr<const PatternTable> patterns_;
  std::size_t pieces_;
  int at_once_;
  bool is_one_by_one_;
  bool is_plain_;                ///< An action moves at most one piece, by one step, with the agent behind it.
  std::size_t largest_pattern_;  ///< One always leaves a piece out: the search, on the real rules, solves the level.
  bool has_few_patterns_ = true;
  std::size_t next_size_ = 0;
  std::uint64_t next_entries_ = 0;
  Push last_push_;
  Assignment assignment_;
  std::vector<TileNumber> tiles_;
  std::vector<TileNumber> entered_;
  std::vector<Mark> marks_;  ///< By tile, in the entered state.
  std::vector<std::uint32_t> places_;
  std::vector<const std::uint16_t*> rows_;
};

}  // namespace

std::unique_ptr<Bound> make_push_bound(const FloorPlan& plan, const World& start) {
  if (plan.deliveries() == 0) return nullptr;
  const bool has_other_pieces =
      !plan.has_only_steps() || start.live_count(component_id<Position>) > plan.deliveries() + 1;
  std::vector<TileNumber> starts(plan.deliveries());
  plan.find_deliveries(start, starts);
  return std::make_unique<PushBound>(plan, starts, has_other_pieces);
}

}  // namespace gridwright
