#include "engine/pictures/layered_art.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/base/text.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/atlas.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

/// A sheet of `lower` whose name is taken gets another, which its entries follow.
void add_lower_sheets(TextureMap& upper, TextureMap& lower) {
  std::set<std::string> names;
  for (const Sheet& sheet : upper.sheets) names.insert(sheet.name);
  std::map<std::string, std::string> renamed;
  for (Sheet& sheet : lower.sheets) {
    std::string& name = renamed[sheet.name] = sheet.name;
    while (!names.insert(name).second) name += " (below)";
    sheet.name = name;
    upper.sheets.push_back(std::move(sheet));
  }
  for (TextureEntry& entry : lower.entries) {
    if (const auto found = renamed.find(entry.sheet); found != renamed.end()) entry.sheet = found->second;
  }
}

std::string tidy_folder(const std::string& folder) {
  std::error_code error;
  return (std::filesystem::absolute(folder.empty() ? "." : folder, error) / "").lexically_normal();
}

const Project* project_of_level(const Level& level) {
  return level.membership ? level.membership->project.get() : nullptr;
}

}  // namespace

TextureMap laid_over(TextureMap upper, TextureMap lower) {
  lower = with_full_paths(std::move(lower));
  add_lower_sheets(upper, lower);
  std::set<std::string> covered;
  for (const TextureEntry& entry : upper.entries) {
    if (entry.with.empty()) covered.insert(entry.appearance);
  }
  for (TextureEntry& entry : lower.entries) {
    if (covered.contains(entry.appearance)) continue;
    if (!entry.cell_size && lower.cell_size != upper.cell_size) entry.cell_size = lower.cell_size;
    if (!entry.shows_aids && lower.shows_aids != upper.shows_aids) entry.shows_aids = lower.shows_aids;
    upper.entries.push_back(std::move(entry));
  }
  if (upper.name.empty()) upper.name = lower.name;
  if (!upper.background) upper.background = lower.background;
  if (!upper.group_rules) upper.group_rules = lower.group_rules;
  upper.group_colours.merge(lower.group_colours);
  upper.base = lower.base;
  return upper;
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
  const auto is_in_atlas = [](const TextureEntry& entry) { return entry.path == kAtlasImageName && !entry.shows_aids; };
  if (!map.name.empty() && map.sheets.empty() && !map.entries.empty() && std::ranges::all_of(map.entries, is_in_atlas))
    map.shows_aids |= file_stamp(bundled + safe_file_stem(map.name) + "/" + std::string(kTextureMapName)) != 0;
  if (map.base.empty()) return map;
  std::vector<std::string> names;
  for (const std::filesystem::path& folder : folder_entries(bundled_folder)) names.push_back(folder.filename());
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
    return shared.error().in_file(std::filesystem::path(project->folder) / project->textures);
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
