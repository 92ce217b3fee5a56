#pragma once

#include <optional>
#include <string>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// The bytes of one field, as the C++ type that its FieldType names.
template <class T>
T load_field(const Field& field, const Word* row) {
  T value{};
  std::memcpy(static_cast<void*>(&value), reinterpret_cast<const char*>(row) + field.offset, sizeof(T));
  return value;
}

template <class T>
void store_field(const Field& field, Word* row, const T& value) {
  std::memcpy(reinterpret_cast<char*>(row) + field.offset, &value, sizeof(T));
}

/// A field as a file holds it. Links and held entities need more than a row to be named, and read as null and [].
Value read_field(const Field& field, const Word* row);

/// Stores a value from a file, or says what is wrong with it and stores nothing. Links and held entities are only
/// checked for their shape.
[[nodiscard]] std::optional<std::string> write_field(const Field& field, Word* row, const Value& value);

/// What the field takes, such as "a whole number from 0 to 1000".
std::string describe_values(const Field& field);

}  // namespace gridwright
