#pragma once

#include <functional>
#include <vector>

#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// The part of Lint that is about guards.
class GuardLint {
 public:
  void see(const Piece& piece, Spot spot, Size size, const std::function<std::string()>& path);
  void report(Problems& problems) const;

 private:
  struct Stop {
    Cell cell;
    Problem if_walled;
  };

  Problems found_;
  std::vector<Stop> stops_;
  std::vector<Cell> walls_;
};

}  // namespace gridwright
