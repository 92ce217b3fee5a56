#include "engine/solver/ending_cache.hpp"

#include <algorithm>
#include <bit>

namespace gridwright {
namespace {

constexpr std::uint64_t kFewestEndings = 1U << 10U;
/// It should stay in the processor's cache.
constexpr std::uint64_t kMostEndingWords = 1U << 16U;

}  // namespace

bool EndingCache::knows_ending(State& state) {
  const std::size_t words = parent_.size();
  const std::size_t stride = 1 + 2 * words;
  const bool is_outgrown = misses_ > 4 * mask_ && 2 * entries_.size() <= kMostEndingWords;
  if (board_.size() != words || is_outgrown) [[unlikely]] {
    const std::uint64_t most = std::bit_floor(std::max<std::uint64_t>(kMostEndingWords / stride, 1));
    mask_ = std::min(std::max(kFewestEndings, std::bit_ceil(misses_)), most) - 1;
    board_.resize(words);
    entries_.assign((mask_ + 1) * stride, 0);
  }
  copy_key(parent_.data(), words, board_.data());
  if (!layout_->pack_as_it_is(state, board_.data())) return false;
  entry_ = &entries_[((hash_key(board_) >> 32U) & mask_) * stride];
  was_known_ = entry_[0] != 0 && is_same_key(board_, {entry_ + 1, words});
  misses_ += was_known_ ? 0 : 1;
  return was_known_;
}

}  // namespace gridwright
