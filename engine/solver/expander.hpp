#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/solver/a_star_store.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/deadline.hpp"
#include "engine/solver/search_space.hpp"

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
  virtual ~Expander() = default;
  /// It goes on from the keys' layout and the tables that this one has now.
  virtual std::unique_ptr<Expander> copy() const = 0;

  virtual std::size_t key_words() const = 0;
  virtual std::uint32_t key_bits() const = 0;
  /// Changes whenever the keys' layout does.
  virtual std::uint32_t key_revision() const = 0;
  virtual const SearchSpace& space() const = 0;
  /// Null if the level has none, as for the next.
  virtual const FloorPlan* plan() const = 0;
  virtual Bound* bound() const = 0;
  /// Of its tables, the plan and the bound.
  virtual std::uint64_t bytes() const = 0;

  /// Whether keys have come to hold any of the relaxation's reserves. The next two are only for then.
  virtual bool has_reserves() const { return false; }
  virtual void clear_reserves(std::span<Word> /*key*/) const {}
  /// Whether each reserve of the first is as good as that of the second.
  virtual bool has_reserves_of(std::span<const Word> /*key*/, std::span<const Word> /*other*/) const { return true; }

  /// No win takes this many, as the turn limit would come first.
  int too_many_actions() const;

  /// What makes a state worth expanding and a child worth keeping.
  struct Cutoffs {
    std::uint32_t stale_below = 0;  ///< States with lower numbers were stored under a weaker bound.
    int priority = 0;               ///< The estimate of a whole win under which the states waited.
    int upper_bound = 0;            ///< Only wins with fewer actions are of interest.
    const Deadline* deadline = nullptr;
    bool wants_fault = false;
    bool is_exhaustive = false;  ///< Every stored state is expanded in the end, so one may stand in for another.
  };
  /// Returns false, leaving the successors useless, if keys have just become longer.
  virtual bool expand(const AStarStore& store, std::span<const std::uint32_t> numbers, const Cutoffs& cutoffs,
                      Successors& successors) = 0;

  /// Appends the fewest actions of one edge from a state to its child, or to a win if `child` is kNone.
  /// Returns false if the grace period runs out first.
  virtual bool append_edge(const AStarStore& store, std::uint32_t parent, std::uint32_t child, GracePeriod& grace,
                           std::vector<Action>& actions) = 0;

  /// For a search that chooses its own moves: the state with this key, after so many actions. The start's key is
  /// empty. It is valid until the next call of anything.
  virtual const State& visit(std::span<const Word> key, int actions) = 0;
  /// Plays on from the state last visited or played to, and gives the key of the next if the game goes on.
  virtual GameStatus play(Action action, std::vector<Word>& key) = 0;
};

/// With the shortcuts that the level allows.
std::unique_ptr<Expander> make_expander(SearchSpace space);

}  // namespace gridwright
