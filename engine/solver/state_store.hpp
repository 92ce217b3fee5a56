#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// Keys are mostly one word long, for which a call to memmove would cost more than the copy.
inline void copy_key(const Word* from, std::size_t words, Word* to) {
  to[0] = from[0];
  if (words > 1) std::memcpy(to + 1, from + 1, (words - 1) * sizeof(Word));
}

inline std::uint64_t hash_key(const Word* key, std::size_t words) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
  std::uint64_t hash = 0;
  // From the end, so that padding a key with zeros changes nothing.
  for (std::size_t i = words; i-- > 0;) {
    hash = (hash ^ key[i]) * kOdd;
    hash = (hash ^ (hash >> 32U)) * kOdd;
  }
  return hash;
}

/// The states that a search has seen, numbered as they came, each with its key and its parent's number.
/// An open-addressed table finds them by hash, and keys are then compared whole.
class StateStore {
 public:
  enum class Outcome { added, known, full };

  StateStore(std::size_t words, std::uint64_t max_bytes);

  std::uint32_t size() const { return size_; }
  std::uint64_t bytes() const { return bytes_for(chunks_.size(), words_, slots_.size()); }
  const Word* key(std::uint32_t number) const {
    return chunks_[number / kChunkSize].keys.data() + number % kChunkSize * words_;
  }
  std::uint32_t parent(std::uint32_t number) const { return chunks_[number / kChunkSize].parents[number % kChunkSize]; }

  bool equal(const Word* a, const Word* b) const {
    Word difference = a[0] ^ b[0];
    for (std::size_t i = 1; i < words_; ++i) difference |= a[i] ^ b[i];
    return difference == 0;
  }
  std::uint64_t hash(const Word* key) const { return hash_key(key, words_); }
  /// Starts loading what `insert` will look at.
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash >> shift_]); }

  Outcome insert(const Word* key, std::uint64_t hash, std::uint32_t parent) {
    const auto tag = static_cast<std::uint32_t>(hash >> 8U);
    std::size_t index = hash >> shift_;
    for (; slots_[index].number != kEmpty; index = (index + 1) & (slots_.size() - 1)) {
      if (slots_[index].tag == tag && equal(this->key(slots_[index].number), key)) return Outcome::known;
    }
    if (size_ == room_) [[unlikely]]
      return grow() ? insert(key, hash, parent) : Outcome::full;
    slots_[index] = {tag, size_};
    Chunk& chunk = chunks_.back();
    copy_key(key, words_, &chunk.keys[size_ % kChunkSize * words_]);
    chunk.parents[size_++ % kChunkSize] = parent;
    return Outcome::added;
  }

  /// Pads every key with zeros. Returns false if that would take too much memory.
  bool lengthen(std::size_t words);

 private:
  static constexpr std::uint32_t kEmpty = ~0U;
  static constexpr std::size_t kChunkSize = 1024;

  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t number = kEmpty;
  };
  /// States are kept in chunks, so that growing never holds two copies of them.
  struct Chunk {
    std::vector<Word> keys;
    std::vector<std::uint32_t> parents;
  };

  static std::uint64_t bytes_for(std::size_t chunks, std::size_t words, std::size_t slots) {
    return chunks * (kChunkSize * (words * sizeof(Word) + sizeof(std::uint32_t)) + sizeof(Chunk)) +
           slots * sizeof(Slot);
  }
  bool grow();
  void rebuild_table(std::size_t slot_count);

  std::size_t words_;
  std::uint64_t max_bytes_;
  std::uint32_t size_ = 0;
  std::uint32_t room_ = 0;  ///< The size at which to grow.
  unsigned shift_ = 0;
  std::vector<Slot> slots_;
  std::vector<Chunk> chunks_;
};

}  // namespace gridwright
