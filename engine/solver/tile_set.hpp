#pragma once

#include <array>
#include <bit>

#include "engine/solver/floor_plan.hpp"

namespace gridwright {

/// Some of a small floor plan's tiles, a bit for each.
template <std::size_t Words>
class TileSet {
 public:
  static constexpr TileNumber kRoom = 64 * Words;

  static TileSet of(TileNumber tile) {
    TileSet set;
    set.add(tile);
    return set;
  }

  void add(TileNumber tile) { words_[Words == 1 ? 0 : tile / 64] |= Word{1} << (tile % 64); }
  bool has(TileNumber tile) const { return ((words_[Words == 1 ? 0 : tile / 64] >> (tile % 64)) & 1U) != 0; }
  bool empty() const {
    Word any = 0;
    for (const Word word : words_) any |= word;
    return any == 0;
  }

  TileSet& operator|=(const TileSet& other) {
    for (std::size_t i = 0; i < Words; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  TileSet among(TileSet other) const {
    for (std::size_t i = 0; i < Words; ++i) other.words_[i] &= words_[i];
    return other;
  }
  TileSet without(TileSet other) const {
    for (std::size_t i = 0; i < Words; ++i) other.words_[i] = words_[i] & ~other.words_[i];
    return other;
  }

  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t i = 0; i < Words; ++i) {
      for (Word left = words_[i]; left != 0; left &= left - 1)
        visit(static_cast<TileNumber>(64 * i) + static_cast<TileNumber>(std::countr_zero(left)));
    }
  }

 private:
  std::array<Word, Words> words_{};
};

}  // namespace gridwright
