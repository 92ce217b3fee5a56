#pragma once

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

namespace gridwright {

/// A small map in one vector, so that clearing or copying into it keeps its memory.
template <class Key, class Mapped>
class SortedMap {
 public:
  using Entry = std::pair<Key, Mapped>;

  SortedMap() = default;
  SortedMap(std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) set(entry.first, entry.second);
  }

  /// Null if absent. Lasts until the next change.
  const Mapped* find(const Key& key) const {
    const std::size_t place = place_of(key);
    return has_at(place, key) ? &entries_[place].second : nullptr;
  }
  void set(const Key& key, const Mapped& mapped) {
    const std::size_t place = place_of(key);
    if (has_at(place, key)) {
      entries_[place].second = mapped;
    } else {
      entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place), {key, mapped});
    }
  }
  void clear() { entries_.clear(); }

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  friend bool operator==(const SortedMap&, const SortedMap&) = default;

 private:
  std::size_t place_of(const Key& key) const {
    const auto is_before = [&](const Entry& entry) { return entry.first < key; };
    return static_cast<std::size_t>(std::partition_point(begin(), end(), is_before) - begin());
  }
  bool has_at(std::size_t place, const Key& key) const {
    return place < entries_.size() && !(key < entries_[place].first);
  }

  std::vector<Entry> entries_;
};

}  // namespace gridwright
