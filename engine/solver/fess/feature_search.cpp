#include "engine/solver/fess/feature_search.hpp"

#include <algorithm>
#include <optional>

#include "engine/solver/fess/move_player.hpp"
#include "engine/solver/fess/packing_planner.hpp"

namespace gridwright::fess {
namespace {

using Node = CellSearch::Node;

constexpr std::uint64_t kSliceWork = 1000;
constexpr std::size_t kMostBoxes = 500;

/// Pulls cannot be played, so they go as planned.
class PullReferee final : public Referee {
 public:
  bool play(Move move, Situation& situation) override {
    apply(move, situation.position);
    return true;
  }
};

/// One way to go about a level.
struct Strategy {
  Motion motion = Motion::push;
  std::optional<PackingPlanner::Sinks> sinks{};  ///< Without any, the targets are filled in any order.
};

constexpr std::array<Strategy, 6> kStrategies{{
    {Motion::push, PackingPlanner::Sinks::main_basin},
    {Motion::push, PackingPlanner::Sinks::any},
    {Motion::push, std::nullopt},
    {Motion::pull, PackingPlanner::Sinks::main_basin},
    {Motion::pull, PackingPlanner::Sinks::any},
    {Motion::pull, std::nullopt},
}};

/// A strategy under way: first its planner, then its search.
struct Attempt {
  Strategy strategy{};
  std::unique_ptr<PackingPlanner> planner{};
  std::unique_ptr<CellSearch> search{};
  std::uint64_t work = 0;
};

/// The level played forwards, or backwards from its end.
struct Direction {
  std::vector<Situation> roots;
  Deadlocks deadlocks;
};

class FeatureSearch final : public WinFinder {
 public:
  explicit FeatureSearch(const Expander& primary)
      : expander_(primary.copy()), floor_(*expander_->plan()), board_(floor_), player_(board_, *expander_) {}

  std::uint64_t advance(const Deadline& deadline) override {
    const std::uint64_t before = board_.work();
    if (!forward_) begin();
    while (!is_finished() && board_.work() < before + kSliceWork && deadline.reached() == Limit::none) {
      const auto attempt = std::ranges::min_element(attempts_, {}, &Attempt::work);
      const std::uint64_t began = board_.work();
      step(*attempt);
      attempt->work += board_.work() - began;
      if (attempt->search && attempt->search->is_exhausted()) attempts_.erase(attempt);
    }
    return std::max<std::uint64_t>(1, board_.work() - before);
  }

  bool is_finished() const override { return !win_.empty() || (forward_ && attempts_.empty()); }
  const std::vector<Action>& win() const override { return win_; }

  std::uint64_t bytes() const override {
    std::uint64_t total = forward_ ? forward_->deadlocks.bytes() + backward_->deadlocks.bytes() : 0;
    for (const Attempt& attempt : attempts_)
      total += (attempt.planner ? attempt.planner->bytes() : 0) + (attempt.search ? attempt.search->bytes() : 0);
    return total;
  }

 private:
  Direction& direction(Motion motion) { return motion == Motion::push ? *forward_ : *backward_; }

  void begin() {
    const FloorPlan& plan = *expander_->plan();
    Tiles goals;
    for (const Cell cell : plan.relaxation().goals) {
      const auto tile = static_cast<Tile>(plan.tile(cell));
      if (tile != floor_.nowhere() && std::ranges::count(goals, tile) == 0) goals.push_back(tile);
    }
    const Situation start = player_.start();
    forward_.emplace(Direction{{start}, {board_, Motion::push, goals}});
    backward_.emplace(Direction{{}, {board_, Motion::pull, start.position.boxes}});
    if (goals.size() == start.position.boxes.size()) backward_->roots = ends(goals);
    for (const Strategy& strategy : kStrategies) {
      if (!backward_->roots.empty() || (strategy.motion == Motion::push && !strategy.sinks))
        attempts_.push_back({.strategy = strategy});
    }
  }

  /// The boxes on the goals, with the agent in each region that it could have pushed the last one from.
  std::vector<Situation> ends(const Tiles& goals) {
    std::vector<Situation> found;
    std::vector<bool> is_seen(floor_.count());
    board_.set(goals);
    for (Tile agent = 0; agent < floor_.count(); ++agent) {
      if (is_seen[agent] || board_.is_blocked(agent)) continue;
      board_.flood(agent);
      for (Tile tile = agent; tile < floor_.count(); ++tile) is_seen[tile] = is_seen[tile] || board_.region(tile) == 1;
      const auto can_pull = [&](Tile box) {
        return can_move(board_, Motion::pull, box, backward_->deadlocks.live_sides());
      };
      if (std::ranges::any_of(goals, can_pull)) found.push_back({{goals, agent}});
    }
    return found;
  }

  void step(Attempt& attempt) {
    const Motion motion = attempt.strategy.motion;
    const Tiles& targets = direction(motion).deadlocks.targets();
    if (attempt.search) {
      search_on(attempt);
    } else if (!attempt.strategy.sinks) {
      begin_search(attempt, {{}, targets});
    } else if (!attempt.planner) {
      Direction& other = direction(reverse_of(motion));
      std::vector<Position> full;
      for (const Situation& root : other.roots) full.push_back(root.position);
      attempt.planner =
          std::make_unique<PackingPlanner>(board_, other.deadlocks, targets, full, *attempt.strategy.sinks);
    } else if (attempt.planner->is_finished() || attempt.work > unsigned(300) * 1000U) {
      begin_search(attempt, attempt.planner->order());
      attempt.planner.reset();
    } else {
      attempt.planner->step();
    }
  }

  void begin_search(Attempt& attempt, const PackingOrder& order) {
    Direction& own = direction(attempt.strategy.motion);
    Referee& referee = attempt.strategy.motion == Motion::push ? static_cast<Referee&>(player_) : puller_;
    attempt.search =
        std::make_unique<CellSearch>(board_, own.deadlocks, Rater(board_, own.deadlocks, order, {}), referee,
                                     CellSearch::Style{static_cast<std::uint16_t>(0), static_cast<std::uint16_t>(1)});
    for (const Situation& root : own.roots) attempt.search->add_root(root);
  }

  void search_on(Attempt& attempt) {
    CellSearch& search = *attempt.search;
    const Node node = search.step();
    const bool is_forward = attempt.strategy.motion == Motion::push;
    if (is_forward && player_.has_won()) return try_out(search.last_line());
    if (node == CellSearch::kNoNode) return;
    if (!is_forward && search.hash(node) == board_.enter(forward_->roots[0].position))
      return try_out(undoing(search, node, {}));
    for (const Attempt& other : attempts_) {
      if (!other.search || other.strategy.motion == attempt.strategy.motion) continue;
      const Node met = other.search->find(search.hash(node));
      if (met == CellSearch::kNoNode) continue;
      return try_out(is_forward ? undoing(*other.search, met, search.line_to(node))
                                : undoing(search, node, other.search->line_to(met)));
    }
  }

  /// Appends the pushes that undo the pulls to a node.
  static std::vector<Move> undoing(const CellSearch& search, Node node, std::vector<Move> moves) {
    Situation before;
    for (; search.parent(node) != CellSearch::kNoNode; node = search.parent(node)) {
      search.read(search.parent(node), before);
      moves.push_back({search.move_to(node).to, search.move_to(node).from, before.position.agent});
    }
    return moves;
  }

  /// Keeps the actions if the moves win.
  void try_out(const std::vector<Move>& moves) {
    Situation situation = player_.start();
    std::vector<Action> actions;
    for (const Move move : moves) {
      if (!player_.play(move, situation)) return;
      actions.insert(actions.end(), player_.actions().begin(), player_.actions().end());
      if (!player_.has_won()) continue;
      win_ = std::move(actions);
      return;
    }
  }

  std::unique_ptr<Expander> expander_;
  Floor floor_;
  Board board_;
  MovePlayer player_;
  PullReferee puller_;
  std::optional<Direction> forward_;
  std::optional<Direction> backward_;
  std::vector<Attempt> attempts_;
  std::vector<Action> win_;
};

}  // namespace
}  // namespace gridwright::fess

namespace gridwright {

std::unique_ptr<WinFinder> make_feature_search(const Expander& primary) {
  const FloorPlan* plan = primary.plan();
  if (plan == nullptr || plan->deliveries() == 0 || plan->deliveries() > fess::kMostBoxes ||
      plan->count() > fess::Floor::kMostTiles) {
    return nullptr;
  }
  return std::make_unique<fess::FeatureSearch>(primary);
}

}  // namespace gridwright
