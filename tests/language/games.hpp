#pragma once

#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {

using Lines = std::vector<std::string>;

/// `board` with rules, the default objective, the definitions of `add_rule_pieces`, and more symbols:
///
///     r  rock   z  sleeper   o  gem     m  mark    P  pawn    A  apple   B  berry
///     _  plate  H  gate      i  ice     O  pit     3 to 9  a box whose tile.value is that
Level game(const Lines& rows, const Lines& rules, const Symbols& more = {});

/// The board in the same symbols, rows joined by "/". Of several pieces on a cell it shows the one that moves most,
/// and a box is always "$".
std::string picture(const State& state);
/// The picture after these actions, given as to `play`.
std::string after(const Level& level, std::string_view letters);

/// The prefabs on a cell but the floor, sorted, with spaces between.
std::string kinds_at(const State& state, Cell cell);
/// A field of the first piece on the cell that has its component. Null if there is none.
Value field_at(const State& state, Cell cell, std::string_view component, std::string_view field);

/// Plays an action by its name.
StepOutcome act(State& state, std::string_view action);

}  // namespace gridwright::testing
