#pragma once

#include "engine/language/program.hpp"
#include "engine/rules/state.hpp"

// The `win` and `lose` lines. Each function is for a state that has a program.
namespace gridwright::language {

bool all_wins_hold(const State& state);
/// The first `lose` line that holds, or null.
const Condition* first_loss(const State& state);
/// The cells that are examples of a `some` or `no` line, or exceptions to an `all` line.
std::size_t count_witnesses(const State& state, const Condition& condition);
/// Appends what keeps the `win` lines from holding.
void add_lacks(const State& state, std::vector<Lack>& lacks);

}  // namespace gridwright::language
