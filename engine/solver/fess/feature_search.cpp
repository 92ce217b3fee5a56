#include "engine/solver/fess/feature_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/solver/fess/attempts.hpp"
#include "engine/solver/fess/move_player.hpp"

namespace gridwright::fess {
namespace {

constexpr std::uint64_t kSliceWork = 1000;
/// Listing one position's moves costs about the boxes times the tiles.
constexpr std::size_t kMostBoxTiles = 1U << 20U;

/// The step function cannot pull, so pulls go as planned. They only suggest pushes, which are then played.
class PullReferee final : public Referee {
 public:
  bool play(Move move, Situation& situation) override {
    situation.position.apply(move);
    return true;
  }
};

Tiles goal_tiles(const FloorPlan& plan) {
  std::vector<bool> is_goal(plan.count() + 1);
  for (const Cell cell : plan.relaxation().goals) is_goal[plan.tile(cell)] = true;
  Tiles goals;
  for (Tile tile = 0; tile < plan.count(); ++tile) {
    if (is_goal[tile]) goals.push_back(tile);
  }
  return goals;
}

/// Appends the pushes that undo the pulls to a node.
std::vector<Move> undoing(const CellSearch& pulls, CellSearch::Node node, std::vector<Move> moves) {
  for (; pulls.parent(node) != CellSearch::kNoNode; node = pulls.parent(node))
    moves.push_back({pulls.move_to(node).to, pulls.move_to(node).from, pulls.agent(pulls.parent(node))});
  return moves;
}

/// Attempts in both directions, side by side.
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
  }
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;

  void advance(const Deadline& deadline) {
    board_.watch(deadline);
    const std::uint64_t until = work() + kSliceWork;
    while (!is_finished() && work() < until && !board_.is_out_of_time()) {
      const auto next = std::ranges::min_element(attempts_, {}, &Attempts::cost);
      step(*next);
      if (next->is_exhausted()) attempts_.erase(next);
    }
  }

  std::uint64_t work() const { return board_.work(); }
  bool is_finished() const { return !win_.empty() || attempts_.empty(); }
  const std::vector<Action>& win() const { return win_; }
  std::uint64_t bytes() const {
    constexpr std::uint64_t kSmallTablesPerTile = 400;
    std::uint64_t total = floor_.bytes() + kSmallTablesPerTile * floor_.count() + forward_.bytes() + backward_.bytes();
    for (const Attempts& attempts : attempts_) total += attempts.bytes();
    return total;
  }

 private:
  void step(Attempts& attempts) {
    const CellSearch::Node node = attempts.step();
    if (player_.has_won()) {
      try_out(attempts.search()->last_line());
    } else if (node != CellSearch::kNoNode) {
      look_for_meeting(attempts, node);
    }
  }

  void look_for_meeting(const Attempts& attempts, CellSearch::Node node) {
    const CellSearch& search = *attempts.search();
    const bool is_forward = attempts.motion() == Motion::push;
    if (!is_forward && search.hash(node) == start_hash_) {
      try_out(undoing(search, node, {}));
      return;
    }
    for (const Attempts& other : attempts_) {
      if (other.search() == nullptr || other.motion() == attempts.motion() || !win_.empty()) continue;
      const CellSearch::Node met = other.search()->find(search.hash(node));
      if (met == CellSearch::kNoNode) continue;
      try_out(is_forward ? undoing(*other.search(), met, search.line_to(node))
                         : undoing(search, node, other.search()->line_to(met)));
    }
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
  if (plan == nullptr || plan->deliveries() == 0 || plan->count() > fess::Floor::kMostTiles ||
      plan->deliveries() * plan->count() > fess::kMostBoxTiles) {
    return nullptr;
  }
  return std::make_unique<fess::FeatureSearch>(primary);
}

}  // namespace gridwright
