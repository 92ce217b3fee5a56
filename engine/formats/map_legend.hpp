#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/level/resolver.hpp"

namespace gridwright {

/// Chooses what a saved level draws in its `map`: the bottom of each stack, as far as that is plain terrain or a stack
/// that the level's own legend has. The rest goes to `entities`, which keeps entity order. Where that would be a huge
/// list, the map takes all that is plain. Entries of the level's legend are kept, used or not.
class MapLegend {
 public:
  struct Cover {
    std::string_view character;
    std::size_t count = 0;  ///< How many of the stack's entities the character stands for.
  };

  MapLegend(const Level& level, const Resolver& resolver);
  MapLegend(const MapLegend&) = delete;
  MapLegend& operator=(const MapLegend&) = delete;

  Cover cover(const Stack& stack) const {
    const auto& [names, character] = *covers_.at(stack.identity());
    return {character, names.size()};
  }
  /// Whether the map would say anything at all.
  bool is_needed() const;
  Value to_value() const;

 private:
  using Names = std::vector<std::string>;

  /// Returns how many entities are left to be listed.
  std::size_t cover_stacks(const Level& level, const Resolver& resolver, bool takes_all_plain);
  void choose_characters(const Level& level, const Catalog& catalog);

  std::map<Names, std::string> characters_;
  std::vector<LegendEntry> spares_;  ///< Second characters for a stack.
  std::unordered_map<const void*, std::map<Names, std::string>::const_iterator> covers_;
};

}  // namespace gridwright
