#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// Tells how new a state is among those of its group. An atom is one byte of a key with its place, so this serves any
/// kind of key. Atoms and pairs are remembered by hash, and a collision only makes a state seem older.
class Novelty {
 public:
  /// 0 if the key has an atom that is new to the group, 1 if it has a new pair of atoms, and otherwise 2.
  /// `parent` is a key of the same length that the group has seen, or empty.
  int add(std::span<const Word> key, std::span<const Word> parent, std::uint64_t group);
  std::uint64_t bytes() const { return seen_.size() * sizeof(Word); }

 private:
  static constexpr unsigned kHashBits = 22;

  bool is_new(std::uint64_t hash);

  std::vector<Word> seen_ = std::vector<Word>(std::size_t{1} << (kHashBits - 6));
  std::vector<std::uint64_t> atoms_;
  std::vector<std::uint64_t> changed_;
};

}  // namespace gridwright
