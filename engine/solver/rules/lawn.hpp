#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/solver/bound.hpp"

namespace gridwright {

/// Bounds a walk that has to enter certain cells, where some cells can be entered only once. It knows no rules: the
/// walker goes one cell at a time, to one of its four neighbours, and never over the edge. A copy serves another
/// thread.
class Lawn {
 public:
  /// Each answer costs the whole board.
  static constexpr unsigned kMostCells = 1U << 12U;

  /// What is known of a cell from now on. It is sound to set `is_open` or `is_end` in doubt, and to clear the others.
  struct Patch {
    bool is_open = false;  ///< It may be entered. For the walker's own cell: entered again.
    bool is_once = false;  ///< But no more than once.
    bool is_due = false;   ///< It must be entered.
    bool is_end = true;    ///< The walk may end on it.
  };

  /// With no cell open. The board has at most kMostCells.
  explicit Lawn(Size size);

  /// Stays as it is set until it is set again.
  Patch& operator[](Cell cell) { return patches_[place(cell)]; }
  /// No more than the steps of any such walk, or Bound::kDead if there is none.
  int least_steps(Cell walker);
  std::uint64_t bytes() const { return patches_.size() * (sizeof(Patch) + sizeof(Node) + 2 * sizeof(Place)); }

 private:
  /// A cell's number on a board with a closed border.
  using Place = std::uint32_t;

  struct Node {
    std::uint16_t order = 0;  ///< In the depth-first search, from 1. 0 if it is out of reach.
    bool is_end = false;
    std::uint8_t links = 0;   ///< In a matching: a bit for each side that is linked to this cell.
    std::uint8_t room = 0;    ///< How many more it takes.
    std::uint8_t unused = 0;  ///< A bit for each side that no walk crosses.
    std::uint16_t rank = 0;   ///< In the search for strong components, and then the number of its own.
    std::uint16_t seen = 0;
    std::uint16_t distance = 0;
    Place owner = 0;
  };
  /// What lies under a cell in the depth-first search.
  struct Branch {
    std::uint16_t low = 0;
    int due = 0;
    int pockets = 0;  ///< Parts with something due, from which there is no way back.
  };

  Place place(Cell cell) const { return static_cast<Place>(cell.y + 1) * stride_ + static_cast<Place>(cell.x); }
  /// The stride is odd.
  static Place colour(Place at) { return at % 2; }
  bool is_due(Place at) const { return patches_[at].is_due && at != walker_; }
  bool is_one_way(Place at) const { return at == walker_ ? !patches_[at].is_open : patches_[at].is_once; }

  Branch explore(Place at);
  bool can_reach(int due);
  std::uint16_t find_components(Place at);
  bool rule_out_sides();
  bool link(Place from);
  bool can_pass_through();
  int by_runs(std::span<const Place> stops);
  int by_spanning_tree(std::span<const Place> stops);
  int last_leg();

  Place stride_;
  std::array<Place, 4> steps_;
  std::vector<Patch> patches_;
  std::vector<Node> nodes_;

  Place walker_ = 0;
  std::vector<Place> reached_;                  ///< In the order of the search.
  std::pair<std::size_t, std::size_t> pocket_;  ///< Those of them that the walk must end among.
  std::vector<Place> ends_;
  std::vector<Place> stops_;
  std::vector<Place> queue_;
  std::vector<std::array<Place, 3>> edges_;
  std::uint16_t search_ = 0;
  std::uint16_t ranks_ = 0;
  Place loose_end_ = 0;  ///< The cell that the matching has left with one link.
  bool has_met_end_ = false;
};

}  // namespace gridwright
