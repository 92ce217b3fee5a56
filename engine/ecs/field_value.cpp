#include "engine/ecs/field_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

bool in_range(const Field& field, const Value& value) {
  return value.is_number() && value.number() >= field.minimum && value.number() <= field.maximum;
}

bool is_numbers(const Field& field, const Value& value, std::size_t count) {
  return value.items().size() == count &&
         std::ranges::all_of(value.items(), [&](const Value& item) { return in_range(field, item); });
}

bool accepts(const Field& field, const Value& value) {
  switch (field.type) {
    case FieldType::integer:
      return value.integer() && in_range(field, value) &&
             (field.allowed.empty() || std::ranges::count(field.allowed, *value.integer()) > 0);
    case FieldType::real: return in_range(field, value);
    case FieldType::boolean: return value.is_bool();
    case FieldType::text: return value.is_text();
    case FieldType::choice: return value.is_text() && std::ranges::count(field.choices, value.text()) > 0;
    case FieldType::link: return value.is_null() || value.is_text();
    case FieldType::vector: return is_numbers(field, value, 2);
    case FieldType::vectors:
      return value.is_list() &&
             std::ranges::all_of(value.items(), [&](const Value& item) { return is_numbers(field, item, 2); });
    case FieldType::colour: return parse_colour(value.text()).has_value();
    case FieldType::rectangle: return is_numbers(field, value, 4);
    case FieldType::json: return true;
    case FieldType::held: return value.is_list();
  }
  return false;
}

std::string range_text(const Field& field) {
  const bool has_low = field.minimum > -kLargestAmount;
  const bool has_high = field.maximum < kLargestAmount;
  if (!has_low && !has_high) return "";
  return fmt::format(" from {} to {}", to_json(field.minimum), to_json(field.maximum));
}

}  // namespace

Value read_field(const Field& field, const Word* row) {
  switch (field.type) {
    case FieldType::integer:
      return field.size == sizeof(int) ? Value(load_field<int>(field, row)) : load_field<std::int64_t>(field, row);
    case FieldType::real: return load_field<double>(field, row);
    case FieldType::boolean: return load_field<bool>(field, row);
    case FieldType::text: return load_field<Symbol>(field, row).text();
    case FieldType::choice: return field.choices.at(load_field<unsigned>(field, row));
    case FieldType::link: return {};
    case FieldType::vector: {
      const auto vector = load_field<Vec2>(field, row);
      return Value::list({vector.x, vector.y});
    }
    case FieldType::vectors: return Value::list(load_field<SharedValue>(field, row).value().items());
    case FieldType::colour: return colour_text(load_field<Rgba>(field, row));
    case FieldType::rectangle: {
      const auto box = load_field<Rectangle>(field, row);
      return Value::list({box.x, box.y, box.width, box.height});
    }
    case FieldType::json: return load_field<SharedValue>(field, row).value();
    case FieldType::held: return Value::list();
  }
  return {};
}

std::optional<std::string> write_field(const Field& field, Word* row, const Value& value) {
  if (!accepts(field, value)) {
    const bool too_large = value.is_number() && std::abs(value.number()) > kLargestAmount && range_text(field).empty();
    return fmt::format("{} must be {}{}, not {}", field.name, describe_values(field),
                       too_large ? fmt::format(" no larger than {}", to_json(field.maximum)) : "", excerpt(value));
  }
  const auto number = [&](std::size_t index) { return value.items()[index].number(); };
  switch (field.type) {
    case FieldType::integer:
      if (field.size == sizeof(int)) {
        store_field(field, row, static_cast<int>(*value.integer()));
      } else {
        store_field(field, row, *value.integer());
      }
      break;
    case FieldType::real: store_field(field, row, value.number()); break;
    case FieldType::boolean: store_field(field, row, value.flag()); break;
    case FieldType::text: store_field(field, row, Symbol(value.text())); break;
    case FieldType::choice:
      store_field(field, row, static_cast<int>(std::ranges::find(field.choices, value.text()) - field.choices.begin()));
      break;
    case FieldType::vector: store_field(field, row, Vec2{number(0), number(1)}); break;
    case FieldType::colour: store_field(field, row, *parse_colour(value.text())); break;
    case FieldType::rectangle: store_field(field, row, Rectangle{number(0), number(1), number(2), number(3)}); break;
    case FieldType::vectors:
    case FieldType::json: store_field(field, row, SharedValue(value)); break;
    case FieldType::link:
    case FieldType::held: break;
  }
  return std::nullopt;
}

std::string describe_values(const Field& field) {
  std::vector<std::string> options;
  for (const std::int64_t number : field.allowed) options.push_back(std::to_string(number));
  for (const std::string& choice : field.choices) options.push_back(to_json(choice));
  switch (field.type) {
    case FieldType::integer: return options.empty() ? "a whole number" + range_text(field) : join(options, " or ");
    case FieldType::real: return "a number" + range_text(field);
    case FieldType::boolean: return "true or false";
    case FieldType::text: return "text";
    case FieldType::choice: return join(options, " or ");
    case FieldType::link: return "an entity's id or null";
    case FieldType::vector: return "[x, y]" + range_text(field);
    case FieldType::vectors: return "a list of [x, y]" + range_text(field);
    case FieldType::colour: return R"(a colour such as "#ff8800" or "#ff880080")";
    case FieldType::rectangle: return "[x, y, width, height]" + range_text(field);
    case FieldType::json: return "any JSON";
    case FieldType::held: return "a list of entities";
  }
  return "";
}

}  // namespace gridwright
