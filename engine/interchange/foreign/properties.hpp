#pragma once

#include <string>

#include "engine/interchange/foreign/ids.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::foreign {

/// "PlayerStart" and "player start" are both "player_start".
std::string snake_case(std::string_view name);

/// A field that a property names as "component.field". Both are null if there is none.
struct FieldName {
  const Schema* schema = nullptr;
  const Field* field = nullptr;
};
FieldName find_field(const Resolver& resolver, std::string_view dotted);

/// Why `find_field` finds nothing, with the nearest name.
std::string unknown_field(const Resolver& resolver, std::string_view dotted);

/// Whether a property holds a field of this type as JSON text.
bool is_written_as_json(const Field& field);

struct PropertyContext {
  const Resolver& resolver;
  const Mapping& mapping;
  const Ids& ids;
  Notes& notes;
  Cell cell;  ///< The piece's.
  bool is_decoration = false;
  bool is_own_map = false;
};

/// Sets the fields and components that a thing's properties name and fit, and returns the other properties.
Properties apply_properties(EntitySpec& spec, const Thing& thing, const PropertyContext& context);

}  // namespace gridwright::foreign
