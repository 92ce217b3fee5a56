#pragma once

#include <cstdint>
#include <deque>

#include "engine/base/hash_index.hpp"
#include "engine/mechanisms/a_star_field.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright {

/// Distance fields for walkers that have the same goal and the same obstacles, while the board stays as it is.
class SharedWays {
 public:
  struct Field : DistanceField {
    AStarField a_star;
  };

  /// A field pays only if several use it, so this many search for themselves first.
  static constexpr std::size_t kAskersAlone = 2;

  void clear() {
    index_.clear();
    askers_.clear();
    in_use_ = 0;
  }

  /// `variant` tells apart the caller's own kinds of search. Null where a walker had better search for itself: it is
  /// among the first to ask, its obstacles are its own, or too many fields are in use.
  Field* field(const World& world, Entity walker, Cell goal, std::uint8_t variant);

 private:
  struct Askers {
    std::size_t count = 0;
    Field* field = nullptr;
  };

  HashIndex index_;
  std::vector<Askers> askers_;
  std::deque<Field> fields_;
  std::size_t in_use_ = 0;
};

}  // namespace gridwright
