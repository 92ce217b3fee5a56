#pragma once

#include <string>

#include "engine/interchange/tiled/tiled_project.hpp"

namespace gridwright::foreign {

/// Reads Tiled's custom properties as Tiled shows them, by the types of the map's project.
class TiledProperties {
 public:
  TiledProperties(std::string map_path, File& file) : project_(std::move(map_path), file), file_(&file) {}

  /// Adds the members of a class, if the project has it for this use. Says whether it has.
  bool add_defaults(Properties& properties, const std::string& class_name, std::string_view use);
  /// Adds those of a map, layer, tile or object, over what is inherited.
  void add(Properties& properties, const Value& owner);

 private:
  void add_one(Properties& properties, const std::string& name, const Value& declared, const Value& value, int depth);
  Value value_of(const Value& declared, const Value& value, const Value& inherited, int depth);
  Value class_value(const Value& declared, const Value& value, const Value& inherited, int depth);
  Value enum_value(const Value& type, const Value& value);
  const Value* type_of(const Value& declared, bool is_needed);

  TiledProject project_;
  File* file_;
};

}  // namespace gridwright::foreign
