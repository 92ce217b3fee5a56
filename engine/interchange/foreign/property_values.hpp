#pragma once

#include <optional>
#include <string>

#include "engine/base/cell.hpp"
#include "engine/base/value.hpp"

/// Values that mean something only once the level is known. Each may stand at any depth of a property's value.
namespace gridwright::foreign {

/// To the Thing with this key. With an empty key it is unset.
Value reference_value(const std::string& key);
/// Null if the value is not a reference.
const std::string* referenced_key(const Value& value);

/// A cell of the map, which a piece holds as an offset from its own.
Value point_value(Cell cell);
std::optional<Cell> pointed_cell(const Value& value);
bool has_points(const Value& value);

/// A value with a second reading, for a field that the first does not fit: an enum's name, and then its number.
Value either_value(Value first, Value second);
/// The value itself, if it has only one.
const Value& first_reading(const Value& value);
/// Null if it has only one.
const Value* second_reading(const Value& value);

/// An object that is none of the above.
bool is_class_value(const Value& value);

}  // namespace gridwright::foreign
