#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace gridwright {

/// The shape of a graph of states, which are numbered as a breadth-first search meets them, without their keys.
///
/// Most edges take no room. Those to new states follow from the numbering, and the one back to the parent is a mark.
/// A state that is dead or wins at once needs none. The rest take a byte or two, as they end near one of those.
class StateEdges {
 public:
  static constexpr std::uint32_t kNoCell = ~0U;

  enum class Kind : std::uint8_t {
    open,     ///< Where it leads is not known.
    leads,    ///< To its children and its other successors.
    returns,  ///< To its parent as well.
    wins,
    dead
  };

  /// Holds the start. `area` is the board's.
  explicit StateEdges(std::size_t area);

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
  /// Of those that `each_edge` gives.
  std::uint64_t edge_count() const { return edge_count_; }
  /// Once there are so many more states and edges.
  std::uint64_t bytes_with(std::size_t more) const;

  int depth_count() const { return static_cast<int>(layers_.size()); }
  /// The states at a depth are those from `first_at(depth)` up to `first_at(depth + 1)`.
  std::uint32_t first_at(int depth) const {
    return depth < depth_count() ? layers_[static_cast<std::size_t>(depth)].first : size();
  }
  int depth_of(std::uint32_t state) const;

  Kind kind(std::uint32_t state) const { return static_cast<Kind>(nodes_[state].kind); }
  /// The number of the first player's cell, or kNoCell.
  std::uint32_t cell_of(std::uint32_t state) const {
    return (nodes_[state].cell | (high_cells_.empty() ? 0U : std::uint32_t{high_cells_[state]} << kCellBits)) - 1;
  }

  /// Threads may describe different states at once.
  void describe(std::uint32_t state, Kind kind, std::uint32_t cell);
  /// For each state in turn, once it is described. Its children are new, and open. `others` are neither they
  /// nor its parent.
  void add_successors(std::uint32_t state, std::uint32_t parent, std::uint32_t children,
                      std::span<const std::uint32_t> others);
  /// The states from `first` on are one action deeper than those that have had their successors added.
  void add_depth(std::uint32_t first) { layers_.push_back({first, others_.size()}); }

  /// Calls `visit(from, to)` for each edge from one depth.
  template <class Visit>
  void each_edge(int depth, Visit visit) const {
    auto other = others_.begin() + static_cast<std::ptrdiff_t>(layers_[static_cast<std::size_t>(depth)].first_other);
    std::uint32_t child = first_at(depth + 1);
    std::uint32_t parent = depth > 0 ? first_at(depth - 1) : 0;
    std::uint32_t siblings = depth > 0 ? nodes_[parent].children : 1;
    for (std::uint32_t state = first_at(depth), end = child; state < end; ++state, --siblings) {
      while (siblings == 0) siblings = nodes_[++parent].children;
      const Node node = nodes_[state];
      if (has_edges(static_cast<Kind>(node.kind))) {
        for (std::uint32_t i = 0; i < node.children; ++i) visit(state, child + i);
        for (std::uint32_t i = 0; i < node.others; ++i) visit(state, read_other(other, parent, child));
        if (static_cast<Kind>(node.kind) == Kind::returns) visit(state, parent);
      }
      child += node.children;
    }
  }

  /// For each state before the depth `minimum`, whether a win in that many actions goes through it. None is shorter.
  std::vector<bool> on_shortest_ways(int minimum) const;

 private:
  static constexpr std::uint32_t kCellBits = 15;

  struct Node {
    std::uint32_t kind : 3 = 0;
    std::uint32_t children : 7 = 0;
    std::uint32_t others : 7 = 0;
    std::uint32_t cell : kCellBits = 0;  ///< Plus one.
  };
  struct Layer {
    std::uint32_t first = 0;
    std::size_t first_other = 0;
  };

  using Bytes = std::deque<std::uint8_t>;

  // Seven bits a byte, the lowest first: whether it goes by the first child or the parent, a sign, and a distance.
  void write_other(std::uint32_t other, std::uint32_t parent, std::uint32_t child);
  static std::uint32_t read_other(Bytes::const_iterator& next, std::uint32_t parent, std::uint32_t child) {
    std::uint64_t code = 0;
    for (std::uint32_t shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = *next++;
      code |= std::uint64_t{byte & 127U} << shift;
    }
    const std::uint32_t base = (code & 1U) != 0 ? child : parent;
    const auto distance = static_cast<std::uint32_t>(code >> 2U);
    return (code & 2U) != 0 ? base - distance : base + distance;
  }

  static bool has_edges(Kind kind) { return kind == Kind::leads || kind == Kind::returns; }

  std::deque<Node> nodes_;
  std::deque<std::uint8_t> high_cells_;  ///< The rest of each cell, on a board that needs it.
  Bytes others_;
  std::vector<Layer> layers_;
  std::uint64_t edge_count_ = 0;
};

}  // namespace gridwright
