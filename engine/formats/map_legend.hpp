#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/level/resolver.hpp"

namespace gridwright {

/// Chooses what a saved level draws in its `map`: the bottom of each stack, as far as that is plain terrain or a stack
/// that the level's own legend has. The rest goes to `entities`, which keeps entity order.
class MapLegend {
 public:
  struct Cover {
    std::string character;
    std::size_t count = 0;  ///< How many of the stack's entities the character stands for.
  };

  MapLegend(const Level& level, const Resolver& resolver);

  const Cover& cover(const Stack& stack) const { return covers_.at(stack.identity()); }
  /// Whether the map would say anything at all.
  bool is_needed() const;
  Value to_value() const;

 private:
  using Names = std::vector<std::string>;

  void choose_characters(const Level& level);

  std::map<Names, std::string> characters_;
  std::unordered_map<const void*, Cover> covers_;
};

}  // namespace gridwright
