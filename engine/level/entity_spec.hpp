#pragma once

#include <string>
#include <string_view>

#include "engine/base/value.hpp"
#include "engine/ecs/schema.hpp"

namespace gridwright {

/// An entity as a designer writes it: an optional prefab, and components merged over it field by field.
/// It keeps whatever a file said, right or wrong; validation judges it.
struct EntitySpec {
  std::string id{};
  std::string prefab{};
  /// An object from component name to its fields, or to null for one that the prefab has and this entity lacks.
  Value components = Value::object();
  Value unread = Value::object();  ///< Keys that mean nothing here, kept so that saving loses none.
  int file_index = -1;             ///< Its place in the `entities` of the file that it came from, for messages.

  static EntitySpec of(std::string prefab_name) { return {.prefab = std::move(prefab_name)}; }

  /// Sets the id.
  EntitySpec& named(std::string new_id);
  /// Adds the component if the prefab lacks it.
  EntitySpec& add(std::string_view component);
  EntitySpec& set(std::string_view component, std::string_view field, Value value);
  EntitySpec& remove(std::string_view component);
  /// Sets every field but links and held entities.
  template <class T>
  EntitySpec& set(const T& component) {
    return set(schema_of<T>(), to_row(component));
  }
  EntitySpec& set(const Schema& schema, const Row& row);
  /// Append to this spec's own list, which replaces the prefab's.
  EntitySpec& carry(const EntitySpec& item);
  EntitySpec& affect(const EntitySpec& effect);

  /// Whether it is its prefab and nothing more, as in a legend.
  bool is_plain() const;
  bool operator==(const EntitySpec& other) const;
};

/// Keys of the wrong type go to `unread`, as unknown ones do.
EntitySpec spec_from_value(const Value& object);
/// The entity as a file's `entities` holds it, with its cell if one is given.
Value spec_to_value(const EntitySpec& spec, const Cell* at = nullptr);

}  // namespace gridwright
