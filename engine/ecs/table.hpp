#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// One component's rows, indexed by slot, with a bit for each that is present. Rows never move on removal, so loops
/// run in slot order and survive any change. Only World writes to one.
class Table {
 public:
  static constexpr std::uint32_t kEnd = ~0U;

  /// Null until the table has held a row.
  const Schema* schema() const { return schema_; }
  std::uint32_t count() const { return count_; }
  std::uint32_t row_words() const { return row_words_; }

  bool contains(std::uint32_t slot) const {
    return slot < capacity_ && ((present_[slot / 64] >> (slot % 64)) & 1U) != 0;
  }
  const Word* row(std::uint32_t slot) const { return rows_.data() + std::size_t{slot} * row_words_; }
  Word* row(std::uint32_t slot) { return rows_.data() + std::size_t{slot} * row_words_; }

  Word* rows() { return rows_.data(); }
  /// The same for a caller that knows the type, and so the size of a row.
  template <class T>
  const Word* row_of(std::uint32_t slot) const {
    return rows_.data() + slot * kRowWords<T>;
  }

  /// The first present slot from `slot` on, or kEnd.
  std::uint32_t next(std::uint32_t slot) const {
    for (; slot < capacity_; slot = (slot | 63U) + 1) {
      const Word ahead = present_[slot / 64] >> (slot % 64);
      if (ahead != 0) return slot + static_cast<std::uint32_t>(std::countr_zero(ahead));
    }
    return kEnd;
  }

  /// Adds a row to a slot that has none.
  void insert(const Schema& schema, std::uint32_t slot, const Word* values);
  void erase(std::uint32_t slot) {
    present_[slot / 64] &= ~(Word{1} << (slot % 64));
    --count_;
  }

 private:
  const Schema* schema_ = nullptr;
  std::uint32_t count_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint32_t row_words_ = 0;
  std::vector<Word> present_;
  std::vector<Word> rows_;
};

}  // namespace gridwright
