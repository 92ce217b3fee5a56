#pragma once

#include <cstdint>
#include <optional>

#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/sorted_map.hpp"

namespace gridwright {

/// What a resource starts at, and must stay within.
struct ResourceDefinition {
  std::int64_t initial = 0;
  std::optional<std::int64_t> min{};  ///< Both bounds are inclusive.
  std::optional<std::int64_t> max{};

  constexpr bool allows(std::int64_t amount) const { return (!min || amount >= *min) && (!max || amount <= *max); }
};

template <class Id>
using Balances = SortedMap<Id, std::int64_t>;

/// The resources that a game has, such as energy or keys. transactions.hpp spends and refills them.
template <class Id>
class Resources {
 public:
  /// Adds or replaces one. Invalid: a blank id, or an initial amount outside the bounds.
  void define(const Id& id, const ResourceDefinition& definition) {
    require_argument(!is_blank_id(id), "a resource's id is blank");
    require_argument(definition.allows(definition.initial), "a resource starts outside its bounds");
    definitions_.set(id, definition);
  }
  void clear() { definitions_.clear(); }
  const ResourceDefinition* find(const Id& id) const { return definitions_.find(id); }

  /// All the saved balances, and the initial amount of each resource that they lack. Invalid if one is out of bounds.
  [[nodiscard]] Balances<Id> initialise(Balances<Id> saved = {}) const {
    for (const auto& [id, definition] : definitions_) {
      if (const std::int64_t* balance = saved.find(id)) {
        require_argument(definition.allows(*balance), "a saved balance is outside its bounds");
      } else {
        saved.set(id, definition.initial);
      }
    }
    return saved;
  }

 private:
  SortedMap<Id, ResourceDefinition> definitions_;
};

}  // namespace gridwright
