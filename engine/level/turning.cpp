#include "engine/level/turning.hpp"

#include "engine/ecs/field_value.hpp"

namespace gridwright {
namespace {

Value turned(const Value& vector, Orientation orientation) {
  const double x = vector.items().at(0).number();
  const double y = vector.items().at(1).number();
  return Value::list(
      {x * orientation.right.x + y * orientation.down.x, x * orientation.right.y + y * orientation.down.y});
}

}  // namespace

void each_turned_field(const Piece& piece, Orientation orientation,
                       const std::function<void(const Schema&, const Field&, const Value&)>& changed) {
  for (const Piece::Component& component : piece.components) {
    const Schema& schema = *component.schema;
    Row row = component.row;
    if (schema.reorient != nullptr) schema.reorient(row.data(), orientation);
    for (const Field& field : schema.fields) {
      Value value = read_field(field, row.data());
      if (field.turns && field.type == FieldType::vector) value = turned(value, orientation);
      if (field.turns && field.type == FieldType::vectors) {
        for (Value& item : value.items()) item = turned(item, orientation);
      }
      // A field of the designer's may have a range that the turned vector leaves.
      if (value == read_field(field, component.row.data()) || write_field(field, row.data(), value)) continue;
      changed(schema, field, value);
    }
  }
}

}  // namespace gridwright
