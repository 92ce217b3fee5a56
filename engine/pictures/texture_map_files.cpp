#include <algorithm>
#include <set>

#include "engine/pictures/texture_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"
#include "engine/platform/temporaries.hpp"
#include "engine/render/map_layers.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

fs::path from_the_root(const std::string& path) {
  std::error_code error;
  return fs::absolute(path.empty() ? "." : path, error).lexically_normal();
}

/// A path from Windows may have backslashes, and names in another case than the files' own.
fs::path as_windows_finds_it(const std::string& folder, std::string path) {
  std::ranges::replace(path, '\\', '/');
  fs::path found = folder;
  for (const fs::path& name : fs::path(path)) found = file_named(found.empty() ? "." : found, name.string());
  return found.lexically_normal();
}

}  // namespace

std::string TextureMap::full_path(const TextureEntry& entry) const { return path_on_disk(entry.path); }

std::string TextureMap::path_on_disk(const std::string& path) const {
  const fs::path full = (fs::path(folder) / path).lexically_normal();
  std::error_code error;
  if (fs::exists(full, error)) return full;
  const fs::path other = as_windows_finds_it(folder, path);
  return fs::exists(other, error) ? other : full;
}

std::vector<std::string> TextureMap::files() const {
  std::set<std::string> paths;
  each_path(*this, [&](const std::string& path) { paths.insert(path_on_disk(path)); });
  return {paths.begin(), paths.end()};
}

TextureMap with_full_paths(TextureMap map) {
  each_path(map, [&](std::string& path) { path = from_the_root(map.path_on_disk(path)); });
  return map;
}

TextureMap with_paths(TextureMap map, const std::function<std::string(const std::string&)>& change) {
  each_path(map, [&](std::string& path) { path = change(path); });
  return map;
}

std::vector<std::string> image_files_of(const TextureMap& map) {
  std::vector<std::string> images;
  for (const std::string& path : map.files()) {
    const std::vector<fs::path> inside = folder_entries(path);
    if (inside.empty()) images.push_back(path);
    images.insert(images.end(), inside.begin(), inside.end());
  }
  return images;
}

TextureMap moved_to(TextureMap map, const std::string& folder) {
  map = with_full_paths(std::move(map));
  const fs::path target = from_the_root(folder);
  each_path(map, [&](std::string& path) { path = fs::path(path).lexically_proximate(target); });
  map.folder = folder;
  return map;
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
  const Result<std::string> earlier = fs::is_regular_file(path, error) ? read_file(path) : std::string();
  return write_file(path,
                    write_texture_map(moved_to(map, fs::absolute(path, error).parent_path()), earlier ? *earlier : ""));
}

}  // namespace gridwright
