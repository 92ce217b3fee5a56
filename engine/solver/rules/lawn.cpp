#include "engine/solver/rules/lawn.hpp"

#include <algorithm>
#include <iterator>

namespace gridwright {
namespace {

constexpr std::uint16_t kFar = 0xFFFF;
constexpr std::uint16_t kFinished = 0x8000;  ///< Above every rank.

}  // namespace

Lawn::Lawn(Size size)
    : stride_((static_cast<Place>(size.width) + 1) | 1U),
      steps_{0 - stride_, stride_, ~Place{0}, 1},
      patches_(std::size_t{stride_} * static_cast<std::size_t>(size.height + 2)),
      nodes_(patches_.size()) {}

int Lawn::least_steps(Cell walker) {
  walker_ = place(walker);
  for (const Place at : reached_) nodes_[at] = {};
  reached_.clear();
  search_ = 0;
  const auto due =
      static_cast<int>(std::ranges::count(patches_, true, &Patch::is_due)) - static_cast<int>(patches_[walker_].is_due);
  if (!can_reach(due) || (due > 0 && !can_pass_through())) return Bound::kDead;
  if (due == 0) return last_leg();
  if (std::ranges::all_of(reached_, [&](Place at) { return is_one_way(at) && (is_due(at) || at == walker_); }))
    return !rule_out_sides() || can_reach(due) ? due : Bound::kDead;

  stops_.assign(1, walker_);
  std::ranges::copy_if(reached_, std::back_inserter(stops_), [&](Place at) { return is_due(at); });
  int steps = std::max(by_runs(stops_), by_spanning_tree(stops_)) + last_leg();
  if (ends_.size() == 1 && ends_[0] != walker_ && !is_due(ends_[0])) {
    stops_.push_back(ends_[0]);
    steps = std::max({steps, by_runs(stops_), by_spanning_tree(stops_)});
  }
  // Each step changes the colour of a checkerboard.
  const auto is_wrong = [&](Place end) { return colour(end) != colour(walker_ + static_cast<Place>(steps)); };
  return std::ranges::all_of(ends_, is_wrong) ? steps + 1 : steps;
}

/// Tarjan's search for cut vertices. There is no coming back over one that is entered only once.
Lawn::Branch Lawn::explore(Place at) {
  reached_.push_back(at);
  const auto order = static_cast<std::uint16_t>(reached_.size());
  nodes_[at].order = order;
  Branch branch{order, is_due(at) ? 1 : 0};
  for (unsigned side = 0; side < 4; ++side) {
    if (((nodes_[at].unused >> side) & 1U) != 0) continue;
    const Place next = at + steps_[side];
    if (nodes_[next].order != 0) {
      branch.low = std::min(branch.low, nodes_[next].order);
    } else if (patches_[next].is_open) {
      const std::size_t first = reached_.size();
      Branch below = explore(next);
      if (below.low >= order && below.due > 0 && below.pockets == 0 && is_one_way(at)) {
        below.pockets = 1;
        pocket_ = {first, reached_.size()};
      }
      branch = {std::min(branch.low, below.low), branch.due + below.due, branch.pockets + below.pockets};
    }
  }
  return branch;
}

/// All that is due, and then an end.
bool Lawn::can_reach(int due) {
  for (const Place at : reached_) nodes_[at].order = 0;
  const std::size_t before = reached_.size();
  queue_.swap(reached_);
  reached_.clear();
  const Branch all = explore(walker_);
  if (reached_.size() < before) reached_.swap(queue_);
  if (all.due < due || all.pockets > 1) return false;
  if (all.pockets == 0) pocket_ = {0, reached_.size()};
  ends_.clear();
  for (std::size_t i = pocket_.first; i < pocket_.second; ++i) {
    Node& node = nodes_[reached_[i]];
    node.is_end = patches_[reached_[i]].is_end && (before == 0 || node.is_end);
    if (node.is_end) ends_.push_back(reached_[i]);
  }
  return !ends_.empty();
}

/// Gives a cell one more link to a neighbour with room, along an augmenting path if need be.
bool Lawn::link(Place from) {
  nodes_[from].seen = search_;
  has_met_end_ |= nodes_[from].is_end;
  for (unsigned side = 0; side < 4; ++side) {
    Node& next = nodes_[from + steps_[side]];
    if (const unsigned back = 1U << (side ^ 1U); next.room > 0 && (next.links & back) == 0) {
      --next.room;
      next.links |= static_cast<std::uint8_t>(back);
      return true;
    }
  }
  for (unsigned side = 0; side < 4; ++side) {
    const Place full = from + steps_[side];
    Node& next = nodes_[full];
    const unsigned back = 1U << (side ^ 1U);
    if ((next.links & back) != 0) continue;
    for (unsigned other = 0; other < 4; ++other) {
      if (((next.links >> other) & 1U) == 0 || nodes_[full + steps_[other]].seen == search_) continue;
      const auto swapped = static_cast<std::uint8_t>(back | 1U << other);
      if (!link(full + steps_[other])) continue;
      next.links ^= swapped;
      return true;
    }
  }
  return false;
}

/// A due cell needs a way in and a way out, unless the walk ends there, and a cell that is entered once gives only two.
/// This finds too many dead ends, a bottleneck that three cells depend on, and too many cells of one colour.
bool Lawn::can_pass_through() {
  const auto ways = [&](Place at) { return static_cast<std::uint8_t>(at == walker_ ? 1 : 2); };
  const auto is_free = [&](Place at) { return nodes_[at].order != 0 && !is_one_way(at); };
  for (const Place at : reached_) nodes_[at].room = ways(at);
  int lacking = 0;
  for (const Place at : reached_) {
    if (!is_one_way(at) || !(is_due(at) || at == walker_) ||
        std::ranges::any_of(steps_, [&](Place step) { return is_free(at + step); })) {
      continue;
    }
    for (int left = ways(at); left > 0; --left) {
      ++search_;
      has_met_end_ = false;
      if (link(at)) continue;
      if (++lacking > 1 || !has_met_end_) return false;
      loose_end_ = at;
    }
  }
  return true;
}

/// Tarjan's again, on the ways in which the links can be changed: a cell of the loose end's colour takes up a side, and
/// one of the other colour lets go of one. An end may take over from the loose end. Returns the lowest rank within
/// reach.
std::uint16_t Lawn::find_components(Place at) {
  const std::uint16_t rank = nodes_[at].rank = ++ranks_;
  const std::size_t first = queue_.size();
  queue_.push_back(at);
  std::uint16_t low = rank;
  const auto follow = [&](Place next) {
    low = std::min(low, nodes_[next].rank == 0 ? find_components(next) : nodes_[next].rank);
  };
  const bool takes_up = colour(at) == colour(loose_end_);
  for (unsigned side = 0; side < 4; ++side) {
    const Node& next = nodes_[at + steps_[side]];
    if (takes_up ? next.order != 0 && ((next.links >> (side ^ 1U)) & 1U) == 0 : ((nodes_[at].links >> side) & 1U) != 0)
      follow(at + steps_[side]);
  }
  if (takes_up && nodes_[at].is_end) follow(loose_end_);
  for (; low == rank && queue_.size() > first; queue_.pop_back()) nodes_[queue_.back()].rank = kFinished | rank;
  return low;
}

/// Where every cell is due and entered once, a side that no matching links is never crossed. Returns whether there is
/// one.
bool Lawn::rule_out_sides() {
  ranks_ = 0;
  queue_.clear();
  for (const Place at : reached_) {
    if (nodes_[at].rank == 0) find_components(at);
  }
  bool has_any = false;
  for (const Place at : reached_) {
    Node& node = nodes_[at];
    const bool takes_up = colour(at) == colour(loose_end_);
    node.is_end = node.is_end && takes_up && node.rank == nodes_[loose_end_].rank;
    for (unsigned side = 0; takes_up && side < 4; ++side) {
      Node& next = nodes_[at + steps_[side]];
      if (next.order == 0 || next.rank == node.rank || ((next.links >> (side ^ 1U)) & 1U) != 0) continue;
      node.unused |= static_cast<std::uint8_t>(1U << side);
      next.unused |= static_cast<std::uint8_t>(1U << (side ^ 1U));
      has_any = true;
    }
  }
  return has_any;
}

/// From one stop to the next takes two steps unless they are neighbours, and such pairs form paths.
int Lawn::by_runs(std::span<const Place> stops) {
  const auto ways = [&](Place at) { return static_cast<std::uint8_t>(is_due(at) ? 2 : 1); };
  for (const Place at : reached_) nodes_[at].links = nodes_[at].room = 0;
  for (const Place at : stops) nodes_[at].room = ways(at);
  int steps = 2 * (static_cast<int>(stops.size()) - 1);
  for (const Place at : stops) {
    for (int left = colour(at) == 0 ? ways(at) : 0; left > 0; --left) {
      ++search_;
      steps -= link(at) ? 1 : 0;
    }
  }
  return steps;
}

/// Mehlhorn's way: each cell belongs to its nearest stop, and the tree's edges cross the borders between those.
int Lawn::by_spanning_tree(std::span<const Place> stops) {
  for (const Place at : reached_) nodes_[at].distance = kFar;
  for (const Place at : stops) {
    nodes_[at].distance = 0;
    nodes_[at].owner = at;
  }
  const auto root = [&](Place at) {
    while (nodes_[at].owner != at) at = nodes_[at].owner = nodes_[nodes_[at].owner].owner;
    return at;
  };
  int length = 0;
  const auto join = [&](const std::array<Place, 3>& edge) {
    const Place a = root(edge[1]);
    const Place b = root(edge[2]);
    nodes_[a].owner = b;
    length += a != b ? static_cast<int>(edge[0]) : 0;
  };
  queue_.assign(stops.begin(), stops.end());
  edges_.clear();
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    const Place at = queue_[i];
    for (const Place step : steps_) {
      Node& next = nodes_[at + step];
      if (next.order == 0) continue;
      if (next.distance == kFar) {
        next.distance = static_cast<std::uint16_t>(nodes_[at].distance + 1);
        next.owner = nodes_[at].owner;
        queue_.push_back(at + step);
      } else if (next.owner != nodes_[at].owner) {
        const std::array<Place, 3> edge{nodes_[at].distance + next.distance + 1U, at, at + step};
        edge[0] == 1 ? join(edge) : edges_.push_back(edge);
      }
    }
  }
  std::ranges::sort(edges_, {}, [](const auto& edge) { return edge[0]; });
  std::ranges::for_each(edges_, join);
  return length;
}

/// To an end from the nearest due cell, or from the walker if nothing is due.
int Lawn::last_leg() {
  const bool has_due = std::ranges::any_of(reached_, [&](Place at) { return is_due(at); });
  for (const Place at : reached_) nodes_[at].distance = nodes_[at].is_end ? 0 : kFar;
  queue_ = ends_;
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    const Place at = queue_[i];
    if (has_due ? is_due(at) : at == walker_) return nodes_[at].distance;
    for (const Place step : steps_) {
      Node& next = nodes_[at + step];
      if (next.order == 0 || next.distance != kFar) continue;
      next.distance = static_cast<std::uint16_t>(nodes_[at].distance + 1);
      queue_.push_back(at + step);
    }
  }
  return 0;
}

}  // namespace gridwright
