#include "app/editor/workspace/texture_images.hpp"

#include <algorithm>
#include <map>

#include "app/common/data_folder.hpp"
#include "app/common/image_copies.hpp"
#include "app/editor/model/looks.hpp"
#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

std::string stem_of(const std::string& path) { return fs::path(path).stem(); }

/// By its bytes, since a designer may have copied a bundled map's whole folder. One that is gone counts too.
bool has_bundled_image(const TextureMap& map, const TextureEntry& entry) {
  if (entry.is_folder || !entry.sheet.empty() || entry.pixels) return false;
  const Result<std::string> image = read_file(map.full_path(entry));
  return !image || std::ranges::any_of(std::array<std::string, 2>{kDefaultTextureMap, "paper"}, [&](const auto& name) {
    const Result<std::string> bundled = read_file(fs::path(texture_map_path(name)) / fs::path(entry.path).filename());
    return bundled && *bundled == *image;
  });
}

/// With full paths.
std::vector<TextureEntry> entries_of(const TextureMap& map, const std::string& appearance) {
  std::vector<TextureEntry> found;
  for (const TextureEntry& entry : map.entries) {
    if (entry.appearance != appearance) continue;
    found.push_back(entry);
    if (entry.sheet.empty() && !entry.pixels) found.back().path = map.full_path(entry);
  }
  return found;
}

/// The appearance that a file's name stands for, if any.
std::optional<std::string> appearance_named(const std::string& name, const TextureMap& map, const Resolver& resolver) {
  for (const TextureMap* each : {&map, &bundled_map(map.base)}) {
    if (std::ranges::count(each->entries, name, &TextureEntry::appearance) > 0) return name;
  }
  const Piece* prefab = resolver.prefab(name);
  const std::optional<Appearance> look = prefab != nullptr ? prefab->get<Appearance>() : std::nullopt;
  // One of the level's own prefabs may borrow another piece's look, which must not change with it.
  const bool is_built_in = std::ranges::count(resolver.catalog().prefabs, name, &Prefab::name) > 0;
  return look && is_built_in ? std::optional(look->name.text()) : std::nullopt;
}

void show_image(TextureEntry& entry, const std::string& path) {
  entry = {.appearance = entry.appearance, .with = entry.with, .path = path, .facing = entry.facing};
}

/// By its image's name, or by one made from its appearance and components.
bool is_variant_named(const TextureEntry& entry, const std::string& name) {
  return (name.starts_with(entry.appearance + "_") && stem_of(entry.path) == name) ||
         name == entry.appearance + "_" + join(entry.with, "_");
}

/// Returns whether the map or its base has a variant of this name.
bool replace_variant(TextureMap& map, const std::string& name, const std::string& path) {
  bool found = false;
  for (TextureEntry& entry : map.entries) {
    if (!is_variant_named(entry, name)) continue;
    show_image(entry, path);
    found = true;
  }
  if (found) return true;
  const TextureMap& base = bundled_map(map.base);
  const auto named =
      std::ranges::find_if(base.entries, [&](const TextureEntry& entry) { return is_variant_named(entry, name); });
  if (named == base.entries.end()) return false;
  // An entry for the usual case hides all the base's, so the other cases must come along.
  const bool hides_base = named->with.empty() && Look{named->appearance}.in(map) == nullptr;
  for (const TextureEntry& entry : entries_of(base, named->appearance)) {
    if (hides_base && !entry.with.empty() && Look::of(entry).in(map) == nullptr) map.entries.push_back(entry);
  }
  Look::of(*named).remove_from(map);
  map.entries.push_back({named->appearance, named->with, path});
  return true;
}

}  // namespace

const TextureMap& bundled_map(const std::string& name) {
  static std::map<std::string, TextureMap> maps;
  const auto [known, is_new] = maps.try_emplace(name);
  if (is_new && !name.empty() && texture_map_path(name) != name) {
    if (Result<TextureMap> map = load_texture_map(texture_map_path(name))) known->second = *std::move(map);
  }
  return known->second;
}

Result<Done> check_readable(const TextureMap& map) {
  const Result<TextureMap> read = texture_map_from_value(texture_map_to_value(map));
  if (!read) return read.error();
  return Done{};
}

Result<TextureMap> apart_from_installation(TextureMap map, const std::string& folder) {
  const std::string installed = textures_folder();
  if (lies_within(folder, installed)) return map;
  for (const std::string name : {kDefaultTextureMap, "paper"}) {
    const TextureMap& bundled = bundled_map(name);
    for (const TextureEntry& entry : bundled.entries) {
      const bool can_go = map.base.empty() || map.base == name;
      if (!can_go || entries_of(map, entry.appearance) != entries_of(bundled, entry.appearance)) continue;
      std::erase_if(map.entries, [&](const TextureEntry& own) { return own.appearance == entry.appearance; });
      map.base = name;
    }
  }
  const Result<Done> copied =
      copy_images_in(map, folder, [&](const std::string& path) { return lies_within(path, installed); });
  if (!copied) return copied.error();
  return map;
}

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
    const bool followed_plain = old != map.entries.end() && entry.sheet.empty() && entry.path == old->path &&
                                entry.region == old->region && entry.pixels == old->pixels;
    if (followed_plain || has_bundled_image(map, entry)) show_image(entry, path);
  }
  std::erase_if(map.entries, is_plain);
  map.entries.insert(map.entries.begin(), {appearance, {}, path});
}

}  // namespace gridwright::editor
