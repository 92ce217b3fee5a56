#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// The part of Lint that knows of crates, twins, belts and ground.
class MotionLint {
 public:
  explicit MotionLint(const Level& level) : level_(&level) {}

  /// Call for each piece on the board, in entity order. Returns the warnings about it.
  std::vector<std::string> see(const Piece& piece, Cell cell);
  void report(std::size_t exits, Problems& problems) const;

 private:
  void see_footprint(const Piece& piece, Cell cell, std::vector<std::string>& warnings);

  const Level* level_;
  std::set<unsigned> reached_;  ///< The numbers of the cells that large pieces reach over.
  std::optional<Cell> last_pit_;
  std::optional<Cell> last_faller_;
  std::size_t twins_ = 0;
  bool has_lock_ = false;
};

}  // namespace gridwright
