#include "engine/interchange/tiled/tiled_properties.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/property_values.hpp"

namespace gridwright::foreign {
namespace {

constexpr int kDeepestClass = 32;
constexpr std::size_t kMostFlags = 32;

/// Tiled puts alpha first.
Value with_alpha_last(const Value& colour) {
  const std::string& text = colour.text();
  return text.size() == 9 && parse_colour(text) ? Value("#" + text.substr(3) + text.substr(1, 2)) : colour;
}

Value object_reference(std::int64_t id) { return reference_value(id == 0 ? "" : std::to_string(id)); }

/// A member of a class in JSON, when there is no project to give its type.
Value untyped_member(const Value& value) {
  if (value.integer()) return either_value(value, object_reference(*value.integer()));
  Value result = with_alpha_last(value);
  for (Value::Member& member : result.members()) member.value = untyped_member(member.value);
  return result;
}

}  // namespace

bool TiledProperties::add_defaults(Properties& properties, const std::string& class_name, std::string_view use) {
  const Value* type = project_.find_class(class_name, use);
  if (type == nullptr) return false;
  for (const Value& member : (*type)["members"].items())
    add_one(properties, member["name"].text(), member, member["value"], 0);
  return true;
}

void TiledProperties::add(Properties& properties, const Value& owner) {
  // Before Tiled 1.2 they were an object, and their types another.
  for (const auto& [name, value] : owner["properties"].members())
    add_one(properties, name, Value::object({{"type", owner["propertytypes"][name]}}), value, 0);
  for (const Value& property : owner["properties"].items())
    add_one(properties, property["name"].text(), property, property["value"], 0);
}

void TiledProperties::add_one(Properties& properties, const std::string& name, const Value& declared,
                              const Value& value, int depth) {
  file_->spend(name.size() / 32 + properties.values.members().size() / 32);
  properties.set(name, value_of(declared, value, properties.values[name], depth));
}

Value TiledProperties::value_of(const Value& declared, const Value& value, const Value& inherited, int depth) {
  if (depth > kDeepestClass) throw Refusal(fmt::format("its classes and lists nest more than {} deep", kDeepestClass));
  // Classes of classes multiply.
  const JsonSize size = json_size(value);
  file_->spend((depth > 0 ? 8 : 1) * (size.values + size.text_bytes / 64));
  const std::string& type = declared["type"].text();
  if (type == "class") return class_value(declared, value, inherited, depth);
  if (type == "color") return with_alpha_last(value);
  if (type == "object" && value.integer()) return object_reference(*value.integer());
  if (type == "list") {
    Value::List items;
    for (const Value& item : value.items())
      items.push_back(item["type"].is_null() && item["value"].is_null() ? item
                                                                        : value_of(item, item["value"], {}, depth + 1));
    return Value::list(std::move(items));
  }
  if ((type == "int" || type == "float" || type == "object") && !value.is_number()) {
    file_->notes.add("numbers that cannot be read are kept as they are written",
                     fmt::format("{} is {}", excerpt(declared["name"]), excerpt(value)));
  }
  const Value* custom = type_of(declared, value.is_number());
  return custom != nullptr && (*custom)["type"] != "class" ? enum_value(*custom, value) : value;
}

Value TiledProperties::class_value(const Value& declared, const Value& value, const Value& inherited, int depth) {
  static const Value::List none;
  const Value* type = type_of(declared, true);
  const Value::List& members = type == nullptr ? none : (*type)["members"].items();
  Properties result;
  if (is_class_value(inherited)) result.values = inherited;
  file_->spend(members.size() + json_size(result.values).values);
  for (const Value& member : members) {
    if (result.values.find(member["name"].text()) == nullptr)
      add_one(result, member["name"].text(), member, member["value"], depth + 1);
  }
  // XML gives each member with its type, and JSON its value alone.
  for (const Value& member : declared["properties"].items())
    add_one(result, member["name"].text(), member, member["value"], depth + 1);
  for (const Value::Member& given : value.members()) {
    const auto member =
        std::ranges::find_if(members, [&](const Value& each) { return each["name"].text() == given.key; });
    if (member == members.end()) {
      result.set(given.key, untyped_member(given.value));
    } else {
      add_one(result, given.key, *member, given.value, depth + 1);
    }
  }
  return std::move(result.values);
}

/// Flags are their names with commas between, as Tiled shows them.
Value TiledProperties::enum_value(const Value& type, const Value& value) {
  const Value::List& names = type["values"].items();
  const std::optional<std::int64_t> number = value.integer();
  if (!type["valuesAsFlags"].flag()) {
    if (!number || *number < 0 || *number >= std::ssize(names)) return value;
    const std::string& name = names[static_cast<std::size_t>(*number)].text();
    file_->spend(name.size() / 8);
    return either_value(name, value);
  }
  const std::vector<std::string_view> given = split(value.text(), ',');
  std::vector<std::string> set;
  std::int64_t bits = 0;
  for (std::size_t i = 0; i < std::min(names.size(), kMostFlags); ++i) {
    const std::int64_t bit = std::int64_t{1} << i;
    if ((number.value_or(0) & bit) == 0 && std::ranges::count(given, names[i].text()) == 0) continue;
    file_->spend(names[i].text().size() / 8);
    set.push_back(names[i].text());
    bits |= bit;
  }
  return number ? either_value(join(set, ","), value) : either_value(value, bits);
}

const Value* TiledProperties::type_of(const Value& declared, bool is_needed) {
  // A project spells the key one way, and a map the other.
  const std::string& name = declared[declared["propertyType"].is_null() ? "propertytype" : "propertyType"].text();
  const Value* type = project_.find(name);
  if (type == nullptr && is_needed && !name.empty())
    file_->notes.add("types that are in no .tiled-project are read without their defaults and names", excerpt(name));
  return type;
}

}  // namespace gridwright::foreign
