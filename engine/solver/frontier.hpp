#pragma once

#include <vector>

#include "engine/solver/dominance.hpp"
#include "engine/solver/open_list.hpp"
#include "engine/solver/parallel_expander.hpp"

namespace gridwright {

/// An A* search, which its owner advances a batch of states at a time. Batches, and the order in which their
/// children are stored, do not depend on the threads.
class Frontier {
 public:
  Frontier(ParallelExpander& expanders, const Deadline& deadline);

  /// Whether there is nothing left that could give a shorter win.
  bool is_finished() const;
  /// Returns the limit that it met. One on memory or states leaves the search unable to go on.
  Limit advance(std::uint64_t most_states, std::uint64_t most_bytes);
  /// Call when a win of this length is known. It then finishes without one of its own, unless that is shorter.
  void look_only_below(int actions) {
    if (actions < win_.actions) win_ = {.actions = actions};
  }
  /// Call when the bound has been strengthened.
  void mark_estimates_stale() { stale_below_ = store_.size(); }

  /// No win is shorter.
  int lower_bound() const;
  bool has_win() const { return win_.parent != StateStore::kNone; }
  int win_length() const { return win_.actions; }
  /// None if the deadline comes while they are worked out.
  std::vector<Action> winning_actions() const;
  /// Why the first turn that was taken back was. Empty if none has been.
  const std::string& fault() const { return fault_; }
  /// Whether something was left out for being too many actions away to store.
  bool was_too_deep() const { return was_too_deep_; }
  /// Whether pieces that the search has left out may have made a difference.
  bool is_in_doubt() const { return is_in_doubt_; }

  std::uint64_t states() const { return store_.size(); }
  std::uint64_t expansions() const { return expansions_; }
  std::uint64_t bytes() const { return store_.bytes() + open_.bytes() + dominance_.bytes(); }

 private:
  bool has_upper_bound() const { return win_.actions < AStarStore::kUnreached; }
  void take_batch();
  bool store_successors(const Successors& successors, std::uint64_t most_states);
  void push_open(std::uint32_t number, std::uint32_t parent, const Successors::Child& child);

  ParallelExpander* expanders_;
  const Deadline* deadline_;
  AStarStore store_;
  OpenList open_;
  Dominance dominance_;
  std::vector<std::uint32_t> batch_;
  int priority_ = 1;  ///< The priority of the batch.
  bool is_cut_short_ = false;
  bool was_too_deep_ = false;
  bool is_in_doubt_ = false;
  std::uint32_t stale_below_ = 0;
  std::uint64_t expansions_ = 0;
  /// The deepest that the search has got at its first priority. While it gets on, the bound may be exact, and any but
  /// the newest state in a batch would be wasted.
  struct Dive {
    int priority = 0;
    int actions = 0;
    std::uint64_t expansions = 0;
  } dive_;
  Successors::Win win_;
  std::string fault_;
};

/// From the start to a stored state, and on by its shortest edge that wins. None if the deadline comes first.
std::vector<Action> actions_to_win(Expander& expander, const AStarStore& store, std::uint32_t last,
                                   const Deadline& deadline);

}  // namespace gridwright
