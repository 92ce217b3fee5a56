#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

/// A multimap from keys to numbers, for work that is done afresh in every turn: it keeps its memory, and clearing it
/// costs only what it holds.
class HashIndex {
 public:
  static std::uint64_t key_of(Cell cell) { return std::bit_cast<std::uint64_t>(cell); }

  void add(std::uint64_t key, std::uint32_t value) {
    if (entries_.size() == heads_.size()) grow();
    entries_.push_back({key, value, kNone});
    link(entries_.size() - 1);
  }

  /// Calls `visit(std::uint32_t)` for each number under a key, the newest first. It must not add any.
  template <class Visit>
  void each(std::uint64_t key, Visit visit) const {
    find(key, [&](std::uint32_t value) {
      visit(value);
      return false;
    });
  }

  /// The newest number under a key that `accepts`.
  template <class Accepts>
  std::optional<std::uint32_t> find(std::uint64_t key, Accepts accepts) const {
    for (std::uint32_t i = entries_.empty() ? kNone : heads_[bucket(key)]; i != kNone; i = entries_[i].next) {
      if (entries_[i].key == key && accepts(entries_[i].value)) return entries_[i].value;
    }
    return std::nullopt;
  }
  std::optional<std::uint32_t> find(std::uint64_t key) const {
    return find(key, [](std::uint32_t /*value*/) { return true; });
  }

  void clear() {
    for (const Entry& entry : entries_) heads_[bucket(entry.key)] = kNone;
    entries_.clear();
  }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Entry {
    std::uint64_t key;
    std::uint32_t value;
    std::uint32_t next;
  };

  std::size_t bucket(std::uint64_t key) const { return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15U >> shift_); }
  void link(std::size_t index) {
    std::uint32_t& head = heads_[bucket(entries_[index].key)];
    entries_[index].next = head;
    head = static_cast<std::uint32_t>(index);
  }
  [[gnu::noinline]] void grow() {
    heads_.assign(heads_.empty() ? 64 : heads_.size() * 2, kNone);
    shift_ = 64 - std::countr_zero(heads_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) link(i);
  }

  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
  int shift_ = 63;
};

}  // namespace gridwright
