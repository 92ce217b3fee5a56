#include "engine/solver/fess/feature_space.hpp"

#include <algorithm>
#include <tuple>

namespace gridwright::fess {
namespace {

// Both orders are total, so that every library's heap gives the same search.
constexpr auto kIsTriedLater = [](const Offer& one, const Offer& other) {
  const auto order = [](const Offer& offer) {
    return std::tie(offer.weight, offer.rank, offer.node, offer.move, offer.has_more);
  };
  return order(one) > order(other);
};
constexpr auto kComesLater = [](const auto& one, const auto& other) {
  return std::tie(one.round, one.cell) > std::tie(other.round, other.cell);
};

bool is_as_good(const Features& one, const Features& other) {
  return one.packed >= other.packed && one.strays <= other.strays && one.regions <= other.regions &&
         one.doors <= other.doors && one.hotspots <= other.hotspots;
}

}  // namespace

std::uint32_t FeatureSpace::cell_for(const Features& features, std::uint32_t parent_cell) {
  Cell cell{{features.packed, features.strays, features.regions, style_.splits_by_doors ? features.doors : 0,
             style_.splits_by_hotspots ? features.hotspots / 2 : 0}};
  const std::uint64_t rank = cell.place.rank(style_);
  if (style_.inherits && parent_cell != HashIndex::kAbsent && cells_[parent_cell].place.rank(style_) <= rank)
    return parent_cell;
  const std::uint64_t hash = scrambled(rank);
  if (const std::uint32_t known = numbers_.find(hash); known != HashIndex::kAbsent) return known;
  for (Cell& other : cells_) {
    if (is_as_good(other.place, cell.place)) ++cell.betters;
    if (is_as_good(cell.place, other.place)) ++other.betters;
  }
  const auto number = static_cast<std::uint32_t>(cells_.size());
  numbers_.set(hash, number);
  cells_.push_back(cell);
  return number;
}

void FeatureSpace::queue_up(std::uint32_t cell) {
  turns_.push_back({round_ + 1 + std::uint64_t{style_.focus} * cells_[cell].betters, cell});
  std::push_heap(turns_.begin(), turns_.end(), kComesLater);
}

void FeatureSpace::add(std::uint32_t cell, const Offer& offer) {
  std::vector<Offer>& heap = cells_[cell].heap;
  if (heap.empty()) queue_up(cell);
  heap.push_back(offer);
  std::push_heap(heap.begin(), heap.end(), kIsTriedLater);
  ++waiting_;
}

Offer FeatureSpace::take() {
  std::pop_heap(turns_.begin(), turns_.end(), kComesLater);
  const Turn turn = turns_.back();
  turns_.pop_back();
  round_ = turn.round;
  std::vector<Offer>& heap = cells_[turn.cell].heap;
  std::pop_heap(heap.begin(), heap.end(), kIsTriedLater);
  const Offer offer = heap.back();
  heap.pop_back();
  --waiting_;
  if (!heap.empty()) queue_up(turn.cell);
  return offer;
}

}  // namespace gridwright::fess
