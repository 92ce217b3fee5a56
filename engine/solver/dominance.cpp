#include "engine/solver/dominance.hpp"

#include <algorithm>
#include <bit>

namespace gridwright {
namespace {

/// Amounts that cannot be compared make long chains, and a miss only costs a state.
constexpr int kLongestLook = 24;

}  // namespace

std::uint32_t& Dominance::head_of(const Expander& expander, std::span<const Word> key) {
  rest_.assign(key.begin(), key.end());
  expander.clear_reserves(rest_);
  return heads_[(hash_key(rest_) >> 32U) & (heads_.size() - 1)];
}

void Dominance::catch_up(const Expander& expander, const AStarStore& store) {
  if (store.size() > heads_.size()) {
    heads_.assign(2 * std::bit_ceil(std::size_t{store.size()}), StateStore::kNone);
    next_.clear();
  }
  for (auto number = static_cast<std::uint32_t>(next_.size()); number < store.size(); ++number) {
    store.read_key(number, other_);
    next_.push_back(std::exchange(head_of(expander, other_), number));
  }
}

bool Dominance::is_needless(const Expander& expander, AStarStore& store, std::span<const Word> key, int actions) {
  other_.resize(key.size());
  catch_up(expander, store);
  std::uint32_t number = head_of(expander, key);
  for (int look = 0; look < kLongestLook && number != StateStore::kNone; ++look, number = next_[number]) {
    store.read_key(number, other_);
    const bool has_more = store.actions(number) <= actions && expander.has_reserves_of(other_, key);
    const bool has_less = !has_more && store.actions(number) >= actions && expander.has_reserves_of(key, other_);
    if (!has_more && !has_less) continue;
    expander.clear_reserves(other_);
    if (!is_same_key(other_, rest_)) continue;
    if (has_more) return true;
    store.close(number);
  }
  return false;
}

}  // namespace gridwright
