#include "engine/rules/wiring.hpp"

#include <array>

#include "engine/mechanisms/linked_sources.hpp"

namespace gridwright {

Wiring::Wiring(Size size, std::vector<Cell> wires) : size_(size), wires_(std::move(wires)) {
  if (wires_.empty()) return;
  constexpr std::uint32_t kUnnumbered = ~0U;
  runs_.resize(size.area());
  for (const Cell wire : wires_) runs_[size.number(wire)] = kUnnumbered;
  const auto is_wire = [&](Cell cell) { return run_at(cell) != 0; };
  const auto neighbours = [](Cell cell, std::vector<Cell>& cells) {
    for (const Offset side : kDirections) cells.push_back(cell + side);
  };
  const auto key_of = [](Cell cell) { return std::pair(cell.y, cell.x); };
  LinkedSources<Cell, std::uint32_t, std::pair<int, int>> network;
  std::uint32_t count = 0;
  for (const Cell wire : wires_) {
    if (run_at(wire) != kUnnumbered) continue;
    const std::array<SourceLink<Cell, std::uint32_t>, 1> link{{{wire, ++count}}};
    for (const auto& reached : network.spread(link, is_wire, neighbours, key_of)) {
      runs_[size.number(reached.node)] = reached.sources.front();
    }
  }
}

}  // namespace gridwright
