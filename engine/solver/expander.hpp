#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/rules/turn.hpp"
#include "engine/solver/a_star_store.hpp"
#include "engine/solver/action_filter.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/deadline.hpp"
#include "engine/solver/ending_cache.hpp"
#include "engine/solver/solver.hpp"
#include "engine/solver/state_key.hpp"
#include "engine/solver/walk_map.hpp"

namespace gridwright {

/// What some stored states lead to. It depends on those states and the store alone, not on the thread that found it.
struct Successors {
  struct Child {
    std::uint64_t hash = 0;
    std::uint32_t parent = 0;
    int actions = 0;  ///< From the start.
    int estimate = 0;
  };
  struct Win {
    std::uint32_t parent = StateStore::kNone;
    int actions = AStarStore::kUnreached;
  };

  std::vector<Child> children;
  std::vector<Word> keys;
  /// States that were not expanded, since a better bound than they were stored under puts them off.
  std::vector<Child> postponed;
  Win win;
  bool is_too_deep = false;   ///< A child was left out for being further away than the store can say.
  bool is_cut_short = false;  ///< The deadline came first, and the rest is of no use.
  bool is_in_doubt = false;   ///< What the search has left out may have made a difference.
  std::string fault;          ///< Why the first turn that was taken back was, if the cutoffs ask.
};

/// Finds the successors of stored states by the step function, on a world of its own. One for each thread.
class Expander {
 public:
  /// The bound and the walks may be absent. What is passed by reference must outlive this and its copies.
  Expander(const SearchSpace& space, const FloorPlan* plan, std::unique_ptr<Bound> bound, std::optional<WalkMap> walks);
  Expander(const Expander& other);
  Expander& operator=(const Expander&) = delete;
  ~Expander() = default;

  std::size_t key_words() const { return slot_key_ ? slot_key_->words() : key_.words(); }
  std::uint32_t key_bits() const { return slot_key_ ? slot_key_->bits() : key_.bits(); }
  /// Changes whenever the keys' layout does.
  std::uint32_t key_revision() const { return slot_key_ ? slot_key_->bits() : key_.revision(); }
  Bound* bound() const { return bound_.get(); }
  std::uint64_t bytes() const { return key_.bytes() + (walks_ ? walks_->bytes() : 0); }

  /// No win takes this many, as the turn limit would come first.
  int too_many_actions() const;

  /// What makes a state worth expanding and a child worth keeping.
  struct Cutoffs {
    std::uint32_t stale_below = 0;  ///< States with lower numbers were stored under a weaker bound.
    int priority = 0;               ///< The estimate of a whole win under which the states waited.
    int upper_bound = 0;            ///< Only wins with fewer actions are of interest.
    const Deadline* deadline = nullptr;
    bool wants_fault = false;
  };
  /// Returns false, leaving the successors useless, if keys have just become longer.
  bool expand(const AStarStore& store, std::span<const std::uint32_t> numbers, const Cutoffs& cutoffs,
              Successors& successors);

  /// Appends the fewest actions of one edge from a state to its child, or to a win if `child` is kNone.
  /// Returns false if the grace period runs out first.
  bool append_edge(const AStarStore& store, std::uint32_t parent, std::uint32_t child, GracePeriod& grace,
                   std::vector<Action>& actions);

 private:
  /// A walk to a tile, if walks are folded, and one more action.
  struct Edge {
    TileNumber tile = 0;
    Action action = Action::wait;
    int length = 1;
  };

  void load(const AStarStore& store, std::uint32_t number);
  void set_turn(int actions);
  /// Calls `visit(Edge)` with the world as the edge leaves it, until that returns false.
  template <class Visit>
  bool each_edge(bool is_start, int actions, Visit visit);
  template <class Visit>
  bool each_folded_edge(int actions, Visit visit);
  template <class Visit>
  bool follow(Edge edge, Visit visit);
  void note_fault(const StepOutcome& outcome);
  bool pack();
  template <class Visit>
  bool follow_on_slots(Edge edge, Visit visit);
  bool is_postponed(std::uint32_t number, int actions, const Cutoffs& cutoffs, Successors& successors);
  bool add_child(const AStarStore& store, Successors::Child child, const Cutoffs& cutoffs, Successors& successors);
  void drop_known(const AStarStore& store, Successors& successors) const;

  const SearchSpace* space_;
  const FloorPlan* plan_;
  State state_;
  Journal journal_;
  Turn turn_;
  ActionFilter filter_;
  StateKey key_;
  std::optional<SlotKey> slot_key_;  ///< In its place, for bare slots.
  EndingCache endings_;
  std::unique_ptr<Bound> bound_;
  std::optional<WalkMap> walks_;
  std::vector<Word> current_;  ///< The key of the state that the world is in.
  std::vector<Word> wanted_;
  std::vector<Word> child_;
  GracePeriod* grace_ = nullptr;  ///< Asked before every step, where steps are slow.
  std::string* fault_ = nullptr;  ///< Where the next turn that is taken back is to be explained.
};

}  // namespace gridwright
