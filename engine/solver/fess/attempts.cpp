#include "engine/solver/fess/attempts.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::uint64_t kFirstPatience = 40000;
constexpr std::uint64_t kPatienceGrowthPercent = 115;
constexpr std::uint64_t kUnorderedCost = 6;
/// Where goals are left over, an attempt may run out of moves because it has chosen the wrong ones.
constexpr int kMostChoicesOfGoals = 32;

}  // namespace

Attempts::Attempts(Direction& own, Direction& opposite, Referee& referee, Situation start, Packing packing)
    : own_(&own),
      opposite_(&opposite),
      referee_(&referee),
      starts_{std::move(start)},
      packing_(packing),
      random_(2 * static_cast<std::uint64_t>(own.motion()) + static_cast<std::uint64_t>(packing)),
      patience_(kFirstPatience) {}

std::uint64_t Attempts::cost() const { return packing_ == Packing::ordered ? work_ : kUnorderedCost * work_; }

Node Attempts::step() {
  const std::uint64_t before = own_->board().work();
  Node node = kNoNode;
  if (planner_) {
    plan_on();
  } else if (!search_) {
    begin();
  } else if (search_->is_exhausted() || search_->stalled_for() > patience_) {
    give_up(search_->is_exhausted());
  } else {
    node = search_->step();
  }
  work_ += own_->board().work() - before;
  return node;
}

void Attempts::begin() {
  if (packing_ == Packing::unordered) {
    begin_search({{}, own_->targets()});
    return;
  }
  ends_ = ends_on(choose_goals(), direction(Motion::pull));
  if (ends_.empty()) {
    give_up(true);
    return;
  }
  planner_ = std::make_unique<PackingPlanner>(*opposite_, motion() == Motion::push ? ends_ : starts_, next_style(true));
}

void Attempts::plan_on() {
  if (planner_->is_complete()) {
    begin_search(planner_->order());
    planner_.reset();
  } else if (planner_->search().is_exhausted() || planner_->search().stalled_for() > patience_) {
    give_up(planner_->search().is_exhausted());
  } else {
    planner_->step();
  }
}

void Attempts::begin_search(const PackingOrder& order) {
  search_ = std::make_unique<CellSearch>(*own_, Rater::for_packing(*own_, order, next_style(false)), *referee_);
  for (const Situation& root : motion() == Motion::push ? starts_ : ends_) search_->add_root(root);
}

void Attempts::give_up(bool has_tried_all) {
  planner_.reset();
  search_.reset();
  ++given_up_;
  if (!has_tried_all) {
    patience_ = patience_ * kPatienceGrowthPercent / 100;
    return;
  }
  const bool has_choice = packing_ == Packing::ordered && own_->targets().size() != opposite_->targets().size();
  is_exhausted_ = ++dead_ends_ == (has_choice ? kMostChoicesOfGoals : 2);
}

/// The first is the one that suits most levels.
Style Attempts::next_style(bool is_for_planner) {
  const bool plans_pulls = is_for_planner && motion() == Motion::push;
  if (given_up_ == 0 && !0) return {.accumulates = plans_pulls, .weighs_advice = plans_pulls};
  const auto chance = [&](unsigned percent) { return random_() % 100 < percent; };
  return {.accumulates = chance(40),
          .weighs_advice = plans_pulls && chance(50),
          .inherits = chance(50),
          .strays_first = chance(50),
          .splits_by_hotspots = chance(70),
          .any_start = chance(50),
          .empties = plans_pulls && chance(50),
          .counts_loops = chance(40),
          .splits_by_doors = chance(70),
          .is_shortsighted = chance(35),
          .focus = chance(50) ? 4U : 1U,
          .noise = chance(35) ? random_() : 0};
}

/// As many as there are boxes, such that each box can reach one of its own.
Tiles Attempts::choose_goals() {
  const Direction& forward = direction(Motion::push);
  const Tiles& goals = forward.targets();
  const Position& start = starts_.front().position;
  if (goals.size() <= start.boxes.size()) return goals;
  Board& board = forward.board();
  board.set({});
  const TargetReach reach(board, Motion::push, goals);
  std::vector<TargetSet> choices;
  for (const Tile box : start.boxes) choices.push_back(reach.from(box, start.agent));
  std::vector<std::size_t> undecided(goals.size());
  for (std::size_t i = 0; i < goals.size(); ++i) undecided[i] = i;
  std::vector<bool> is_dropped(goals.size());
  Matching matching;
  Tiles chosen;
  while (!undecided.empty() && !board.is_out_of_time()) {
    std::swap(undecided[random_() % undecided.size()], undecided.back());
    const std::size_t goal = undecided.back();
    undecided.pop_back();
    is_dropped[goal] = true;
    is_dropped[goal] = matching.exists(choices, is_dropped);
    if (!is_dropped[goal]) chosen.push_back(goals[goal]);
    board.spend(goals.size() + choices.size() * choices.size() / 4);
  }
  return chosen;
}

std::vector<Situation> ends_on(const Tiles& goals, const Direction& backward) {
  std::vector<Situation> ends;
  if (goals.size() != backward.targets().size()) return ends;
  Board& board = backward.board();
  const Tile count = board.floor().count();
  const auto can_pull = [&](Tile box) { return can_move(board, Motion::pull, box, backward.live_sides()); };
  std::vector<bool> is_seen(count);
  board.set(goals);
  for (Tile agent = 0; agent < count; ++agent) {
    if (is_seen[agent] || board.is_blocked(agent)) continue;
    board.flood(agent);
    for (Tile tile = agent; tile < count; ++tile) is_seen[tile] = is_seen[tile] || board.region(tile) == 1;
    if (std::ranges::any_of(goals, can_pull)) ends.push_back({{goals, agent}});
  }
  return ends;
}

}  // namespace gridwright::fess
