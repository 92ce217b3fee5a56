#pragma once

#include <string>
#include <vector>

#include "engine/debug/labels.hpp"
#include "engine/debug/turn_record.hpp"

// The designer's rules in the debugger's words. Lines are numbered from 1.
namespace gridwright {

/// The lines that have a rule, in order.
std::vector<int> rule_lines(const State& state);
/// A line as it was typed, cut short if it is very long. Empty if there is none.
std::string line_source(const State& state, int line);
/// Such as "line 3: [ > agent | wall ] -> cancel".
std::string quoted_line(const State& state, int line);
/// A run's system, or its rule as `quoted_line` gives it.
std::string run_title(const State& state, const SystemRun& run);

/// The changes of intent that one run made.
std::span<const IntentChange> intents_of(const TurnRecord& record, std::size_t run);
/// Such as "gives rock #4 the intent left".
std::string intent_text(const Labels& labels, const IntentChange& change);
/// What the run of a match did, such as "line 3 removes grass #4 and makes stubble #9".
std::string match_text(const TurnRecord& record, std::size_t run, const Labels& labels);
/// For a write in `run` that moves a piece by its intent: the run of the match that gave that intent, if a rule did.
std::optional<std::size_t> match_behind(const TurnRecord& record, std::size_t run, const Change& change);

}  // namespace gridwright
