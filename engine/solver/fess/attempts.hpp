#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "engine/solver/fess/packing_planner.hpp"

namespace gridwright::fess {

/// The boxes on these goals, with the agent in each region that it could have pushed the last one from. None unless
/// there are as many goals as boxes.
std::vector<Situation> ends_on(const Tiles& goals, const Direction& backward);

/// One attempt at a level after another, all in one direction. An attempt finds a packing order, then searches by
/// it. When either stalls, the next attempt begins in another style, with more patience.
class Attempts {
 public:
  /// Without a packing order, the targets are filled as they come.
  enum class Packing { ordered, unordered };

  /// The referee is for `own`.
  Attempts(Direction& own, Direction& opposite, Referee& referee, Situation start, Packing packing);

  /// Returns the node that it has added to the search, if any.
  Node step();
  Motion motion() const { return own_->motion(); }
  /// Null while there is no packing order yet.
  const MoveTree* tree() const { return search_ ? &search_->tree() : nullptr; }
  /// Whether every move has been tried, so that another style would not help.
  bool is_exhausted() const { return is_exhausted_; }
  /// Its work so far, counted higher where it is less likely to pay.
  std::uint64_t cost() const;
  std::uint64_t bytes() const { return (planner_ ? planner_->bytes() : 0) + (search_ ? search_->bytes() : 0); }

 private:
  void begin();
  void plan_on();
  void begin_search(const PackingOrder& order);
  void give_up(bool has_tried_all);
  Style next_style(bool is_for_planner);
  Tiles choose_goals();
  Direction& direction(Motion wanted) const { return wanted == motion() ? *own_ : *opposite_; }

  Direction* own_;
  Direction* opposite_;
  Referee* referee_;
  std::vector<Situation> starts_;
  std::vector<Situation> ends_;
  Packing packing_;
  std::mt19937_64 random_;

  std::unique_ptr<PackingPlanner> planner_;
  std::unique_ptr<CellSearch> search_;
  std::uint64_t given_up_ = 0;
  std::uint64_t patience_;
  std::uint64_t work_ = 0;
  int dead_ends_ = 0;
  bool is_exhausted_ = false;
};

}  // namespace gridwright::fess
