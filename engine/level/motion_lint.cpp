#include "engine/level/motion_lint.hpp"

#include <fmt/core.h>

#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/motion/shoving.hpp"
#include "engine/pieces/motion/twins.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {
namespace {

template <class Directed>
bool points_off_the_board(const Piece& piece, Cell cell, Size size) {
  const auto directed = piece.get<Directed>();
  return directed && !size.contains(cell + offset_of(directed->facing));
}

}  // namespace

void MotionLint::see_footprint(const Piece& piece, Cell cell, std::vector<std::string>& warnings) {
  const auto footprint = piece.get<Footprint>();
  if (!footprint && reached_.empty()) return;
  const Size size = level_->size();
  const bool is_solid = (piece.has<Blocking>() || piece.has<Pushable>()) && !piece.has<Collision>();
  bool overlaps = (is_solid || piece.has<Agent>() || piece.has<Twin>()) && reached_.contains(size.number(cell));
  if (footprint && !size.contains(cell + Offset{footprint->width - 1, footprint->height - 1})) {
    warnings.emplace_back("this piece reaches past the edge of the board");
  } else if (footprint && is_solid) {
    for (int i = 1; i < footprint->width * footprint->height; ++i) {
      overlaps |= !reached_.insert(size.number(cell + Offset{i % footprint->width, i / footprint->width})).second;
    }
  }
  if (overlaps) warnings.emplace_back("this piece overlaps a large one, which reaches right and down from its cell");
}

std::vector<std::string> MotionLint::see(const Piece& piece, Cell cell) {
  std::vector<std::string> warnings;
  see_footprint(piece, cell, warnings);
  const bool walks = piece.has<Agent>() || piece.has<Twin>();
  const bool were_both_seen = twins_ > 0 && has_lock_;
  twins_ += piece.has<Twin>() && !piece.has<Agent>() ? 1U : 0U;
  has_lock_ = has_lock_ || piece.has<Locked>();
  if (twins_ > 0 && has_lock_ && !were_both_seen)
    warnings.emplace_back("twins cannot use keys: a lock opens only when the agent itself is beside it");
  if (piece.has<Strength>() && !walks) warnings.emplace_back("strength does nothing here: only agents and twins push");
  if (points_off_the_board<Conveyor>(piece, cell, level_->size())) {
    warnings.emplace_back("this conveyor runs into the edge of the board");
  }
  if (points_off_the_board<Launcher>(piece, cell, level_->size())) {
    warnings.emplace_back("this launcher faces the edge of the board");
  }
  const bool is_pit = piece.has<Pit>();
  const bool falls = (walks || piece.has<Pushable>()) && !piece.has<Footprint>() && !piece.has<Collision>();
  if ((is_pit && last_faller_ == cell) || (falls && last_pit_ == cell)) {
    warnings.emplace_back("a piece that starts on a pit does not fall in");
  }
  if (is_pit) last_pit_ = cell;
  if (falls) last_faller_ = cell;
  return warnings;
}

void MotionLint::report(std::size_t exits, Problems& problems) const {
  if (level_->objective.name != "all_exit" || exits > twins_) return;
  problems.push_back(
      {Severity::warning, "/objective",
       fmt::format("there are more walkers ({}) than exits for them to stand on ({})", twins_ + 1, exits)});
}

}  // namespace gridwright
