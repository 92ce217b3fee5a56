#pragma once

#include <string>

#include "engine/interchange/foreign/ids.hpp"

/// Properties that set no field are kept in data components, which are added to a level's `components` as they are met.
namespace gridwright::foreign {

/// As a level file holds it: references are ids, and points are offsets from `from`. A reference to what is not in the
/// level is text that starts with "unresolved:".
Value plain_value(const Value& value, const Ids& ids, Cell from);

/// Gives a piece on the cell `from` the component of its kind of thing.
void keep_properties(EntitySpec& spec, const Properties& properties, const std::string& kind, const Ids& ids, Cell from,
                     Value& declarations, Notes& notes);

/// No piece stands for the map, so its properties are the defaults of a component that none has.
void keep_map_properties(const Properties& properties, const Ids& ids, Value& declarations, Notes& notes);

}  // namespace gridwright::foreign
