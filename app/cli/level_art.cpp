#include "app/cli/level_art.hpp"

#include "app/cli/outputs.hpp"
#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {

Option textures_option(std::string& textures) {
  return {"--textures MAP", &textures,
          "The art: workshop, paper, or the path of a texture map (default: the project's, else workshop)"};
}

Result<LevelArt> LevelArt::open(const std::string& textures, Console& console) {
  Result<TextureMap> map = load_textures(textures.empty() ? kDefaultTextureMap : textures, console);
  if (!map) return map.error();
  return LevelArt(*std::move(map), !textures.empty(), console);
}

Result<std::shared_ptr<Painter>> LevelArt::painter_for(const Level& level, OverwriteGuard& guard,
                                                       const std::string& file) {
  const std::shared_ptr<const Project> project = level.membership ? level.membership->project : nullptr;
  const SharedArt atlas = is_chosen_ || file.empty() ? SharedArt() : pack_art(fs::path(file).parent_path());
  if (painter_ && project == project_ && level.art == own_ && atlas == atlas_) return painter_;
  Result<TextureMap> map = atlas.get() != nullptr ? with_base(*atlas.get()) : map_;
  if (map) map = is_chosen_ ? with_own_art(level, *map) : art_of(level, *map);
  if (!map) return map.error();
  if (!is_chosen_ && project && project != project_ && project->art.get() != nullptr) {
    const std::string path = fs::path(project->folder) / project->textures;
    for (const Error& warning : texture_warnings(*project->art.get(), path, console_->style(), console_->catalog()))
      warn_once(warning);
  }
  add_images(guard, *map);
  project_ = project;
  own_ = level.art;
  atlas_ = atlas;
  return painter_ = std::make_shared<Painter>(*std::move(map), console_->style());
}

void LevelArt::warn_of_missing(Painter& painter, const std::string& file) {
  for (const Error& missing : painter.sprites().errors()) {
    if (warned_.insert(missing.text()).second) console_->warn(missing.file.empty() ? missing.in_file(file) : missing);
  }
}

void LevelArt::warn_once(const Error& warning) {
  if (warned_.insert(warning.text()).second) console_->warn(warning);
}

}  // namespace gridwright::cli
