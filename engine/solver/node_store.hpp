#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "engine/solver/state_store.hpp"

namespace gridwright {

/// The states of a best-first search, numbered as they came: each with its key, its parent and the fewest actions known
/// to reach it. Keys take only the bytes that they use, and are compared whole. Many threads may read at once.
class NodeStore {
 public:
  static constexpr std::uint32_t kNone = ~0U;
  static constexpr int kMostActions = 0x7FFF;

  explicit NodeStore(std::uint32_t key_bits) : layout_(key_bits) { rebuild_table(kFirstSlots); }

  std::uint32_t size() const { return size_; }
  std::uint64_t bytes() const { return bytes_for(layout_, chunks_.size(), slots_.size()); }
  /// What `bytes` will be once there is room for `more` states with keys of this length.
  std::uint64_t bytes_with(std::size_t more, std::uint32_t key_bits) const;
  void make_room(std::size_t more, std::uint32_t key_bits);

  // Keys that are passed in or out have `words` words: at least as many as the stored ones need.
  void read_key(std::uint32_t number, Word* key, std::size_t words) const {
    for (std::size_t i = 0; i < words; ++i) key[i] = i < layout_.words ? word(record(number), i) : 0;
  }
  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }
  void prefetch(std::uint32_t number) const { __builtin_prefetch(record(number)); }
  /// Starts loading the state that `find` is most likely to compare.
  void prefetch_match(std::uint64_t hash) const {
    for (std::size_t index = home(hash); slots_[index] != 0; index = following(index)) {
      if ((slots_[index] & ~number_mask_) == tag(hash)) return prefetch((slots_[index] & number_mask_) - 1);
    }
  }
  std::uint32_t find(const Word* key, std::size_t words, std::uint64_t hash) const {
    return (slots_[slot_of(key, words, hash)] & number_mask_) - 1;
  }
  /// There must be room. A new state is as far away as can be.
  std::uint32_t find_or_add(const Word* key, std::size_t words, std::uint64_t hash) {
    std::uint32_t& slot = slots_[slot_of(key, words, hash)];
    if (slot != 0) return (slot & number_mask_) - 1;
    slot = tag(hash) | (size_ + 1);
    write_key(record(size_), key);
    set_way(size_, kNone, kMostActions);
    return size_++;
  }

  std::uint32_t parent(std::uint32_t number) const { return load<std::uint32_t>(record(number)); }
  int actions(std::uint32_t number) const { return marks(number) & kMostActions; }
  /// Opens the state again too.
  void set_way(std::uint32_t number, std::uint32_t parent, int actions) {
    store(record(number), parent);
    store(record(number) + kMarksOffset, static_cast<std::uint16_t>(actions));
  }
  bool is_closed(std::uint32_t number) const { return marks(number) > kMostActions; }
  void close(std::uint32_t number) {
    store(record(number) + kMarksOffset, static_cast<std::uint16_t>(marks(number) | (kMostActions + 1)));
  }

 private:
  static constexpr std::size_t kChunkSize = 1024;
  static constexpr std::size_t kFirstSlots = 2048;
  static constexpr std::size_t kMarksOffset = 4;
  static constexpr std::size_t kKeyOffset = 6;
  using Chunk = std::unique_ptr<std::byte[]>;

  struct Layout {
    explicit Layout(std::uint32_t key_bits);
    std::size_t chunk_bytes() const { return kChunkSize * record_bytes + sizeof(Word); }

    std::size_t words;
    std::size_t record_bytes;
    Word last_mask;  ///< The bits of a key's last word that are its own.
  };

  template <class T>
  static T load(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }
  template <class T>
  static void store(std::byte* bytes, T value) {
    std::memcpy(bytes, &value, sizeof value);
  }
  static std::uint64_t bytes_for(const Layout& layout, std::size_t chunks, std::size_t slots) {
    return chunks * (layout.chunk_bytes() + 4 * sizeof(Chunk)) + slots * sizeof(std::uint32_t);
  }

  std::byte* record(std::uint32_t number) const {
    return chunks_[number / kChunkSize].get() + number % kChunkSize * layout_.record_bytes;
  }
  int marks(std::uint32_t number) const { return load<std::uint16_t>(record(number) + kMarksOffset); }
  Word word(const std::byte* record, std::size_t index) const {
    const auto whole = load<Word>(record + kKeyOffset + index * sizeof(Word));
    return index + 1 == layout_.words ? whole & layout_.last_mask : whole;
  }
  /// It spills over into the next record, so records are written in order.
  void write_key(std::byte* record, const Word* key) const {
    for (std::size_t i = 0; i < layout_.words; ++i) store(record + kKeyOffset + i * sizeof(Word), key[i]);
  }
  std::size_t home(std::uint64_t hash) const { return ((hash >> 32U) * slots_.size()) >> 32U; }
  std::size_t following(std::size_t index) const { return index + 1 == slots_.size() ? 0 : index + 1; }
  std::uint32_t tag(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash) & ~number_mask_; }
  std::size_t slot_of(const Word* key, std::size_t words, std::uint64_t hash) const {
    std::size_t index = home(hash);
    for (; slots_[index] != 0; index = following(index)) {
      if ((slots_[index] & ~number_mask_) != tag(hash)) continue;
      const std::byte* stored = record((slots_[index] & number_mask_) - 1);
      Word difference = 0;
      for (std::size_t i = 0; i < words; ++i) difference |= key[i] ^ (i < layout_.words ? word(stored, i) : 0);
      if (difference == 0) break;
    }
    return index;
  }
  std::size_t slots_for(std::size_t states) const;
  void rebuild_table(std::size_t slot_count);
  void lengthen(const Layout& longer);

  Layout layout_;
  std::uint32_t size_ = 0;
  std::uint32_t number_mask_ = 0;  ///< A slot has a state's number plus one in these bits, and some hash in the rest.
  std::vector<std::uint32_t> slots_;
  std::vector<Chunk> chunks_;
};

}  // namespace gridwright
