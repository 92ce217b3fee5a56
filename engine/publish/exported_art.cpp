#include "engine/publish/exported_art.hpp"

#include <algorithm>

#include "engine/interchange/level_art.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright {
namespace {

/// The entries of the appearances for which the level's seed picks other images than the first seed does.
TextureMap picked_otherwise(const TextureMap& shared, std::uint32_t seed, std::uint32_t first_seed, SpriteBank& bank) {
  std::set<std::string> names;
  for (const TextureEntry& entry : shared.entries) {
    if (entry.is_folder && bank.sprite(shared, entry, seed) != bank.sprite(shared, entry, first_seed))
      names.insert(entry.appearance);
  }
  TextureMap picked = shared;
  std::erase_if(picked.entries, [&](const TextureEntry& entry) { return !names.contains(entry.appearance); });
  std::erase_if(picked.sheets, [&](const Sheet& sheet) {
    return std::ranges::count(picked.entries, sheet.name, &TextureEntry::sheet) == 0;
  });
  return picked;
}

}  // namespace

std::string own_atlas_file(const std::string& level_file) {
  return fs::path(level_file).replace_extension(".atlas.png");
}

Result<std::optional<Atlas>> own_atlas(const Level& level, const std::string& image_name, const TextureMap* shared,
                                       std::uint32_t first_seed, SpriteBank& bank, const Catalog& catalog) {
  const Project* project = level.membership ? level.membership->project.get() : nullptr;
  if (shared == nullptr && project != nullptr && project->art_error) return *project->art_error;
  const SharedArt all = with_project_art(level).art;
  if (all.get() == nullptr) return std::optional<Atlas>();
  const SharedArt& own = shared != nullptr ? level.art : all;
  TextureMap map = own.get() != nullptr ? *own.get() : TextureMap{};
  // In a project with art a level's own `base` does not count, and where it does, the shared art does not.
  if (shared != nullptr && project != nullptr && project->art.get() != nullptr) map.base.clear();
  if (shared != nullptr && map.base.empty() && level.seed != first_seed)
    map = laid_over(std::move(map), picked_otherwise(*shared, level.seed, first_seed, bank));

  ArtInUse used = art_in_use(level, catalog);
  std::set<std::string> present;
  for (const TextureEntry& entry : map.entries) present.insert(entry.appearance);
  std::erase_if(used.appearances, [&](const std::string& name) { return !present.contains(name); });
  std::erase_if(used.tiles, [&](const auto& sheet) { return map.find_sheet(sheet.first) == nullptr; });
  if (used.appearances.empty() && used.tiles.empty()) return std::optional<Atlas>();
  Result<Atlas> atlas = make_atlas(map, used, image_name, bank, shared == nullptr);
  if (!atlas) return atlas.error();
  return std::optional(*std::move(atlas));
}

ArtInUse shared_art_in_use(const Level& level, const Catalog& catalog) {
  ArtInUse used = art_in_use(level, catalog);
  const TextureMap* own = level.art.get();
  if (own == nullptr) return used;
  for (const TextureEntry& entry : own->entries) {
    if (entry.with.empty()) used.appearances.erase(entry.appearance);
  }
  for (const Sheet& sheet : own->sheets) used.tiles.erase(sheet.name);
  return used;
}

}  // namespace gridwright
