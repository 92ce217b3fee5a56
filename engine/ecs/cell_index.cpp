#include "engine/ecs/cell_index.hpp"

#include <bit>
#include <utility>

namespace gridwright {
namespace {

constexpr std::uint32_t kFewestBuckets = 256;
constexpr std::uint32_t kBucketsPerSlot = 4;
constexpr std::uint32_t kRowScatter = 0x9E3779B1U;

}  // namespace

CellIndex::CellIndex(Size size) : size_(size) { rehash(kFewestBuckets); }

void CellIndex::insert(std::uint32_t slot, Cell cell) {
  if (slot >= nodes_.size()) {
    nodes_.resize(slot + 1);
    const std::uint32_t wanted = std::bit_ceil((slot + 1) * kBucketsPerSlot);
    if (wanted > heads_.size() && heads_.size() < size_.area()) rehash(wanted);
  }
  link(slot, cell);
}

void CellIndex::rehash(std::uint32_t buckets) {
  const std::vector<std::uint32_t> old_heads = std::exchange(heads_, std::vector<std::uint32_t>(buckets, kNone));
  mask_ = buckets - 1;
  // A board that fits gets a bucket for each cell.
  row_step_ = size_.area() <= buckets ? static_cast<std::uint32_t>(size_.width) : kRowScatter;
  for (std::uint32_t slot : old_heads) {
    while (slot != kNone) {
      const Node node = nodes_[slot];
      link(std::exchange(slot, node.next), node.cell);
    }
  }
}

}  // namespace gridwright
