#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/problem.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

// How GoogleTest shows these in a failure.
void PrintTo(Cell cell, std::ostream* out);
void PrintTo(const Value& value, std::ostream* out);

namespace testing {

using Symbols = std::map<char, std::vector<EntitySpec>>;

/// A level from text, with the objective `exit`. Every cell has a floor, under what its symbol stands for:
///
///     .  nothing   #  wall    @  agent "hero"   E  exit    $  box     *  box on exit
///     c  coin      C  core    k  key            D  door    ^  spike   ~  lava
///     b  boots     s  shield  g  ghost          %  cloud   1, 2  a pair of portals
///
/// `more` adds symbols or replaces these.
Level board(const std::vector<std::string>& rows, const Symbols& more = {});

/// Actions by first letter, with k for use_key.
std::vector<Action> actions(std::string_view letters);
State play(const Level& level, std::string_view letters = "", const Catalog& catalog = standard_catalog());

Cell agent_cell(const State& state);
int agent_health(const State& state);

/// A state as JSON, less what a round trip may change: ids, links, ranks, and order within a cell or a pocket.
std::string describe_state(const State& state);

/// Each as "path: message".
std::vector<std::string> problem_lines(const Problems& problems, Severity severity);

}  // namespace testing
}  // namespace gridwright
