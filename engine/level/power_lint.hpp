#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// Warns of powered pieces that no source feeds, and of sources that feed nothing.
class PowerLint {
 public:
  void see(const Piece& piece, Spot spot, const std::function<std::string()>& path);
  /// A prefab that may be spawned. If it has to do with power, nothing can be told beforehand.
  void expect(const Piece& piece);
  void report(Size board, Problems& problems) const;

 private:
  struct Terminal {
    Spot spot;
    std::string path;
    Symbol channel;
    bool sends = false;
    std::string id;
  };

  std::vector<Terminal> terminals_;
  std::vector<Cell> wires_;
  std::vector<std::string> opened_by_triggers_;
  bool rewired_in_play_ = false;
};

}  // namespace gridwright
