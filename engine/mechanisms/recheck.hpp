#pragma once

#include <utility>

#include "engine/mechanisms/reducer.hpp"

// Checks a record of a game that came from someone else, by playing it again.

namespace gridwright {

/// The seed of the level at `index` in a run.
constexpr std::uint32_t level_seed(std::uint32_t run_seed, std::uint32_t index) {
  return run_seed ^ (0x9E3779B9U * (index + 1));
}

/// "Action 1" for index 0.
std::string action_label(std::size_t index);
/// The reverse, for a label that is written exactly so and whose index is below `count`.
std::optional<std::size_t> action_label_index(std::string_view label, std::size_t count);

/// How a play ended.
struct GameResult {
  EpisodeStatus status = EpisodeStatus::playing;
  std::optional<std::int64_t> stars{};
  std::int64_t actions_used = 0;

  friend bool operator==(const GameResult&, const GameResult&) = default;
};

/// A record of a play. Nothing in it is trusted, so its numbers are wide enough to be wrong.
struct ClaimedPlay {
  /// One action. `n` counts up by one, from 0 or 1.
  struct Entry {
    std::int64_t n = 0;
    std::string wire_id;   ///< The label that the player saw.
    ReducerAction action;  ///< With the canonical label, which is the reducer's id.
  };

  std::int64_t seed = 0;
  std::vector<std::int64_t> permutation{};  ///< From the index of a wire label to that of its canonical one.
  GameResult result{};
  std::vector<Entry> entries{};
};

enum class RecheckCode {
  bad_seed,
  bad_permutation,
  bad_first_number,
  bad_number,
  bad_wire_id,
  bad_canonical_id,
  permutation_mismatch,
  after_end,
  rejected,
  status_mismatch,
  stars_mismatch,
  actions_used_mismatch,
};
std::string_view recheck_code_name(RecheckCode code);

/// One thing in a record that does not hold.
struct RecheckProblem {
  RecheckCode code{};
  std::optional<std::size_t> entry{};  ///< Its index, if the problem is with one.
  std::string message;                 ///< Names the values. It may quote the record, so clean it before printing.
};

/// What is wrong with a record, and how its replay ended.
struct Recheck {
  std::vector<RecheckProblem> problems;
  GameResult replayed;

  bool ok() const { return problems.empty(); }
};

/// @cond internal
namespace detail {
std::vector<RecheckProblem> problems_of_form(const ClaimedPlay& play);
std::uint32_t seed_to_replay(const ClaimedPlay& play);
bool has_good_labels(const ClaimedPlay& play, const ClaimedPlay::Entry& entry);
Recheck compare_results(std::vector<RecheckProblem> problems, const GameResult& claimed, const ReducerView& view);
}  // namespace detail
/// @endcond

/// Collects all that is wrong with the record. Only the reducer's own errors are thrown.
template <GameReducer R>
Recheck recheck(const R& reducer, const typename R::Level& level, const ClaimedPlay& play) {
  std::vector<RecheckProblem> problems = detail::problems_of_form(play);
  typename R::State state = reducer.init(level, detail::seed_to_replay(play));
  for (std::size_t i = 0; i < play.entries.size(); ++i) {
    const ClaimedPlay::Entry& entry = play.entries[i];
    if (const EpisodeStatus status = reducer.view(state).status; status != EpisodeStatus::playing) {
      problems.push_back(
          {RecheckCode::after_end, i, "the game had ended as " + std::string(episode_status_name(status))});
      break;
    }
    if (!detail::has_good_labels(play, entry)) continue;
    std::optional<typename R::State> next = reducer.apply(state, entry.action);
    if (!next) {
      problems.push_back({RecheckCode::rejected, i, "the game rejects " + entry.action.id});
      break;
    }
    state = std::move(*next);
  }
  return detail::compare_results(std::move(problems), play.result, reducer.view(state));
}

}  // namespace gridwright
