#include "engine/solver/fess/feature_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/solver/fess/attempts.hpp"
#include "engine/solver/fess/move_player.hpp"
#include "engine/solver/fess/sweep.hpp"

namespace gridwright::fess {
namespace {

constexpr std::uint64_t kSliceWork = 1000;
/// Listing one position's moves costs about the boxes times the tiles.
constexpr std::size_t kMostBoxTiles = 1U << 20U;
constexpr std::size_t kMostJumps = 1U << 14U;
constexpr std::uint64_t kMostSweepBytes = 256U << 20U;
/// Most levels are won by features in less, and sweeps would only slow that down.
constexpr std::uint64_t kWorkBeforeSweeps = 5000;

/// The step function cannot pull, so pulls go as planned. They only suggest pushes, which are then played.
class PullReferee final : public Referee {
 public:
  bool play(Move move, Situation& situation) override {
    situation.position.apply(move);
    return true;
  }
};

bool is_too_large(const FloorPlan& plan) {
  if (plan.count() > Floor::kMostTiles || plan.deliveries() * plan.count() > kMostBoxTiles) return true;
  std::size_t jumps = 0;
  for (TileNumber tile = 0; tile < plan.count() && !plan.has_only_steps(); ++tile) {
    for (std::size_t side = 0; side < 4; ++side) jumps += plan.landings(tile, side).size();
    jumps += plan.carried(tile).size();
  }
  return jumps > kMostJumps;
}

Tiles goal_tiles(const FloorPlan& plan) {
  std::vector<bool> is_goal(plan.count() + 1);
  for (const Cell cell : plan.relaxation().goals) is_goal[plan.tile(cell)] = true;
  Tiles goals;
  for (TileNumber tile = 0; tile < plan.count(); ++tile) {
    if (is_goal[tile]) goals.push_back(static_cast<Tile>(tile));
  }
  return goals;
}

/// Whether the boxes can stand in few enough ways for breadth-first searches from both ends to meet.
bool is_small(const SideMasks& live_sides, std::size_t boxes) {
  constexpr double kMostWays = 1e12;
  const auto tiles = static_cast<double>(live_sides.size()) - static_cast<double>(std::ranges::count(live_sides, 0));
  double ways = 1;
  for (std::size_t i = 0; i < boxes; ++i) ways = ways * (tiles - static_cast<double>(i)) / static_cast<double>(i + 1);
  return ways <= kMostWays;
}

/// Attempts and sweeps in both directions, side by side.
class Campaign {
 public:
  explicit Campaign(Expander& expander)
      : floor_(*expander.plan()),
        board_(floor_),
        player_(board_, expander),
        start_(player_.start()),
        start_hash_(board_.enter(start_.position)),
        forward_(board_, Motion::push, goal_tiles(*expander.plan())),
        backward_(board_, Motion::pull, start_.position.boxes) {
    if (!player_.is_on_floor(start_.position)) return;
    attempts_.emplace_back(forward_, backward_, player_, start_, Attempts::Packing::ordered);
    attempts_.emplace_back(backward_, forward_, puller_, start_, Attempts::Packing::ordered);
    attempts_.emplace_back(forward_, backward_, player_, start_, Attempts::Packing::unordered);
    if (!is_small(forward_.live_sides(), start_.position.boxes.size())) return;
    sweeps_.emplace_back(forward_, player_, std::vector{start_});
    sweeps_.emplace_back(backward_, puller_, ends_on(forward_.targets(), backward_));
  }
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;

  void advance(const Deadline& deadline) {
    board_.watch(deadline);
    const std::uint64_t until = work() + kSliceWork;
    while (!is_finished() && work() < until && !board_.is_out_of_time()) {
      if (attempts_.empty() || (!sweeps_.empty() && 2 * sweep_work_ + kWorkBeforeSweeps < work())) {
        sweep_on();
      } else {
        attempt_on();
      }
    }
  }

  std::uint64_t work() const { return board_.work(); }
  bool is_finished() const { return !win_.empty() || (attempts_.empty() && sweeps_.empty()); }
  const std::vector<Action>& win() const { return win_; }
  std::uint64_t bytes() const {
    constexpr std::uint64_t kSmallTablesPerTile = 400;
    std::uint64_t total = floor_.bytes() + kSmallTablesPerTile * floor_.count() + forward_.bytes() + backward_.bytes();
    for (const Attempts& attempts : attempts_) total += attempts.bytes();
    for (const Sweep& sweep : sweeps_) total += sweep.tree().bytes();
    return total;
  }

 private:
  void attempt_on() {
    const auto next = std::ranges::min_element(attempts_, {}, &Attempts::cost);
    const Node node = next->step();
    if (next->tree() != nullptr) look_for_win(*next->tree(), next->motion(), node);
    if (next->is_exhausted()) attempts_.erase(next);
  }

  void sweep_on() {
    const std::uint64_t before = work();
    const auto next = std::ranges::min_element(sweeps_, {}, &Sweep::waiting);
    look_for_win(next->tree(), next->motion(), next->step());
    if (next->waiting() == 0 || next->tree().bytes() > kMostSweepBytes) sweeps_.erase(next);
    sweep_work_ += work() - before;
  }

  /// After a step of a search, which may have added a node.
  void look_for_win(const MoveTree& tree, Motion motion, Node node) {
    if (player_.has_won()) try_out(tree.last_line_tried());
    if (node == kNoNode) return;
    if (motion == Motion::pull && tree.last_hash() == start_hash_) try_out(tree.line_back_from(node));
    const auto meet = [&](const MoveTree* other, Motion other_motion) {
      const Node met = other == nullptr || other_motion == motion ? kNoNode : other->find(tree.last_hash());
      if (met == kNoNode || !win_.empty()) return;
      std::vector<Move> line = motion == Motion::push ? tree.line_to(node) : other->line_to(met);
      const std::vector<Move> rest = motion == Motion::push ? other->line_back_from(met) : tree.line_back_from(node);
      line.insert(line.end(), rest.begin(), rest.end());
      try_out(line);
    };
    for (const Attempts& other : attempts_) meet(other.tree(), other.motion());
    for (const Sweep& other : sweeps_) meet(&other.tree(), other.motion());
  }

  /// Plays moves from the start, and keeps the actions if they win.
  void try_out(const std::vector<Move>& moves) {
    Situation situation = player_.start();
    std::vector<Action> actions;
    for (const Move move : moves) {
      const bool goes_on = player_.play(move, situation);
      actions.insert(actions.end(), player_.actions().begin(), player_.actions().end());
      if (!goes_on) break;
    }
    if (player_.has_won()) win_ = std::move(actions);
  }

  Floor floor_;
  Board board_;
  MovePlayer player_;
  PullReferee puller_;
  Situation start_;
  std::uint64_t start_hash_;
  Direction forward_;
  Direction backward_;
  std::vector<Attempts> attempts_;
  std::vector<Sweep> sweeps_;
  std::uint64_t sweep_work_ = 0;
  std::vector<Action> win_;
};

class FeatureSearch final : public WinFinder {
 public:
  explicit FeatureSearch(const Expander& primary) : expander_(primary.copy()) {}

  std::uint64_t advance(const Deadline& deadline) override {
    const std::uint64_t before = campaign_ ? campaign_->work() : 0;
    if (!campaign_) campaign_.emplace(*expander_);
    campaign_->advance(deadline);
    return std::max<std::uint64_t>(1, campaign_->work() - before);
  }
  bool is_finished() const override { return campaign_ && campaign_->is_finished(); }
  const std::vector<Action>& win() const override { return campaign_ ? campaign_->win() : no_win_; }
  std::uint64_t bytes() const override { return campaign_ ? campaign_->bytes() : 0; }

 private:
  std::unique_ptr<Expander> expander_;
  std::optional<Campaign> campaign_;
  std::vector<Action> no_win_;
};

}  // namespace
}  // namespace gridwright::fess

namespace gridwright {

std::unique_ptr<WinFinder> make_feature_search(const Expander& primary) {
  const FloorPlan* plan = primary.plan();
  if (plan == nullptr || plan->deliveries() == 0 || fess::is_too_large(*plan)) return nullptr;
  return std::make_unique<fess::FeatureSearch>(primary);
}

}  // namespace gridwright
