#include "engine/solver/wins/path_guide.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace gridwright {

void PathGuide::follow(Expander& expander, const AStarStore& store, std::uint32_t states) {
  path_.clear();
  std::vector<Word> key(expander.key_words());
  for (std::uint32_t number = 0; number < states; ++number) {
    store.read_key(number, key);
    const std::span<const Word> bits = bits_of(expander, key, static_cast<int>(number));
    words_ = bits.size();
    path_.insert(path_.end(), bits.begin(), bits.end());
  }
}

PathGuide::Nearness PathGuide::nearness(Expander& expander, std::span<const Word> key, int actions, int around) {
  constexpr int kActionsForABit = 20;
  constexpr int kBehind = 24;
  constexpr int kAhead = 56;
  const std::span<const Word> bits = bits_of(expander, key, actions);
  const int end = std::min(around + kAhead, static_cast<int>(path_.size() / words_));
  Nearness nearest{std::numeric_limits<int>::max(), around};
  for (int place = std::max(0, around - kBehind); place < end; ++place) {
    const Word* there = &path_[static_cast<std::size_t>(place) * words_];
    int unlike = 0;
    for (std::size_t i = 0; i < words_; ++i) unlike += std::popcount(bits[i] ^ there[i]);
    if (const int cost = unlike * kActionsForABit - place; cost < nearest.cost) nearest = {cost, place};
  }
  return nearest;
}

std::span<const Word> PathGuide::bits_of(Expander& expander, std::span<const Word> key, int actions) {
  // More are folded onto these, which keeps a large level cheap.
  constexpr std::size_t kMostWords = 8;
  const FloorPlan* plan = expander.plan();
  if (plan == nullptr || plan->deliveries() == 0) {
    bits_.assign(std::min(key.size(), kMostWords), 0);
    for (std::size_t i = 0; i < key.size(); ++i) bits_[i % kMostWords] ^= key[i];
    return bits_;
  }
  boxes_.resize(plan->deliveries());
  plan->find_deliveries(expander.visit(key, actions).world(), boxes_);
  bits_.assign(std::min<std::size_t>(plan->count() / 64 + 1, kMostWords), 0);
  for (const TileNumber tile : boxes_) bits_[tile / 64 % kMostWords] ^= Word{1} << (tile % 64);
  return bits_;
}

}  // namespace gridwright
