#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/rules/action.hpp"
#include "engine/rules/consequence.hpp"
#include "engine/rules/note.hpp"
#include "engine/rules/rule_events.hpp"
#include "engine/rules/ruleset.hpp"

namespace gridwright {

/// Whether its systems carry out the player's action.
constexpr bool is_action_phase(Phase phase) {
  return phase == Phase::submove || phase == Phase::use_key || phase == Phase::pick_up || phase == Phase::own_action;
}

/// One run of one system. It owns the turn's changes and notes from `first_` up to `last_`. A system that settles
/// midway has a run on each side of the waves. Within a settling, runs that do nothing are left out.
struct SystemRun {
  Symbol system;
  Phase phase = Phase::before;
  /// Runs that share it are stepped over together: those before the action, each submove's, and those after.
  int part = 0;
  std::size_t first_change = 0;
  std::size_t last_change = 0;
  std::size_t first_note = 0;
  std::size_t last_note = 0;
  double microseconds = 0;
  Phase part_phase = Phase::before;  ///< The phase that its part began with.
  int wave = 0;                      ///< Counted through the turn, from 1. Outside a wave, 0.
  std::size_t consequence = 0;       ///< In a wave, the one of the record's that it handles or follows from.
  int line = 0;                      ///< A run with a line is one match of the rule there,
  std::size_t match = 0;             ///< and this is its place among the record's.
  std::size_t last_intent = 0;       ///< How many of the record's changes of intent have been made by its end.
};

struct RecordedMatch {
  int line = 0;
  Offset direction;
  std::vector<Cell> cells;
  bool is_taken_back = false;  ///< By `rigid`, by `cancel` or with the whole turn.
};

/// A consequence that did something.
struct RecordedConsequence {
  Consequence what;
  std::optional<std::size_t> cause;  ///< An earlier one. Without it, what went before the settling brought it about.
};

/// Some consecutive runs' writes and notes. It points into a TurnRecord.
struct Events {
  const Journal* journal = nullptr;
  std::span<const Change> changes;
  std::span<const Note> notes;
};

enum class Timing { off, on };

/// All that happened in one turn. Every change belongs to exactly one run.
struct TurnRecord {
  std::optional<Action> action;  ///< Nothing for turn 0.
  Journal journal;
  std::vector<SystemRun> runs;
  std::vector<Note> notes;
  std::vector<RecordedConsequence> consequences;
  std::vector<RecordedMatch> matches;
  std::vector<IntentChange> intents;
  /// For each round of the designer's rules that was not taken back, how many runs went before it.
  std::vector<std::size_t> round_starts;
  bool is_cancelled = false;    ///< The fault is only that a rule has cancelled the action.
  int fault_line = 0;           ///< The rule that the fault comes from, if one does.
  Symbol message;               ///< What the rules said as they cancelled the action.
  int capped_line = 0;          ///< The first group or loop that was stopped at its cap, if any was.
  const char* fault = nullptr;  ///< Why the turn was taken back, if it was. Its runs then have notes but no changes.
  std::string fault_words;      ///< See `fault_text`.

  /// Replaces the record with one step of `state`.
  void play(State& state, Action played, Timing timing = Timing::off);
  /// Adds what-if edits as a last run, or to the last run if that is one already.
  void add_edits(const Journal& edits);
  void clear();

  /// Of the runs from `first` up to `last`.
  Events events(std::size_t first, std::size_t last) const;
  Events events(std::size_t run) const { return events(run, run + 1); }
  Events events() const { return events(0, runs.size()); }
  /// The intents that stand after so many runs.
  std::vector<IntentChange> intents_after(std::size_t run_count) const;
  /// Such as "the turn was taken back because its consequences never settle". Empty without a fault.
  std::string fault_text() const;
};

/// The system that what-if edits are put down to.
Symbol what_if_system();

}  // namespace gridwright
