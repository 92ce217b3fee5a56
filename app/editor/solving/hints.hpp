#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "app/editor/jobs/worker.hpp"
#include "app/editor/solving/proof.hpp"
#include "app/editor/solving/search_context.hpp"
#include "engine/debug/point.hpp"

namespace gridwright::editor {

/// The first turn of the cursor's branch after which it is proved that no win is left.
struct FatalTurn {
  Point point;
  /// The turn before is proved winnable. If not, the win may have been lost earlier.
  bool is_exact = false;
  bool is_what_if = false;  ///< An edit came after this turn's action, and the state before it was not searched.
};

/// Searches the states of the play that is showing: the cursor's for a hint, and others to find the fatal turn.
class Hints {
 public:
  explicit Hints(const SearchContext& context);

  /// Starts whichever search is due. Returns whether it took a hint that was waiting to be taken.
  bool follow();
  bool deliver() { return worker_.deliver(); }
  bool is_busy() const { return worker_.is_busy(); }
  void finish() { worker_.finish(); }

  /// For the cursor's state, until the cursor moves. The search has no limit on time. In a level with no proved
  /// minimum the first win will do, until it is asked for again.
  void ask();
  void dismiss() {
    asked_.reset();
    revealed_ = 0;
  }
  /// Plays the next best action as soon as it is known, and asks again.
  void take();
  void stop();

  bool is_shown() const;
  /// Of the state at the end of the cursor's turn. Null while it is not shown or not yet known.
  const Solution* shown_hint() const;
  /// Null unless the hint that is shown is being searched for.
  const SearchMonitor* search() const;
  double seconds() const;
  /// Nothing for a level that could never be won, nor while verdicts are hidden and no hint has been asked for.
  std::optional<FatalTurn> fatal_turn() const;

 private:
  /// A state: the branch that owns it, the turn, and the count of that branch's edits, which can grow.
  using Place = std::tuple<std::size_t, int, std::size_t>;

  /// Of the turns since the branch's last what-if, those known to be winnable end at `winnable`.
  struct Bracket {
    int first = 0;
    std::optional<int> winnable;
    std::optional<int> unwinnable;
    std::optional<int> next;  ///< The turn to search.
  };

  PlaySession* play() const;
  Place place_of(int turn) const;
  Place cursor_place() const;
  const Solution* known(int turn) const;
  bool marks_fatal_turn() const;
  Bracket bracket() const;
  /// What is known of the play's level, if its search has ended with no minimum.
  const Solution* unproved_level() const;
  void infer(int turn);
  void start(int turn, bool is_asked);

  const SearchContext* context_;
  std::uint64_t recording_ = 0;
  std::map<Place, Solution> known_;
  std::optional<Place> asked_;
  bool takes_ = false;
  std::uint64_t revealed_ = 0;        ///< The recording's revision when a hint was last asked for.
  std::pair<Place, bool> searching_;  ///< And whether it was asked for.
  double began_ = 0;
  Worker worker_;
};

}  // namespace gridwright::editor
