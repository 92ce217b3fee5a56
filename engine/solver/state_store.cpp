#include "engine/solver/state_store.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "engine/platform/memory.hpp"

namespace gridwright {

static_assert(std::endian::native == std::endian::little, "a key's last word is stored without its high bytes");

StateStore::Layout::Layout(std::uint32_t key_bits) {
  constexpr std::size_t kGrain = 16;
  const std::size_t bits = std::max<std::size_t>(1, (key_bits + kGrain - 1) / kGrain) * kGrain;
  words = (bits + 63) / 64;
  record_bytes = kKeyOffset + bits / 8;
  last_mask = ~Word{0} >> (words * 64 - bits);
  first_mask = words == 1 ? last_mask : ~Word{0};
}

StateStore::StateStore(std::uint32_t key_bits, Load load)
    : layout_(key_bits), doubles_below_(load == Load::high ? 1U << 17U : 1U << 30U) {
  rebuild_table(kFirstSlots);
  make_room(1, key_bits);
  const std::vector<Word> start(layout_.words);
  find_or_add(start, hash_key(start), 0, 0);
}

std::vector<Action> StateStore::actions_to(std::uint32_t number) const {
  std::vector<Action> actions;
  for (; number != 0; number = parent(number)) actions.push_back(static_cast<Action>(label(number)));
  std::ranges::reverse(actions);
  return actions;
}

std::size_t StateStore::slots_for(std::size_t states) const {
  std::size_t slots = slot_count_;
  while (slots < doubles_below_ && states > slots / 2) slots *= 2;
  // From there on in steps that keep it over half full.
  while (states > slots / 5 * 4) slots = slots / 2 * 3;
  return slots;
}

std::uint64_t StateStore::bytes_with(std::size_t more, std::uint32_t key_bits) const {
  const std::size_t slots = slots_for(size_ + more);
  if (slots >= kNone) return std::numeric_limits<std::uint64_t>::max() / 2;
  return bytes_for(Layout(key_bits), std::max(chunks_.size(), (size_ + more + kChunkSize - 1) / kChunkSize), slots);
}

void StateStore::make_room(std::size_t more, std::uint32_t key_bits) {
  if (const Layout wanted(key_bits); wanted.record_bytes > layout_.record_bytes) lengthen(wanted);
  if (const std::size_t slots = slots_for(size_ + more); slots != slot_count_) rebuild_table(slots);
  while (chunks_.size() * kChunkSize < size_ + more)
    chunks_.push_back(std::make_unique<std::byte[]>(layout_.chunk_bytes()));
}

void StateStore::rebuild_table(std::size_t slot_count) {
  // From the keys, so that the old table can go before the new one comes.
  slots_ = std::vector<std::uint32_t>();
  slots_.reserve(slot_count);
  prefer_huge_pages(slots_.data(), slot_count * sizeof(std::uint32_t));
  slots_.resize(slot_count);
  slot_count_ = slot_count;
  number_mask_ = static_cast<std::uint32_t>(std::bit_ceil(slot_count + 1) - 1);
  constexpr std::uint32_t kAhead = 32;
  std::array<std::uint64_t, kAhead> hashes{};
  std::vector<Word> key(layout_.words);
  for (std::uint32_t number = 0; number < size_ + kAhead; ++number) {
    std::uint64_t& hash = hashes[number % kAhead];
    if (number >= kAhead) {
      std::size_t index = home(hash);
      while (slots_[index] != 0) index = following(index);
      slots_[index] = tag(hash) | (number - kAhead + 1);
    }
    if (number >= size_) continue;
    read_key(number, key);
    hash = hash_key(key);
    prefetch_slot(hash);
  }
}

void StateStore::lengthen(const Layout& longer) {
  for (Chunk& chunk : chunks_) {
    Chunk wider = std::make_unique<std::byte[]>(longer.chunk_bytes());
    for (std::size_t i = 0; i < kChunkSize; ++i) {
      std::memcpy(&wider[i * longer.record_bytes], &chunk[i * layout_.record_bytes], layout_.record_bytes);
    }
    chunk = std::move(wider);
  }
  layout_ = longer;
}

}  // namespace gridwright
