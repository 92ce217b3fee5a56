#include "engine/pieces/signals/wiring.hpp"

#include <algorithm>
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
  for (const Cell wire : wires_) {
    if (run_at(wire) != kUnnumbered) continue;
    const std::array<SourceLink<Cell, std::uint32_t>, 1> link{{{wire, ++count_}}};
    for (const auto& reached : network.spread(link, is_wire, neighbours, key_of)) {
      runs_[size.number(reached.node)] = reached.sources.front();
    }
  }
}

bool Wiring::extend_to(Cell cell) {
  std::uint32_t joined = 0;
  for (const Offset side : kDirections) {
    const std::uint32_t run = run_at(cell + side);
    if (run != 0 && joined != 0 && run != joined) return false;
    joined = std::max(joined, run);
  }
  runs_[size_.number(cell)] = joined != 0 ? joined : ++count_;
  return true;
}

void Wiring::rewire(std::vector<Cell>& cells, const std::function<bool(Cell)>& is_wire) {
  runs_.resize(size_.area());
  if (std::ranges::all_of(cells, [&](Cell cell) { return is_wire(cell) && extend_to(cell); })) return;
  for (const Cell cell : cells) runs_[size_.number(cell)] = 0;
  const std::uint32_t last_old = count_;
  const auto claim = [&](Cell cell, std::uint32_t run) {
    if (!is_wire(cell) || run_at(cell) > last_old) return;
    runs_[size_.number(cell)] = run;
    cells.push_back(cell);
  };
  for (std::size_t changed = cells.size(); changed-- > 0;) {
    for (const Offset side : {Offset{}, kUp, kDown, kLeft, kRight}) {
      std::size_t next = cells.size();
      claim(cells[changed] + side, ++count_);
      for (; next < cells.size(); ++next) {
        for (const Offset step : kDirections) claim(cells[next] + step, count_);
      }
    }
  }
}

}  // namespace gridwright
