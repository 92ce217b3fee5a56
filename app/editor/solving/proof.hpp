#pragma once

#include <exception>
#include <span>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::editor {

/// One stretch of the agent's way across the board.
struct Leg {
  Cell from;
  Cell to;
  bool is_jump = false;  ///< Through a portal, round an edge or off a pad.
};

struct Trail {
  std::vector<Leg> legs;
  std::vector<Cell> pauses;  ///< Where the agent waits, picks up or uses a key.
};

Trail trail_of(State state, std::span<const Action> actions);

struct Proof {
  Solution solution;
  Trail trail;  ///< Of its best win.
};

/// A shortest win if solved, else the best that was found. It may be empty.
const std::vector<Action>& best_win(const Solution& solution);

/// How many threads a long search gets: on a large machine, one core is left to the window.
int search_threads();

/// Searches on one thread for a moment, which settles most levels, and only then on `search_threads`.
Result<Proof> prove(const State& start, SolveOptions options);

/// Unknown, with Limit::memory.
Proof proof_without_memory();

/// A search that throws must not take the editor down with it.
Error search_error(const std::exception& failure);

/// Such as "Minimum 12", "Unsolvable" or "Unknown, at least 30".
std::string verdict_text(const Solution& solution);
/// Such as "Stopped" or "Out of time".
std::string limit_text(Limit limit);

}  // namespace gridwright::editor
