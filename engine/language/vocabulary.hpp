#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/ecs/schema.hpp"
#include "engine/rules/action.hpp"

namespace gridwright::language {

/// A prefab, as far as rules can tell.
struct KindInfo {
  Symbol name;
  int base = -1;  ///< The kind that it is built on.
  std::vector<const Schema*> components{};
  bool stands_for_component = false;  ///< It is built in, and has a component of its own name.
  std::string why_not_made{};         ///< Empty if a rule may make it.

  bool operator==(const KindInfo&) const = default;
};

/// The names that a level gives its rules.
struct Vocabulary {
  std::vector<KindInfo> kinds;
  std::vector<const Schema*> components;
  std::vector<std::shared_ptr<const Schema>> own_components;  ///< Kept alive for `components`.
  ActionTable actions;
};

}  // namespace gridwright::language
