#include "engine/interchange/level_art.hpp"

#include "engine/interchange/project_files.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

std::string folder_holding(const std::string& file) {
  std::error_code error;
  if (file.empty()) return fs::current_path(error);
  return fs::absolute(file, error).lexically_normal().parent_path();
}

}  // namespace

Result<Level> with_art_located(Result<Level> level, const std::string& file) {
  if (!level || level->art.get() == nullptr) return level;
  TextureMap map = *level->art.get();
  map.folder = folder_holding(file);
  level->art = SharedArt(std::move(map));
  return level;
}

Level with_art_from(Level level, const std::string& file) {
  const TextureMap* own = level.art.get();
  if (own == nullptr) return level;
  if (!file.empty()) {
    if (const std::string folder = folder_holding(file); folder != own->folder)
      level.art = SharedArt(moved_to(*own, folder));
    return level;
  }
  level.art = SharedArt(with_full_paths(*own));
  return level;
}

Level with_project_art(Level level) {
  const TextureMap* shared = level.membership ? level.membership->project->art.get() : nullptr;
  if (shared == nullptr) return level;
  TextureMap plain{shared->name, shared->folder, {}, {}, {}};
  plain.base = kUsualBase;
  if (*shared != plain)
    level.art = SharedArt(level.art.get() != nullptr ? laid_over(*level.art.get(), *shared) : *shared);
  return level;
}

}  // namespace gridwright
