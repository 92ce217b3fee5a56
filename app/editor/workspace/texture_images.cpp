#include "app/editor/workspace/texture_images.hpp"

#include <algorithm>
#include <filesystem>

#include "app/common/data_folder.hpp"
#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem(); }

/// By its bytes, since a designer may have copied a bundled map's whole folder. One that is gone counts too.
bool has_bundled_image(const TextureMap& map, const TextureEntry& entry) {
  if (entry.is_folder) return false;
  const Result<std::string> image = read_file(map.full_path(entry));
  return !image || std::ranges::any_of(std::array<std::string, 2>{kDefaultTextureMap, "paper"}, [&](const auto& name) {
    const Result<std::string> bundled =
        read_file(std::filesystem::path(texture_map_path(name)) / std::filesystem::path(entry.path).filename());
    return bundled && *bundled == *image;
  });
}

/// The appearance that a file's name stands for, if any.
std::optional<std::string> appearance_named(const std::string& name, const TextureMap& map, const Resolver& resolver) {
  if (std::ranges::count(map.entries, name, &TextureEntry::appearance) > 0) return name;
  const Piece* prefab = resolver.prefab(name);
  const std::optional<Appearance> look = prefab != nullptr ? prefab->get<Appearance>() : std::nullopt;
  // One of the level's own prefabs may borrow another piece's look, which must not change with it.
  const bool is_built_in = std::ranges::count(resolver.catalog().prefabs, name, &Prefab::name) > 0;
  return look && is_built_in ? std::optional(look->name.text()) : std::nullopt;
}

void show_image(TextureEntry& entry, const std::string& path) { entry = {entry.appearance, entry.with, path}; }

/// Returns whether any entry has this name, which is its image's or made from its appearance and components.
bool replace_variant(TextureMap& map, const std::string& name, const std::string& path) {
  bool found = false;
  for (TextureEntry& entry : map.entries) {
    const bool is_its_image = name.starts_with(entry.appearance + "_") && stem_of(entry.path) == name;
    if (!is_its_image && name != entry.appearance + "_" + join(entry.with, "_")) continue;
    show_image(entry, path);
    found = true;
  }
  return found;
}

}  // namespace

void add_image(TextureMap& map, const std::string& path, const Resolver& resolver) {
  const std::string name = stem_of(path);
  std::optional<std::string> known = appearance_named(name, map, resolver);
  if (!known) known = appearance_named(lower_case(name), map, resolver);
  if (!known && replace_variant(map, lower_case(name), path)) return;
  const std::string appearance = known.value_or(name);

  const auto is_plain = [&](const TextureEntry& entry) { return entry.appearance == appearance && entry.with.empty(); };
  const auto old = std::ranges::find_if(map.entries, is_plain);
  for (TextureEntry& entry : map.entries) {
    if (entry.appearance != appearance || entry.with.empty()) continue;
    const bool followed_plain = old != map.entries.end() && entry.path == old->path && entry.region == old->region;
    if (followed_plain || has_bundled_image(map, entry)) show_image(entry, path);
  }
  std::erase_if(map.entries, is_plain);
  map.entries.insert(map.entries.begin(), {appearance, {}, path});
}

}  // namespace gridwright::editor
