#include "engine/pictures/layered_art.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"
#include "engine/render/map_layers.hpp"

namespace gridwright {
namespace {

std::string tidy_folder(const std::string& folder) {
  std::error_code error;
  return (fs::absolute(folder.empty() ? "." : folder, error) / "").lexically_normal();
}

const Project* project_of_level(const Level& level) {
  return level.membership ? level.membership->project.get() : nullptr;
}

}  // namespace

TextureMap laid_over(TextureMap upper, TextureMap lower) {
  return merged_maps(std::move(upper), with_full_paths(std::move(lower)));
}

Result<TextureMap> over_its_base(TextureMap map, const std::string& bundled_folder) {
  // A copy of a bundled map that still points at its pictures is not a game's own art.
  const std::string bundled = tidy_folder(bundled_folder);
  for (TextureEntry& entry : map.entries) {
    if (!map.shows_aids && !entry.shows_aids && entry.sheet.empty() && !entry.pixels &&
        map.full_path(entry).starts_with(bundled))
      entry.shows_aids = true;
  }
  // Nor is an atlas of one, which is written as version 1 and so cannot ask for aids.
  if (is_plain_atlas(map))
    map.shows_aids |= file_stamp(bundled + safe_file_stem(map.name) + "/" + std::string(kTextureMapName)) != 0;
  if (map.base.empty()) return map;
  std::vector<std::string> names;
  for (const fs::path& folder : folder_entries(bundled_folder)) names.push_back(folder.filename());
  std::ranges::sort(names);
  if (names.empty()) return Error{bundled_folder, "", "the bundled texture maps are not there"};
  if (std::ranges::count(names, map.base) == 0)
    return Error{map.folder, "/base", unknown_name("bundled texture map", map.base, names)};
  Result<TextureMap> base = load_texture_map(bundled + map.base);
  if (!base) return base;
  return laid_over(std::move(map), *std::move(base));
}

Result<TextureMap> layered_art(const Level& level, const TextureMap& otherwise, const std::string& bundled_folder) {
  const Project* project = project_of_level(level);
  const TextureMap* own = level.art.get();
  if (project != nullptr && project->art_error) return *project->art_error;
  if (project == nullptr || project->art.get() == nullptr) {
    if (own == nullptr) return otherwise;
    return own->base.empty() ? laid_over(*own, otherwise) : over_its_base(*own, bundled_folder);
  }
  Result<TextureMap> shared = over_its_base(*project->art.get(), bundled_folder);
  if (!shared && !shared.error().place.empty() && shared.error().file == project->art.get()->folder)
    return shared.error().in_file(fs::path(project->folder) / project->textures);
  if (!shared || own == nullptr) return shared;
  return laid_over(*own, *std::move(shared));
}

TextureMap own_art_over(const Level& level, TextureMap map) {
  const Project* project = project_of_level(level);
  if (const TextureMap* shared = project != nullptr ? project->art.get() : nullptr) {
    TextureMap sheets;
    sheets.folder = shared->folder;
    sheets.sheets = shared->sheets;
    map = laid_over(std::move(map), std::move(sheets));
  }
  return level.art.get() != nullptr ? laid_over(*level.art.get(), std::move(map)) : map;
}

}  // namespace gridwright
