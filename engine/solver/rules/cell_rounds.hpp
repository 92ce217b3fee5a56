#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// One cell, or the two of a step, with the rooted sorts on them. Of all else nothing is known.
struct Glimpse {
  static constexpr int kElsewhere = -1;

  std::array<Sorts, 2> cells{};
  int agent = kElsewhere;   ///< Which of them it is on.
  bool is_heading = false;  ///< It still means to take the action's step.

  friend bool operator==(const Glimpse&, const Glimpse&) = default;
};

/// Plays an action on a glimpse, in every way that the rest of the board could make it go. It allows all that the step
/// function does, given an agent that only steps and that no rule steers.
class CellRounds {
 public:
  /// In the order of how sure it is.
  enum class Truth { no, maybe, yes };

  explicit CellRounds(const Survey& survey);

  /// How a cell may be left by an action that neither starts on it nor aims at it. None that are lost or cancelled.
  std::vector<Glimpse> elsewhere(Sorts cell) { return play({{cell, 0}}, {}, 1); }
  /// The agent's cell, by an action that is no step, or by a step off the board.
  std::vector<Glimpse> in_place(Sorts cell, Offset step) { return play({{cell, 0}, 0, step != Offset{}}, step, 1); }
  std::vector<Glimpse> step(Sorts from, Sorts to, Offset step) { return play({{from, to}, 0, true}, step, 2); }

  /// Whether a cell is not itself a reason why the `win` lines fail.
  bool may_win(Sorts cell, bool has_agent) const;
  /// Those that glimpses follow.
  Sorts rooted() const { return rooted_; }
  /// Once it has done more than is worth while, its answers are incomplete.
  bool is_exhausted() const { return work_ > kMostWork; }

 private:
  static constexpr std::size_t kMostWork = 200'000;
  /// The number of a glimpse's cell, or one of these.
  static constexpr int kUnseen = -1;
  static constexpr int kOffBoard = -2;

  /// Stretches that run together.
  struct Stage {
    std::span<const Stretch> stretches;
    bool is_certain = true;  ///< A match that is there when it begins cannot be passed over.
    bool is_late = false;
  };

  std::vector<Glimpse> play(const Glimpse& before, Offset step, int cells);
  void play_round(std::vector<Glimpse>& glimpses);
  void run(const Stage& stage, std::vector<Glimpse>& glimpses);
  bool add_changes(const Stage& stage, const Glimpse& glimpse, std::vector<Glimpse>& changed);
  void move_agent(std::vector<Glimpse>& glimpses) const;

  int cell_at(Offset offset) const;
  Truth matches(const Stretch& stretch, Offset first, const Glimpse& glimpse) const;
  Truth holds(std::span<const language::Need> needs, const Glimpse& glimpse, int cell, Offset offset = {}) const;
  Truth holds(const language::Need& need, const Glimpse& glimpse, int cell, Offset offset) const;
  Truth holds(const language::Condition& condition, const Glimpse& glimpse, int cell) const;
  void rewrite(const Stretch& stretch, Offset first, const Glimpse& glimpse);
  void rewrite(const language::CellPattern& pattern, std::size_t cell);
  void put(const language::CellPattern& pattern, const language::Put& put, std::size_t cell);
  void maybe_remove(Sorts sorts, std::size_t cell);

  const Survey* survey_;
  const Census* census_;
  Sorts rooted_;
  Sorts loose_;  ///< The rest, but for the agent.
  std::vector<Stage> stages_;
  std::size_t work_ = 0;

  Offset step_;
  int cells_ = 1;
  std::vector<Glimpse> results_;  ///< Of one match.
};

}  // namespace gridwright
