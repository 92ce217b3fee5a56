#pragma once

#include <span>

#include "engine/language/program.hpp"

// What a program reads and writes, from which the engine's promises follow.
namespace gridwright::language {

/// Fills in the members that are worked out from a program's rules.
void work_out_effects(Program& program);

/// Warns of the rules and conditions that ask for what a level with these pieces never has.
std::vector<Diagnostic> find_idle_lines(const Program& program, std::span<const PieceClass> pieces);

/// Calls `visit(const CellPattern&)` for each cell of a variant.
template <class Visit>
void each_cell(const Variant& variant, Visit visit) {
  for (const Bracket& bracket : variant.brackets) {
    for (const CellPattern& cell : bracket.cells) visit(cell);
  }
}

}  // namespace gridwright::language
