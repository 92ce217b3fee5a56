#include "engine/level/own_components.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"

namespace gridwright {
namespace {

struct OwnType {
  std::string_view name;
  FieldType type;
  std::size_t size;
};

constexpr std::array<OwnType, 11> kTypes{{{"int", FieldType::integer, sizeof(int)},
                                          {"float", FieldType::real, sizeof(double)},
                                          {"bool", FieldType::boolean, sizeof(bool)},
                                          {"string", FieldType::text, sizeof(Symbol)},
                                          {"enum", FieldType::choice, sizeof(int)},
                                          {"entity", FieldType::link, sizeof(Entity)},
                                          {"vector", FieldType::vector, sizeof(Vec2)},
                                          {"vectors", FieldType::vectors, sizeof(SharedValue)},
                                          {"colour", FieldType::colour, sizeof(Rgba)},
                                          {"rectangle", FieldType::rectangle, sizeof(Rectangle)},
                                          {"json", FieldType::json, sizeof(SharedValue)}}};

// This list never grows: a level's own component hides a later built-in of the same name, so old files keep working.
constexpr std::string_view kReservedNames =
    "agent appearance blocking bounce_pad collectible collidable colour cost damage dead depth exit game health held "
    "immunity inventory key lethal_damage lifetime locked moving order pathfinding phasing poison_cloud portal "
    "position pushable required rewardable shape speed status time_limit transform usage_limit";

class Declarer {
 public:
  explicit Declarer(Problems& problems) : problems_(&problems) {}

  Schema declare(const std::string& name, const Value& declaration, const std::string& path) {
    Schema schema{.name = name, .help = declaration["help"].text(), .promises = kInert};
    check_keys(declaration, {"help", "fields"}, path);
    const Value& fields = declaration["fields"];
    const std::string fields_path = pointer_to(path, "fields");
    if (!(fields.is_null() || fields.is_list()) || fields.items().size() > kMostOwnFields) {
      fail(fields_path, fmt::format("fields must be a list of at most {}", kMostOwnFields));
      return schema;
    }
    for (std::size_t i = 0; i < fields.items().size(); ++i)
      add_field(schema, fields.items()[i], pointer_to(fields_path, i));
    return schema;
  }

  void fail(const std::string& path, std::string message) {
    problems_->push_back({Severity::error, path, std::move(message)});
  }

 private:
  void check_keys(const Value& object, const std::vector<std::string>& known, const std::string& path) {
    if (!object.is_object()) fail(path, "must be an object, not " + excerpt(object));
    for (const auto& [key, value] : object.members()) {
      if (std::ranges::count(known, key) == 0) fail(pointer_to(path, key), unknown_name("key", key, known));
    }
  }

  void add_field(Schema& schema, const Value& declaration, const std::string& path) {
    check_keys(declaration, {"name", "type", "help", "default", "min", "max", "choices"}, path);
    const std::string& name = declaration["name"].text();
    if (name.empty() || schema.find(name) != nullptr) return fail(path, "each field needs a name of its own");
    const auto type = std::ranges::find(kTypes, declaration["type"].text(), &OwnType::name);
    if (type == kTypes.end()) {
      return fail(pointer_to(path, "type"), unknown_name("field type", declaration["type"].text(), own_field_types()));
    }
    Field field{name, declaration["help"].text(), type->type, schema.defaults.size() * sizeof(Word), type->size};
    if (!read_limits(field, declaration, path)) return;
    schema.defaults.resize(schema.defaults.size() + (field.size + sizeof(Word) - 1) / sizeof(Word));
    set_default(field, schema.defaults.data(), declaration["default"], pointer_to(path, "default"));
    schema.fields.push_back(std::move(field));
  }

  bool read_limits(Field& field, const Value& declaration, const std::string& path) {
    const std::size_t before = problems_->size();
    for (const auto& [key, limit] : {std::pair("min", &field.minimum), std::pair("max", &field.maximum)}) {
      const Value& given = declaration[key];
      if (field.type == FieldType::integer && given.is_number() && !given.integer()) {
        fail(pointer_to(path, key), fmt::format("{} of an int must be a whole number", key));
      } else if (given.is_number() && std::abs(given.number()) <= kLargestAmount) {
        *limit = given.number();
      } else if (!given.is_null()) {
        fail(pointer_to(path, key), fmt::format("{} must be a number no larger than {}", key, kLargestAmount));
      }
    }
    if (field.minimum > field.maximum) fail(pointer_to(path, "min"), "min is greater than max");
    if (field.type == FieldType::choice) {
      for (const Value& choice : declaration["choices"].items()) field.choices.push_back(choice.text());
      if (field.choices.empty() || std::ranges::count(field.choices, "") > 0) {
        fail(pointer_to(path, "choices"), "an enum needs choices: a list of names");
      }
    }
    return problems_->size() == before;
  }

  void set_default(const Field& field, Word* row, const Value& given, const std::string& path) {
    const double nearest_zero = std::clamp(0.0, field.minimum, field.maximum);
    if (field.type == FieldType::integer) store_field(field, row, static_cast<int>(nearest_zero));
    if (field.type == FieldType::real) store_field(field, row, nearest_zero);
    if (field.type == FieldType::vector) store_field(field, row, Vec2{nearest_zero, nearest_zero});
    if (field.type == FieldType::link) store_field(field, row, Entity{});
    if (field.type == FieldType::colour) store_field(field, row, Rgba{});
    if (field.type == FieldType::rectangle) {
      store_field(field, row, Rectangle{nearest_zero, nearest_zero, nearest_zero, nearest_zero});
    }
    if (given.is_null()) return;
    if (field.type == FieldType::link) return fail(path, "an entity reference cannot have a default");
    if (auto complaint = write_field(field, row, given)) fail(path, std::move(*complaint));
  }

  Problems* problems_;
};

}  // namespace

const std::vector<std::string>& own_field_types() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    all.reserve(kTypes.size());
    for (const OwnType& type : kTypes) all.emplace_back(type.name);
    return all;
  }();
  return names;
}

std::vector<std::shared_ptr<const Schema>> declare_own_components(const Value& declarations, Problems& problems) {
  Declarer declarer(problems);
  std::vector<std::shared_ptr<const Schema>> schemas;
  for (const auto& [name, declaration] : declarations.members()) {
    const std::string path = pointer_to("/components", name);
    if (schemas.size() == kMostOwnComponents) {
      declarer.fail(path, fmt::format("a level can define at most {} components", kMostOwnComponents));
      break;
    }
    if (name.empty() || std::ranges::count(split(kReservedNames, ' '), name) > 0) {
      declarer.fail(path, fmt::format("\"{}\" cannot name a new component: the name is taken", name));
      continue;
    }
    Schema schema = declarer.declare(name, declaration, path);
    schema.id = static_cast<ComponentId>(component_type_count() + schemas.size());
    schemas.push_back(std::make_shared<const Schema>(std::move(schema)));
  }
  return schemas;
}

}  // namespace gridwright
