#include "engine/interchange/foreign/property_values.hpp"

#include <algorithm>

#include "engine/ecs/schema.hpp"

namespace gridwright::foreign {
namespace {

// Each is an object with one of these keys, which no tool lets a designer type.
constexpr std::string_view kReferenceTag = "\1reference";
constexpr std::string_view kPointTag = "\1point";
constexpr std::string_view kFirstTag = "\1first";
constexpr std::string_view kSecondTag = "\1second";

}  // namespace

Value reference_value(const std::string& key) { return Value::object({{std::string(kReferenceTag), key}}); }

const std::string* referenced_key(const Value& value) {
  const Value* key = value.find(kReferenceTag);
  return key == nullptr ? nullptr : &key->text();
}

Value point_value(Cell cell) {
  return Value::object({{std::string(kPointTag), Value::object({{"x", cell.x}, {"y", cell.y}})}});
}

std::optional<Cell> pointed_cell(const Value& value) {
  const Value* point = value.find(kPointTag);
  if (point == nullptr) return std::nullopt;
  const auto along = [&](std::string_view axis) {
    return static_cast<int>(std::clamp((*point)[axis].integer().value_or(0), -kLargestAmount / 2, kLargestAmount / 2));
  };
  return Cell{along("x"), along("y")};
}

bool has_points(const Value& value) {
  return pointed_cell(value) || std::ranges::any_of(value.items(), has_points) ||
         std::ranges::any_of(value.members(), has_points, &Value::Member::value);
}

Value either_value(Value first, Value second) {
  return Value::object({{std::string(kFirstTag), std::move(first)}, {std::string(kSecondTag), std::move(second)}});
}

const Value& first_reading(const Value& value) {
  const Value* first = value.find(kFirstTag);
  return first == nullptr ? value : *first;
}

const Value* second_reading(const Value& value) { return value.find(kSecondTag); }

bool is_class_value(const Value& value) {
  return value.is_object() && (value.members().empty() || !value.members().front().key.starts_with('\1'));
}

}  // namespace gridwright::foreign
