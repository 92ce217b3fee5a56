#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/memory.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

Value list_of(const std::vector<std::string>& names) { return Value::list({names.begin(), names.end()}); }

std::string texture_entry_key(std::string_view /*section*/, std::size_t /*index*/, const Value& entry) {
  return entry["appearance"].is_text() ? entry["appearance"].text() + to_json(entry["with"]) : to_json(entry);
}

}  // namespace

std::string TextureMap::full_path(const TextureEntry& entry) const {
  return (fs::path(folder) / entry.path).lexically_normal();
}

Result<TextureMap> load_texture_map(const std::string& path) {
  std::error_code error;
  const fs::path file = fs::is_directory(path, error) ? file_named(path, kTextureMapName) : path;
  const Result<std::string> bytes = read_file(file);
  if (!bytes) return bytes.error();
  Result<TextureMap> map = read_within_memory([&] { return parse_texture_map(*bytes); });
  if (!map) return map.error().in_file(file);
  map->folder = fs::absolute(file, error).parent_path();
  return map;
}

Result<Done> save_texture_map(const TextureMap& map, const std::string& path) {
  std::error_code error;
  const fs::path folder = fs::absolute(path, error).parent_path();
  Value::List entries;
  for (const TextureEntry& entry : map.entries) {
    Value object = Value::object({{"appearance", entry.appearance}});
    if (!entry.with.empty()) object.set("with", list_of(entry.with));
    object.set(entry.is_folder ? "folder" : "image",
               fs::path(map.full_path(entry)).lexically_proximate(folder).string());
    if (const auto& region = entry.region) {
      object.set("region", Value::list({region->corner.x, region->corner.y, region->size.width, region->size.height}));
    }
    entries.push_back(std::move(object));
  }
  Value document = Value::object(
      {{"format", kTextureMapFormat}, {"version", 1}, {"name", map.name}, {"entries", Value::list(entries)}});
  if (map.group_rules) document.set("group_rules", list_of(*map.group_rules));
  Value::Members colours;
  for (const auto& [group, colour] : map.group_colours) colours.push_back({group, colour_text(colour)});
  if (!colours.empty()) document.set("group_colours", Value::object(colours));
  if (const Result<Value> old = fs::is_regular_file(path, error) ? read_json_file(path) : Value();
      old && (*old)["format"] == kTextureMapFormat) {
    if (const Value* schema = old->find("$schema"))
      document.members().insert(document.members().begin(), {"$schema", *schema});
  }
  std::string json = to_json_file(document, {"entries", "group_colours"});
  return write_file(path, with_comments(commented_text(path), std::move(json), texture_entry_key));
}

}  // namespace gridwright
