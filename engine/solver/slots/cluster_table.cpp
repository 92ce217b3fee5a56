#include <bitset>

#include "engine/solver/bound.hpp"
#include "engine/solver/slots/homeward.hpp"
#include "engine/solver/slots/piece_finder.hpp"
#include "engine/solver/slots/slot_table.hpp"

namespace gridwright::slots {
namespace {

constexpr std::size_t kMostClusterCells = 256;
constexpr int kMostTilingSteps = 200;

using CellBits = std::bitset<kMostClusterCells>;
using Needs = Homeward::Moves;

Needs larger_of(Needs a, const Needs& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = std::max(a[i], b[i]);
  return a;
}
int sum_of(const Needs& needs) { return std::max<int>(needs[0] + needs[1] + needs[2] + needs[3], needs.back()); }

/// Where a cluster may end.
struct Placement {
  CellBits cells;
  Needs needs{};
};

/// The clusters of one board. A cluster keeps its shape, so it must get to a place where all its pieces are at home,
/// beside all the others. An action moves clusters only its own way.
class Tiling {
 public:
  void clear() {
    placements_.clear();
    ends_.clear();
  }
  void add(const Placement& placement) { placements_.push_back(placement); }
  void end_cluster() { ends_.push_back(placements_.size()); }

  /// Nothing if that takes too long to find.
  std::optional<int> fewest_actions(int at_least) {
    best_ = Bound::kDead;
    enough_ = at_least;
    steps_ = 0;
    place(0, {}, {});
    return steps_ <= kMostTilingSteps ? std::optional(best_) : std::nullopt;
  }

 private:
  void place(std::size_t cluster, const CellBits& taken, const Needs& needs) {
    if (cluster == ends_.size()) {
      best_ = sum_of(needs);
      return;
    }
    for (std::size_t i = cluster == 0 ? 0 : ends_[cluster - 1]; i < ends_[cluster] && best_ > enough_; ++i) {
      const Needs more = larger_of(needs, placements_[i].needs);
      if (sum_of(more) >= best_ || (taken & placements_[i].cells).any()) continue;
      if (++steps_ > kMostTilingSteps) return;
      place(cluster + 1, taken | placements_[i].cells, more);
    }
  }

  std::vector<Placement> placements_;
  std::vector<std::size_t> ends_;
  int best_ = 0;
  int enough_ = 0;
  int steps_ = 0;
};

class ClusterTable final : public SlotTable {
 public:
  ClusterTable(const SlotLevel& level, Bonds bonds, const KindSet& kinds)
      : model_(level.model.get()),
        bonds_(bonds),
        finder_(*model_, level.board.rules(), kinds),
        homeward_(level, bonds) {}

  int of(const language::SlotBoard& board) const override {
    thread_local Tiling tiling;
    thread_local std::vector<std::uint32_t> firsts;
    thread_local std::vector<std::uint32_t> cluster;
    tiling.clear();
    firsts.clear();
    finder_.each(board, [&](Piece piece) { firsts.push_back(model_->cell_of(piece.slot())); });
    CellBits seen;
    Needs needs{};
    for (const std::uint32_t first : firsts) {
      if (seen[first]) continue;
      seen.set(first);
      cluster.assign(1, first);
      for (std::size_t next = 0; next < cluster.size(); ++next) {
        for (const std::uint32_t cell : model_->neighbours[cluster[next]]) {
          if (seen[cell] || !has_bit(bonds_.codes, code_at(board, cell))) continue;
          seen.set(cell);
          cluster.push_back(cell);
        }
      }
      const std::optional<Needs> least = add_placements(board, cluster, tiling);
      if (!least) return Bound::kDead;
      needs = larger_of(needs, *least);
    }
    return tiling.fewest_actions(sum_of(needs)).value_or(sum_of(needs));
  }
  std::uint64_t bytes() const override { return sizeof(*this) + homeward_.bytes(); }

 private:
  Code code_at(const language::SlotBoard& board, std::uint32_t cell) const {
    return model_->codes[board.occupant(model_->slot(cell, bonds_.layer))];
  }

  /// Returns what all of them need, or nothing if there are none.
  std::optional<Needs> add_placements(const language::SlotBoard& board, std::span<const std::uint32_t> cluster,
                                      Tiling& tiling) const {
    const std::uint32_t first = cluster.front();
    std::optional<Needs> least;
    for (const std::uint32_t home : homeward_.homes_of(code_at(board, first))) {
      Placement placement;
      std::size_t placed = 0;
      for (const std::uint32_t cell : cluster) {
        const Needs* needs = homeward_.moves(code_at(board, cell), cell, cell + home - first);
        if (needs == nullptr) break;
        placement.cells.set(cell + home - first);
        placement.needs = larger_of(placement.needs, *needs);
        ++placed;
      }
      if (placed < cluster.size()) continue;
      tiling.add(placement);
      if (!least) least = placement.needs;
      std::ranges::transform(*least, placement.needs, least->begin(), [](auto a, auto b) { return std::min(a, b); });
    }
    tiling.end_cluster();
    return least;
  }

  const RuleModel* model_;
  Bonds bonds_;
  PieceFinder finder_;
  Homeward homeward_;
};

}  // namespace

std::unique_ptr<SlotTable> make_cluster_table(const SlotLevel& level) {
  const std::optional<Bonds> bonds = level.model->cells <= kMostClusterCells ? find_bonds(level) : std::nullopt;
  if (!bonds) return nullptr;
  KindSet kinds(level.model->layers);
  kinds[bonds->layer] = bonds->codes;
  return std::make_unique<ClusterTable>(level, *bonds, kinds);
}

}  // namespace gridwright::slots
