#pragma once

#include <map>
#include <string>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

/// The classes and enums of the `.tiled-project` that a map belongs to. A map holds neither a class's defaults nor the
/// names in an enum that is stored as a number.
class TiledProject {
 public:
  /// The project is looked for when a type is first asked for. With no path there is none.
  TiledProject(std::string map_path, File& file) : map_path_(std::move(map_path)), file_(&file) {}

  /// Null if there is no such type.
  const Value* find(const std::string& name);
  /// The same, for a class that can be given to a "map", "layer", "tile" or "object".
  const Value* find_class(const std::string& name, std::string_view use);

 private:
  void load();
  void add_types(const Value& project, const std::string& path);

  std::string map_path_;
  File* file_;
  bool is_loaded_ = false;
  std::map<std::string, Value> types_;
  std::map<std::string, Value> object_types_;  ///< What Tiled had for objects before 1.9, in the form of classes.
};

}  // namespace gridwright::foreign
