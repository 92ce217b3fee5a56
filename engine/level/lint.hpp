#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/level/guard_lint.hpp"
#include "engine/level/level.hpp"
#include "engine/level/motion_lint.hpp"
#include "engine/level/piece.hpp"
#include "engine/level/power_lint.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// The warnings of validation: what is legal, but seldom what a designer meant.
class Lint {
 public:
  /// Builds a piece's JSON pointer, which is asked for only when there is something to say.
  using Path = std::function<std::string()>;

  explicit Lint(const Level& level) : level_(&level), motion_(level) {}

  /// Call for each piece on the board, in entity order.
  void see(const Piece& piece, Spot spot, const Path& path);
  /// Call for each prefab that the level may spawn. It counts for what it supplies, and draws no warnings.
  void expect(const Piece& piece);
  void report(Problems& problems) const;

 private:
  /// A warning that stands unless `cured_by` turns up later.
  struct Suspicion {
    Problem problem;
    std::string cured_by;
  };

  void note_supplies(const Piece& piece);
  void report_settings(Problems& problems) const;

  const Level* level_;
  MotionLint motion_;
  std::vector<Suspicion> suspicions_;
  std::set<std::string> cures_;
  GuardLint guards_;
  PowerLint power_;
  std::size_t agents_ = 0;
  std::size_t exits_ = 0;
  std::size_t boxes_ = 0;
  std::size_t locks_ = 0;
  std::size_t wanted_ = 0;  ///< Required, and still to be picked up.
  bool has_box_sinks_ = false;
};

}  // namespace gridwright
