#include "engine/solver/state_store.hpp"

#include <algorithm>
#include <bit>

#include "engine/platform/memory.hpp"

namespace gridwright {

StateStore::StateStore(std::size_t words, std::uint64_t max_bytes) : words_(words), max_bytes_(max_bytes) {
  rebuild_table(2 * kChunkSize);
}

bool StateStore::grow() {
  const std::size_t room = std::size_t{room_} + kChunkSize;
  const std::size_t slot_count = room * 3 > slots_.size() * 2 ? slots_.size() * 2 : slots_.size();
  if (room >= kEmpty || bytes_for(chunks_.size() + 1, words_, slot_count) > max_bytes_) return false;
  if (slot_count != slots_.size()) rebuild_table(slot_count);
  chunks_.push_back({std::vector<Word>(kChunkSize * words_), std::vector<std::uint32_t>(kChunkSize)});
  room_ = static_cast<std::uint32_t>(room);
  return true;
}

void StateStore::rebuild_table(std::size_t slot_count) {
  // From the keys, so that the old table can go before the new one comes.
  slots_ = std::vector<Slot>();
  slots_.reserve(slot_count);
  prefer_huge_pages(slots_.data(), slot_count * sizeof(Slot));
  slots_.resize(slot_count);
  shift_ = 64 - static_cast<unsigned>(std::countr_zero(slot_count));
  constexpr std::uint32_t kAhead = 16;
  for (std::uint32_t number = 0; number < size_; ++number) {
    if (size_ - number > kAhead) prefetch(hash(key(number + kAhead)));
    const std::uint64_t hashed = hash(key(number));
    std::size_t index = hashed >> shift_;
    while (slots_[index].number != kEmpty) index = (index + 1) & (slot_count - 1);
    slots_[index] = {static_cast<std::uint32_t>(hashed >> 8U), number};
  }
}

bool StateStore::lengthen(std::size_t words) {
  if (bytes_for(chunks_.size(), words, slots_.size()) > max_bytes_) return false;
  for (Chunk& chunk : chunks_) {
    std::vector<Word> longer(kChunkSize * words);
    for (std::size_t i = 0; i < kChunkSize; ++i) std::copy_n(&chunk.keys[i * words_], words_, &longer[i * words]);
    chunk.keys = std::move(longer);
  }
  words_ = words;
  return true;
}

}  // namespace gridwright
