#include "engine/solver/wins/novelty.hpp"

#include <algorithm>
#include <array>

#include "engine/solver/state_store.hpp"

namespace gridwright {

bool Novelty::is_new(std::uint64_t hash) {
  const std::uint64_t bit = (hash * 0x9E3779B97F4A7C15ULL) >> (64 - kHashBits);
  const Word mask = Word{1} << (bit % 64);
  const bool was_seen = (seen_[bit / 64] & mask) != 0;
  seen_[bit / 64] |= mask;
  return !was_seen;
}

int Novelty::add(std::span<const Word> key, std::span<const Word> parent, std::uint64_t group) {
  constexpr std::size_t kMostChanged = 8;
  constexpr std::size_t kMostPartners = 32;
  atoms_.clear();
  changed_.clear();
  for (std::size_t place = 0; place < key.size() * sizeof(Word); ++place) {
    const auto byte_of = [&](std::span<const Word> words) { return (words[place / 8] >> (place % 8 * 8)) & 0xFFU; };
    const Word byte = byte_of(key);
    const bool has_changed = parent.empty() ? byte != 0 : byte != byte_of(parent);
    // Zero stands for what is as it was at the start, which is most of a long key.
    if (byte == 0 && !has_changed) continue;
    atoms_.push_back(hash_key(std::array{group << 32U | place << 8U | byte}));
    if (has_changed) changed_.push_back(atoms_.back());
  }
  int novelty = 2;
  for (const std::uint64_t atom : changed_) {
    if (is_new(atom)) novelty = 0;
  }
  for (const std::uint64_t atom : std::span(changed_).first(std::min(changed_.size(), kMostChanged))) {
    for (const std::uint64_t other : std::span(atoms_).first(std::min(atoms_.size(), kMostPartners))) {
      if (is_new(atom + other)) novelty = std::min(novelty, 1);
    }
  }
  return novelty;
}

}  // namespace gridwright
