#pragma once

#include <span>
#include <vector>

#include "engine/solver/rules/survey.hpp"

// Where pieces may ever be and rules may ever match, if all that can move does so freely and nothing is ever removed.
namespace gridwright {

/// For `Survey::possible`.
std::vector<Sorts> find_whereabouts(const Survey& survey);

/// Whether there are few enough places to try each rule on each.
bool has_few_sites(const Survey& survey);

bool may_hold(const Survey& survey, std::span<const language::Need> needs, Cell cell);
/// With one of its cells on this one.
bool may_match(const Survey& survey, const Stretch& stretch, std::size_t which, Cell cell);

/// Where a deed that drives or carries takes a piece from and to, with its cell on this one. Nothing if it cannot.
std::optional<std::pair<Cell, Cell>> move_by(const Survey& survey, const Deed& deed, Cell cell);
/// Whether some of these sorts could step onto a cell by an intent.
bool may_step_onto(const Survey& survey, Sorts sorts, Cell cell);
/// Whether the agent could push a box that is on a cell.
bool may_push(const Survey& survey, Cell cell, Offset step);

/// Calls `visit(Cell)` in reading order.
template <class Visit>
void each_cell_of(Size size, Visit visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(Cell{x, y});
  }
}

/// The sorts whose every piece meets a lone term, now and for good.
Sorts surely_meeting(const Census& census, std::span<const language::Need> needs);

}  // namespace gridwright
