#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/base/symbol.hpp"

namespace gridwright {

/// The runs of wire on a board. Wires on neighbouring cells belong to one run.
class Wiring {
 public:
  /// What carries power to or from a piece: a run of wire, numbered from 1, or else a channel.
  struct Line {
    std::uint32_t run = 0;
    Symbol channel{};

    friend bool operator==(const Line&, const Line&) = default;
  };

  Wiring() = default;
  Wiring(Size size, std::vector<Cell> wires);

  /// Follows a change of the wires on `cells`. Where that joins or cuts runs they get new numbers, and their cells are
  /// appended.
  void rewire(std::vector<Cell>& cells, const std::function<bool(Cell)>& is_wire);

  /// Those that it was made with.
  const std::vector<Cell>& wires() const { return wires_; }
  Size size() const { return size_; }
  /// 0 where there is no wire.
  std::uint32_t run_at(Cell cell) const {
    return runs_.empty() || !size_.contains(cell) ? 0 : runs_[size_.number(cell)];
  }

  /// Calls `visit(Line)`, perhaps more than once, for each run on or beside a piece's cell. If there is none, for its
  /// channel, unless that is empty.
  template <class Visit>
  void each_line(Cell cell, Symbol channel, Visit visit) const {
    bool wired = false;
    for (const Offset side : {Offset{}, kUp, kDown, kLeft, kRight}) {
      const std::uint32_t run = run_at(cell + side);
      if (run != 0) visit(Line{run});
      wired = wired || run != 0;
    }
    if (!wired && !channel.empty()) visit(Line{0, channel});
  }

 private:
  /// Numbers a new wire, unless it joins two runs.
  bool extend_to(Cell cell);

  Size size_;
  std::vector<Cell> wires_;
  std::vector<std::uint32_t> runs_;  ///< By cell number. Empty without wires.
  std::uint32_t count_ = 0;
};

}  // namespace gridwright
