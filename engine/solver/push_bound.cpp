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
  explicit PushBound(const FloorPlan& plan)
      : plan_(&plan),
        distances_(std::make_shared<PushDistances>(plan)),
        pieces_(plan.deliveries()),
        has_jumps_(!plan.relaxation().jumps.empty()),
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
    if (marks_[target] != Mark::piece) return false;
    const TileNumber beyond = plan_->neighbours(target)[side];
    if (marks_[beyond] == Mark::piece) return true;
    if (has_jumps_) return distances_->is_dead(beyond) && plan_->landings(beyond).empty();
    return distances_->is_dead(beyond) || after_push(target, beyond) == kDead;
  }

  int of_successor(const World& world) override {
    plan_->find_deliveries(world, tiles_);
    const auto now = std::ranges::find(tiles_, Mark::none, [&](TileNumber tile) { return marks_[tile]; });
    if (now == tiles_.end() || has_jumps_) return estimate(plan_->agent_tile(world), plan_->nowhere());
    return distances_->is_dead(*now) ? kDead : after_push(plan_->agent_tile(world), *now);
  }

  int of(const World& world) override {
    plan_->find_deliveries(world, tiles_);
    return estimate(plan_->agent_tile(world), plan_->nowhere());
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

  /// 0 if patterns of this size are of no use. One always leaves a piece out: the search, on the real rules, is what
  /// solves the level.
  std::uint64_t entries_for(std::size_t size) const {
    if (has_jumps_ || size >= pieces_ || ways_to_choose(pieces_ - 1, size - 1) > kMostPatterns) return 0;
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

  /// The answer is kept, since it is asked for before the step and again after it.
  int after_push(TileNumber from, TileNumber to) {
    if (last_push_.from == from && last_push_.to == to) return last_push_.bound;
    for (std::size_t i = 0; i < tiles_.size(); ++i) tiles_[i] = entered_[i] == from ? to : entered_[i];
    int bound = estimate(from, has_few_patterns_ ? plan_->nowhere() : to);
    if (bound != kDead && !is_covered() && is_freeze_deadlock(from, to)) bound = kDead;
    last_push_ = {from, to, bound};
    return bound;
  }

  /// Patterns of all the pieces but one leave little for matching and the test for frozen pieces to find.
  bool is_covered() const { return patterns_ && patterns_->pieces() + 1 == pieces_; }

  /// `moved` is the tile of the one piece whose patterns are to be looked up, or nowhere for all.
  int estimate(TileNumber agent, TileNumber moved) {
    int pushes = 0;
    for (const TileNumber tile : tiles_) {
      if (distances_->is_dead(tile)) return kDead;
      pushes += distances_->to_nearest(tile);
    }
    if (pieces_ > distances_->goals().size()) return kDead;
    const int actions = patterns_ ? worst_pattern(agent, moved) : 0;
    if (actions == PatternTable::kNever) return kDead;
    if (!distances_->knows_each() || is_covered()) return std::max(actions, pushes);
    for (std::size_t i = 0; i < tiles_.size(); ++i) rows_[i] = distances_->to_each(tiles_[i]);
    const std::int64_t matched = assignment_.cheapest(rows_);
    return matched >= PushDistances::kNever ? kDead : std::max(actions, static_cast<int>(matched));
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

  bool is_freeze_deadlock(TileNumber from, TileNumber to) {
    marks_[from] = Mark::none;
    bool is_off_goal = false;
    const bool frozen = is_frozen(to, kDeepestFreeze, is_off_goal);
    marks_[to] = Mark::none;
    marks_[from] = Mark::piece;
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
    const auto is_fixed = [&](TileNumber other) { return other == plan_->nowhere() || marks_[other] == Mark::pinned; };
    const auto is_stuck = [&](TileNumber a, TileNumber b) {
      return is_fixed(a) || is_fixed(b) || (distances_->is_dead(a) && distances_->is_dead(b)) || holds(a) || holds(b);
    };
    const bool frozen = is_stuck(around[0], around[1]) && is_stuck(around[2], around[3]);
    marks_[tile] = Mark::piece;
    is_off_goal = is_off_goal || (frozen && finds_off_goal);
    return frozen;
  }

  const FloorPlan* plan_;
  std::shared_ptr<const PushDistances> distances_;
  std::shared_ptr<const PatternTable> patterns_;
  std::size_t pieces_;
  bool has_jumps_;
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
  if (plan.deliveries() == 0 || !plan.relaxation().aids.empty() || plan.is_walled(plan.agent_tile(start)))
    return nullptr;
  return std::make_unique<PushBound>(plan);
}

}  // namespace gridwright
