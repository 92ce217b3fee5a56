#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/mover.hpp"

namespace gridwright {

/// Whether one of several moves made at once goes ahead, and if not, why.
enum class MoveVerdict : std::uint8_t {
  moves,
  stands,     ///< It did not ask to move.
  blocked,    ///< By terrain.
  held_up,    ///< By a mover that stays where it is.
  head_on,    ///< It would have crossed another.
  outranked,  ///< Another has a better right to a cell.
};

/// Decides which of several movers get where they are going, all at once: queues advance together, rings rotate, and a
/// stop travels back along a queue. Costs n log n in the cells covered, and keeps its memory between calls.
template <class Id>
class SimultaneousMoves {
 public:
  /// What became of one mover.
  struct Outcome {
    Id id;
    Cell at;            ///< Where it ends up.
    std::size_t index;  ///< In the list given.
    MoveVerdict verdict;
  };

  /// `blocked(Cell, const Id&)` speaks for terrain and edges, never for the movers. The outcomes are sorted by id and
  /// last until the next call. Invalid: a blank or repeated id, a blank id in `may_swap_with`, a side below 1.
  template <class Blocked>
  std::span<const Outcome> resolve(std::span<const Mover<Id>> movers, Blocked&& blocked) {
    begin(movers);
    for (const Target& target : targets_) {
      if (is_active(target.rank) && blocked(target.cell, mover(target.rank).id)) {
        stop(target.rank, MoveVerdict::blocked);
      }
    }
    // Stopping is permanent, so once applied, neither of the two later rules can mark anyone again.
    spread_stops();
    stop_head_ons();
    spread_stops();
    stop_losers();
    spread_stops();
    return outcomes_;
  }

 private:
  using Rank = std::size_t;  ///< A mover's place in the order of ids.

  struct Target {
    Cell cell;
    Rank rank;
  };

  template <class Visit>
  static void each_cell(Cell corner, Size footprint, Visit visit) {
    for (int y = 0; y < footprint.height; ++y) {
      for (int x = 0; x < footprint.width; ++x) visit(corner + Offset{x, y});
    }
  }
  static bool enters(const Mover<Id>& a, const Mover<Id>& b) {
    return a.to.x < b.from.x + b.footprint.width && b.from.x < a.to.x + a.footprint.width &&
           a.to.y < b.from.y + b.footprint.height && b.from.y < a.to.y + a.footprint.height;
  }
  static bool consents(const Mover<Id>& a, const Mover<Id>& b) {
    return std::find(a.may_swap_with.begin(), a.may_swap_with.end(), b.id) != a.may_swap_with.end();
  }
  static bool by_cell(const Target& a, const Target& b) { return reads_before(a.cell, b.cell); }

  const Mover<Id>& mover(Rank rank) const { return movers_[outcomes_[rank].index]; }
  bool is_active(Rank rank) const { return outcomes_[rank].verdict == MoveVerdict::moves; }
  bool outranks(Rank a, Rank b) const { return std::tie(mover(a).priority, a) < std::tie(mover(b).priority, b); }
  std::span<const Target> targets_at(Cell cell) const {
    const auto found = std::equal_range(targets_.begin(), targets_.end(), Target{cell, 0}, by_cell);
    return std::span(targets_).subspan(static_cast<std::size_t>(found.first - targets_.begin()),
                                       static_cast<std::size_t>(found.second - found.first));
  }

  void begin(std::span<const Mover<Id>> movers) {
    movers_ = movers;
    outcomes_.clear();
    targets_.clear();
    stopped_.clear();
    for (const Mover<Id>& each : movers) {
      require_argument(!is_blank_id(each.id) && std::ranges::none_of(each.may_swap_with, is_blank_id<Id>),
                       "a mover's id is blank");
      require_argument(each.footprint.width >= 1 && each.footprint.height >= 1, "a footprint's side is below 1");
      outcomes_.push_back({each.id, each.to, outcomes_.size(), MoveVerdict::moves});
    }
    std::sort(outcomes_.begin(), outcomes_.end(), [](const Outcome& a, const Outcome& b) { return a.id < b.id; });
    for (Rank rank = 0; rank < outcomes_.size(); ++rank) {
      require_argument(rank == 0 || outcomes_[rank - 1].id < outcomes_[rank].id, "two movers have the same id");
      if (mover(rank).to == mover(rank).from) {
        stop(rank, MoveVerdict::stands);
      } else {
        each_cell(mover(rank).to, mover(rank).footprint, [&](Cell cell) { targets_.push_back({cell, rank}); });
      }
    }
    std::sort(targets_.begin(), targets_.end(), by_cell);
  }

  void stop(Rank rank, MoveVerdict verdict) {
    if (!is_active(rank)) return;
    outcomes_[rank].verdict = verdict;
    outcomes_[rank].at = mover(rank).from;
    stopped_.push_back(rank);
  }

  /// Leaves only the targets of active movers.
  void spread_stops() {
    if (stopped_.empty()) return;
    while (!stopped_.empty()) {
      const Mover<Id>& obstacle = mover(stopped_.back());
      stopped_.pop_back();
      each_cell(obstacle.from, obstacle.footprint, [&](Cell cell) {
        for (const Target& target : targets_at(cell)) stop(target.rank, MoveVerdict::held_up);
      });
    }
    std::erase_if(targets_, [&](const Target& target) { return !is_active(target.rank); });
  }

  void stop_head_ons() {
    // A pair is met from both sides, so each mover need only stop itself.
    for (Rank rank = 0; rank < outcomes_.size(); ++rank) {
      if (!is_active(rank)) continue;
      const Mover<Id>& a = mover(rank);
      each_cell(a.from, a.footprint, [&](Cell cell) {
        for (const Target& target : targets_at(cell)) {
          const Mover<Id>& b = mover(target.rank);
          if (target.rank == rank || !enters(a, b)) continue;
          if (!consents(a, b) && !consents(b, a)) stop(rank, MoveVerdict::head_on);
        }
      });
    }
  }

  template <class Visit>
  void each_contest(Visit visit) const {
    for (std::size_t first = 0; first < targets_.size();) {
      std::size_t count = 1;
      while (first + count < targets_.size() && targets_[first + count].cell == targets_[first].cell) ++count;
      if (count > 1) visit(std::span(targets_).subspan(first, count));
      first += count;
    }
  }

  /// A mover goes on only if it wins its own group and that of every mover it shares a target cell with.
  void stop_losers() {
    winners_.clear();
    for (Rank rank = 0; rank < outcomes_.size(); ++rank) winners_.push_back(rank);
    each_contest([&](std::span<const Target> rivals) {
      Rank best = rivals.front().rank;
      for (const Target& rival : rivals) best = outranks(rival.rank, best) ? rival.rank : best;
      for (const Target& rival : rivals) {
        if (outranks(best, winners_[rival.rank])) winners_[rival.rank] = best;
      }
    });
    each_contest([&](std::span<const Target> rivals) {
      const Rank winner = winners_[rivals.front().rank];
      const bool agreed =
          std::ranges::all_of(rivals, [&](const Target& rival) { return winners_[rival.rank] == winner; });
      for (const Target& rival : rivals) {
        if (!agreed || rival.rank != winner) stop(rival.rank, MoveVerdict::outranked);
      }
    });
  }

  std::span<const Mover<Id>> movers_;
  std::vector<Outcome> outcomes_;  ///< By rank.
  std::vector<Target> targets_;    ///< Sorted by cell.
  std::vector<Rank> stopped_;      ///< Those whose stop has yet to be passed on.
  std::vector<Rank> winners_;      ///< Of each mover's group.
};

}  // namespace gridwright
