#pragma once

#include <string>

#include "engine/formats/foreign/foreign_map.hpp"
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

/// Sets the fields and components that properties name, and returns the other properties. References are ids by now.
Properties apply_properties(EntitySpec& spec, const Properties& properties, const std::string& layer,
                            bool is_decoration, const Resolver& resolver, const Mapping& mapping, File& file);

/// Keeps properties in a data component of the level's own, one for each kind of thing, which it declares as it goes.
void keep_properties(EntitySpec& spec, const Properties& properties, const std::string& kind, Value& declarations);

}  // namespace gridwright::foreign
