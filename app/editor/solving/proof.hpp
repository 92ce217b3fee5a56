#pragma once

#include <exception>
#include <span>
#include <string>
#include <vector>

#include "app/editor/jobs/findings.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::editor {

Trail trail_of(State state, std::span<const Action> actions);

/// How many threads a long search gets: on a large machine, one core is left to the window.
int search_threads();

/// The limits of a search that nobody asked for, which must not keep the machine busy.
SolveOptions automatic_limits();

/// Searches on one thread for a moment, which settles most levels, and only then on `search_threads`.
Result<Proof> prove(const State& start, SolveOptions options);

/// Unknown, with Limit::memory.
Proof proof_without_memory();

/// A search that throws must not take the editor down with it.
Error search_error(const std::exception& failure);

/// Such as "Minimum 12", "Solvable, between 31 and 43", "Unsolvable" or "Unknown, at least 30".
std::string verdict_text(const Solution& solution);
/// For such a solution: "No minimum: line 40 is random, ...".
std::string no_minimum_text(const Solution& solution);
/// Such as "Stopped" or "Out of time".
std::string limit_text(Limit limit);

}  // namespace gridwright::editor
