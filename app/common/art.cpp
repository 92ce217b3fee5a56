#include "app/common/art.hpp"

#include <utility>

#include "app/common/data_folder.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/exported_pack.hpp"

namespace gridwright {

Result<TextureMap> with_base(TextureMap map) { return over_its_base(std::move(map), textures_folder()); }

Result<TextureMap> art_of(const Level& level, const TextureMap& otherwise) {
  return layered_art(level, otherwise, textures_folder());
}

TextureMap with_own_art(const Level& level, TextureMap map) { return own_art_over(level, std::move(map)); }

SharedArt pack_art(const std::string& folder) {
  // The last is remembered, as a pack's levels come one after another.
  static std::pair<std::string, std::int64_t> source;
  static SharedArt art;
  const std::string path = fs::path(folder) / kAtlasMapFile;
  const std::pair wanted(path, file_stamp(path));
  if (std::exchange(source, wanted) != wanted) art = read_pack_art(folder);
  return art;
}

SharedArt read_pack_art(const std::string& folder) {
  const std::string path = fs::path(folder) / kAtlasMapFile;
  if (file_stamp(path) == 0) return {};
  const Result<Value> index = read_json_file(fs::path(folder) / kPackIndexName);
  Result<TextureMap> map = load_texture_map(path);
  if (!index || (*index)["atlas"] != kAtlasMapFile || !map) return {};
  map->base = kDefaultTextureMap;
  return SharedArt(*std::move(map));
}

Result<TextureMap> art_for_atlas(TextureMap map, const Project* project) {
  if (const TextureMap* shared = project != nullptr ? project->art.get() : nullptr;
      shared != nullptr && *shared != map) {
    TextureMap sheets;
    sheets.folder = shared->folder;
    sheets.sheets = shared->sheets;
    Result<TextureMap> chosen = with_base(std::move(map));
    return chosen ? laid_over(*std::move(chosen), std::move(sheets)) : chosen;
  }
  if (!map.base.empty() && map.entries.empty() && map.sheets.empty()) {
    // It is the bundled map, but for its groups.
    map = {"", map.folder, {}, map.group_rules, map.group_colours, {}, map.base, 0, true, map.background};
    Result<TextureMap> bundled = with_base(std::move(map));
    if (bundled) bundled->shows_aids = false;
    return bundled;
  }
  if (!map.base.empty()) return with_base(std::move(map));
  std::error_code error;
  if (fs::equivalent(fs::path(map.folder) / "..", textures_folder(), error)) map.shows_aids = false;
  return map;
}

}  // namespace gridwright
