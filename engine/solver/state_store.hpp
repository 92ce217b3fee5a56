#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "engine/ecs/schema.hpp"
#include "engine/rules/action.hpp"

namespace gridwright {

/// Keys are mostly one word long, for which a call to memmove would cost more than the copy.
inline void copy_key(const Word* from, std::size_t words, Word* to) {
  to[0] = from[0];
  if (words > 1) std::memcpy(to + 1, from + 1, (words - 1) * sizeof(Word));
}

/// Of one length. Again, a call to memcmp would cost more.
inline bool is_same_key(std::span<const Word> a, std::span<const Word> b) {
  Word difference = a[0] ^ b[0];
  for (std::size_t i = 1; i < a.size() && difference == 0; ++i) difference = a[i] ^ b[i];
  return difference == 0;
}

inline std::uint64_t hash_key(std::span<const Word> key) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
  std::uint64_t hash = 0;
  // From the end, so that padding a key with zeros changes nothing.
  for (std::size_t i = key.size(); i-- > 0;) {
    hash = (hash ^ key[i]) * kOdd;
    hash = (hash ^ (hash >> 32U)) * kOdd;
  }
  return hash;
}

/// The states that a search has seen, numbered as they came, the start being 0. Each has its key, its parent's number
/// and a label of 16 bits, which the search uses as it likes. Keys take only the bytes that they use. An open-addressed
/// table finds them by hash, and they are then compared whole. Many threads may read at once.
///
/// A key that is passed in or out has at least as many words as the stored ones need.
class StateStore {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  /// How full a large table may get: four fifths to save memory, or half to save time.
  enum class Load { high, low };

  /// Holds the start, whose key is all zeros and whose label is 0.
  StateStore(std::uint32_t key_bits, Load load);

  std::uint32_t size() const { return size_; }
  std::uint64_t bytes() const { return bytes_for(layout_, chunks_.size(), slot_count_); }
  /// What `bytes` will be once there is room for `more` states with keys of this length.
  std::uint64_t bytes_with(std::size_t more, std::uint32_t key_bits) const;
  void make_room(std::size_t more, std::uint32_t key_bits);

  void read_key(std::uint32_t number, std::span<Word> key) const {
    const std::byte* stored = record(number);
    key[0] = first_word(stored);
    for (std::size_t i = 1; i < key.size(); ++i) key[i] = word(stored, i);
  }
  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }
  void prefetch(std::uint32_t number) const { __builtin_prefetch(record(number)); }
  /// Starts loading the state that `find` is most likely to compare.
  void prefetch_match(std::uint64_t hash) const {
    for (std::size_t index = home(hash); slots_[index] != 0; index = following(index)) {
      if (has_tag(slots_[index], hash)) return prefetch(number_in(slots_[index]));
    }
  }
  /// kNone if it is not there.
  std::uint32_t find(std::span<const Word> key, std::uint64_t hash) const {
    return number_in(slots_[slot_of(key, hash)]);
  }
  /// There must be room. A state that is there already keeps its parent and its label.
  std::uint32_t find_or_add(std::span<const Word> key, std::uint64_t hash, std::uint32_t parent, std::uint16_t label) {
    std::uint32_t& slot = slots_[slot_of(key, hash)];
    if (slot != 0) return number_in(slot);
    const std::uint32_t number = size_++;
    slot = tag(hash) | (number + 1);
    const std::span words = key.first(layout_.words);
    std::byte* added = record(number);
    store(added, parent);
    store(added + kLabelOffset, label);
    // The last word spills over into the next record, which has not been written yet.
    for (std::size_t i = 0; i < words.size(); ++i) store(added + kKeyOffset + i * sizeof(Word), words[i]);
    return number;
  }

  std::uint32_t parent(std::uint32_t number) const { return load<std::uint32_t>(record(number)); }
  std::uint16_t label(std::uint32_t number) const { return load<std::uint16_t>(record(number) + kLabelOffset); }
  void set_label(std::uint32_t number, std::uint16_t label) { store(record(number) + kLabelOffset, label); }
  void set_parent(std::uint32_t number, std::uint32_t parent, std::uint16_t label) {
    std::byte* stored = record(number);
    store(stored, parent);
    store(stored + kLabelOffset, label);
  }
  /// The way from the start, for a search that labels each state with the action that led to it.
  std::vector<Action> actions_to(std::uint32_t number) const;

 private:
  static constexpr std::size_t kChunkSize = 1024;
  static constexpr std::size_t kFirstSlots = 2048;
  static constexpr std::size_t kLabelOffset = 4;
  static constexpr std::size_t kKeyOffset = 6;
  /// Records are kept in chunks, so that growing never holds two copies of them.
  using Chunk = std::unique_ptr<std::byte[]>;

  struct Layout {
    explicit Layout(std::uint32_t key_bits);
    std::size_t chunk_bytes() const { return kChunkSize * record_bytes + sizeof(Word); }

    std::size_t words;
    std::size_t record_bytes;
    Word first_mask;  ///< The bits of a key's first word that are its own.
    Word last_mask;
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
  Word first_word(const std::byte* record) const { return load<Word>(record + kKeyOffset) & layout_.first_mask; }
  Word word(const std::byte* record, std::size_t index) const {
    if (index >= layout_.words) return 0;
    const auto whole = load<Word>(record + kKeyOffset + index * sizeof(Word));
    return index + 1 == layout_.words ? whole & layout_.last_mask : whole;
  }
  std::size_t home(std::uint64_t hash) const { return ((hash >> 32U) * slot_count_) >> 32U; }
  std::size_t following(std::size_t index) const { return index + 1 == slot_count_ ? 0 : index + 1; }
  std::uint32_t tag(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash) & ~number_mask_; }
  bool has_tag(std::uint32_t slot, std::uint64_t hash) const {
    return (slot ^ static_cast<std::uint32_t>(hash)) <= number_mask_;
  }
  std::uint32_t number_in(std::uint32_t slot) const { return (slot & number_mask_) - 1; }
  std::size_t slot_of(std::span<const Word> key, std::uint64_t hash) const {
    std::size_t index = home(hash);
    for (; slots_[index] != 0; index = following(index)) {
      if (!has_tag(slots_[index], hash)) continue;
      const std::byte* stored = record(number_in(slots_[index]));
      Word difference = key[0] ^ first_word(stored);
      for (std::size_t i = 1; i < key.size(); ++i) difference |= key[i] ^ word(stored, i);
      if (difference == 0) break;
    }
    return index;
  }
  std::size_t slots_for(std::size_t states) const;
  void rebuild_table(std::size_t slot_count);
  void lengthen(const Layout& longer);

  Layout layout_;
  std::size_t doubles_below_;  ///< A table with fewer slots doubles when it is half full.
  std::size_t slot_count_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t number_mask_ = 0;  ///< A slot has a state's number plus one in these bits, and some hash in the rest.
  std::vector<std::uint32_t> slots_;
  std::vector<Chunk> chunks_;
};

}  // namespace gridwright
