#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/editor/jobs/findings.hpp"
#include "engine/debug/timeline.hpp"

/// Wins that come from somewhere other than a search.
namespace gridwright::editor {

/// The shortest win that any of these begins with. Empty if none does.
std::vector<Action> shortest_win(const State& start, std::span<const std::vector<Action>> tries);

/// The moves of a play that is won at its cursor, if they win from the start as a solution must: with no what-if,
/// tick, undo or restart. Turns that were cancelled or taken back are left out.
std::vector<Action> win_in(const Timeline& timeline);

/// What a replayed win says, before any search.
Proof provisional_proof(const State& start, std::vector<Action> win);

/// With the best win that is known of the findings' game, if there is one.
SolveOptions with_known_win(SolveOptions options, const Findings& findings);

/// The minimum to store with a win: the proved one, or else the level's own unless there is reason to doubt it.
/// `known` is all that is known of the level, and may be null.
std::optional<int> minimum_beside(const std::vector<Action>& win, const Level& level, const Solution* known);

/// The level with a play as its solution, and stars that go by the shortest known win. Nothing if it would then have
/// neither a minimum nor a solution that earns three stars.
std::optional<Level> with_play_stored(Level level, const std::vector<Action>& play, const Solution* known);

/// Files a win from another view, if it is the best yet and wins the findings' game. It asks for no new search.
void offer_win(Findings& findings, const std::vector<Action>& actions, const Catalog& catalog);

/// Whether the level has its best win, the stars for that, and its minimum if that is proved.
bool is_stored(const Level& level, const Solution& known);

}  // namespace gridwright::editor
