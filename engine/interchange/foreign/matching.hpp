#pragma once

#include <string>
#include <vector>

#include "engine/interchange/foreign/foreign_map.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::foreign {

/// What a thing becomes, before its properties are applied.
struct Match {
  std::string kind;
  ImportReport::Basis basis = ImportReport::Basis::unknown;
  bool is_decoration = true;
  std::vector<EntitySpec> specs{};  ///< Bottom first. None for decoration.

  std::string becomes() const;
  bool is_left_out() const { return !is_decoration && specs.empty(); }
};

/// By the mapping, else by class or name. In a map that Gridwright wrote, a prefab's name always means that prefab.
Match match(const Thing& thing, const Mapping& mapping, const Resolver& resolver, bool is_own_map);

/// Refuses a mapping that names a prefab, component, field, move function or objective that there is not.
/// The level is still empty, and has the mapping's settings.
void check_mapping(const Mapping& mapping, const Level& level, const Resolver& resolver);

/// The object in an exported map's or object's own property. Null if it has none.
Value own_property(const Properties& properties);

}  // namespace gridwright::foreign
