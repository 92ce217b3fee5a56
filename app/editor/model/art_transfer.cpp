#include "app/editor/model/art_transfer.hpp"

#include <algorithm>

#include "engine/interchange/level_art.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/art_in_use.hpp"
#include "engine/pictures/layered_art.hpp"

namespace gridwright::editor {
namespace {

/// Null if it has none of them.
SharedArt art_of_appearances(TextureMap map, const std::set<std::string>& names) {
  std::erase_if(map.entries, [&](const TextureEntry& entry) { return !names.contains(entry.appearance); });
  std::erase_if(map.sheets, [&](const Sheet& sheet) {
    return std::ranges::count(map.entries, sheet.name, &TextureEntry::sheet) == 0;
  });
  map.name.clear();
  map.base.clear();
  map.background.reset();
  map.group_rules.reset();
  map.group_colours.clear();
  return map.entries.empty() ? SharedArt() : SharedArt(with_full_paths(std::move(map)));
}

}  // namespace

void copy_art(Level& fragment, const Level& source, const Catalog& catalog) {
  const SharedArt art = with_project_art(source).art;
  if (art.get() != nullptr) fragment.art = art_of_appearances(*art.get(), art_in_use(fragment, catalog).appearances);
}

void bring_art(Level& target, const Level& fragment, const Catalog& catalog) {
  if (fragment.art.get() == nullptr) return;
  std::set<std::string> names;
  for (const TextureEntry& entry : fragment.art.get()->entries) names.insert(entry.appearance);
  // The bundled art has a picture for every built-in piece, and pasting a wall must not change the other walls.
  for (const Prefab& prefab : catalog.prefabs) names.erase(prefab.spec.components["appearance"]["name"].text());
  for (const TextureMap* map :
       {target.art.get(), target.membership ? target.membership->project->art.get() : nullptr}) {
    if (map == nullptr) continue;
    for (const TextureEntry& entry : map->entries) names.erase(entry.appearance);
  }
  const SharedArt brought = art_of_appearances(*fragment.art.get(), names);
  if (brought.get() == nullptr) return;
  if (target.art.get() == nullptr) {
    target.art = brought;
    return;
  }
  TextureMap map = laid_over(*target.art.get(), *brought.get());
  map.base = target.art.get()->base;
  target.art = SharedArt(std::move(map));
}

}  // namespace gridwright::editor
