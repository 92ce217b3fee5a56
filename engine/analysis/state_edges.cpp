#include "engine/analysis/state_edges.hpp"

#include <algorithm>

#include "engine/level/level.hpp"
#include "engine/rules/action.hpp"

namespace gridwright {

StateEdges::StateEdges(std::size_t area) : nodes_(1), high_cells_(area >> kCellBits != 0 ? 1 : 0), layers_(1) {
  static_assert(ActionTable::kMostActions < 1U << 7U && kLargestSide * kLargestSide < 1 << (kCellBits + 8));
}

std::uint64_t StateEdges::bytes_with(std::size_t more) const {
  const std::uint64_t held =
      (nodes_.size() + more) * sizeof(Node) + others_.size() + (high_cells_.empty() ? 0 : high_cells_.size() + more);
  // A deque's blocks cost a little more than they hold.
  return held + held / 16 + layers_.capacity() * sizeof(Layer);
}

int StateEdges::depth_of(std::uint32_t state) const {
  return static_cast<int>(std::ranges::upper_bound(layers_, state, {}, &Layer::first) - layers_.begin()) - 1;
}

void StateEdges::describe(std::uint32_t state, Kind kind, std::uint32_t cell) {
  Node& node = nodes_[state];
  node.kind = static_cast<std::uint32_t>(kind) & 7U;
  node.cell = (cell + 1) & ((1U << kCellBits) - 1);
  if (!high_cells_.empty()) high_cells_[state] = static_cast<std::uint8_t>((cell + 1) >> kCellBits);
}

inline void StateEdges::write_other(std::uint32_t other, std::uint32_t parent, std::uint32_t child) {
  const bool goes_by_child = other > parent + (child - parent) / 2;
  const std::uint32_t base = goes_by_child ? child : parent;
  const std::uint64_t distance = other < base ? base - other : other - base;
  std::uint64_t code = distance << 2U | (other < base ? 2U : 0U) | (goes_by_child ? 1U : 0U);
  for (; code >= 128; code >>= 7U) others_.push_back(static_cast<std::uint8_t>(code | 128U));
  others_.push_back(static_cast<std::uint8_t>(code));
}

void StateEdges::add_successors(std::uint32_t state, std::uint32_t parent, std::uint32_t children,
                                std::span<const std::uint32_t> others) {
  const std::uint32_t child = size();
  for (std::uint32_t i = 0; i < children; ++i) nodes_.emplace_back();
  if (!high_cells_.empty()) high_cells_.resize(nodes_.size());
  Node& node = nodes_[state];
  node.children = children & 127U;
  if (!has_edges(kind(state))) return;
  node.others = others.size() & 127U;
  for (const std::uint32_t other : others) write_other(other, parent, child);
  edge_count_ += children + others.size() + (kind(state) == Kind::returns ? 1 : 0);
}

std::vector<bool> StateEdges::on_shortest_ways(int minimum) const {
  std::vector<bool> is_on(first_at(minimum));
  for (std::uint32_t state = first_at(minimum - 1); state < is_on.size(); ++state)
    is_on[state] = kind(state) == Kind::wins;
  for (int depth = minimum - 2; depth >= 0; --depth) {
    const std::uint32_t deeper = first_at(depth + 1);
    each_edge(depth, [&](std::uint32_t from, std::uint32_t to) {
      if (to >= deeper && is_on[to]) is_on[from] = true;
    });
  }
  return is_on;
}

}  // namespace gridwright
