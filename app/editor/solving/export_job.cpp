#include "app/editor/solving/export_job.hpp"

#include "app/common/art.hpp"
#include "app/editor/model/game_file.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

Result<Done> read_source_folder(ExportSource& source, const Catalog& catalog) {
  Result<std::vector<std::string>> paths = list_pack(source.folder);
  if (!paths) return paths.error();
  source.files = *std::move(paths);
  for (const std::string& path : source.files) {
    Result<LevelFile> file =
        source.open.contains(path) ? LevelFile{{source.open.at(path)}} : load_levels(path, {}, catalog);
    if (!file) return file.error();
    for (int number = 1; Level & level : file->levels) {
      const std::string suffix = file->levels.size() > 1 ? " " + std::to_string(number++) : "";
      if (level.name.empty()) level.name = replace_invalid_utf8(fs::path(path).stem().string()) + suffix;
      source.levels.push_back(std::move(level));
    }
  }
  return Done{};
}

Result<Done> read_source_project(ExportSource& source) {
  const Project& project = *source.project->project;
  for (const ListedLevel& listed : project.levels) {
    const std::string& path = source.files.emplace_back(path_in(project, listed.file));
    Result<Level> level = source.open.contains(path) ? source.open.at(path) : source.project->level(listed.file);
    if (!level) return level.error();
    if (source.project->game) {
      *level = standalone(with_project_art(std::move(*level)));
      level->name = game_level_title(source.levels.size());
      source.files.back() = source.project->game->path;
    }
    if (level->name.empty()) level->name = replace_invalid_utf8(fs::path(path).stem().string());
    source.levels.push_back(*std::move(level));
  }
  return Done{};
}

Result<Done> complete(ExportSource& source, ExportOptions& options, const Catalog& catalog) {
  if (const Result<Done> read = source.folder.empty() ? Done{} : read_source_folder(source, catalog); !read)
    return read;
  if (const Result<Done> read = source.project ? read_source_project(source) : Done{}; !read) return read;
  options.sources = source.files;
  const Project* project = common_project(source.levels);
  if (source.page && source.page->is_one_level) source.files.resize(1);
  if (source.project && source.project->game && !source.levels.empty()) {
    options.name = source.project->project->name;
    options.details = GameDetails::of_game(source.project->game->game, source.levels.front(), catalog);
  } else if (source.files.size() == source.levels.size()) {
    describe_game(options, source.levels, source.files);
  }
  if (project != nullptr) options.sources.push_back(path_in(*project, std::string(kProjectFileName)));
  if (source.page) {
    options.sources.push_back(source.page->source);
    return prepare_page(*source.page, source.levels, source.files, options);
  }
  if (!source.textures) return Done{};
  if (project != nullptr && project->art_error) return *project->art_error;
  const bool has_art = project != nullptr && project->art.get() != nullptr;
  Result<TextureMap> map = art_for_atlas(has_art ? *project->art.get() : *source.textures, project);
  if (!map) return map.error();
  options.atlas = *std::move(map);
  return Done{};
}

}  // namespace

ExportTask::Job export_job(ExportSource source, ExportOptions options, const Catalog& catalog) {
  return [source = std::move(source), options = std::move(options), &catalog](
             const SolveOptions& limits, Progress& progress) mutable -> Result<std::vector<ExportOutcome>> {
    if (const Result<Done> read = complete(source, options, catalog); !read) return read.error();
    return export_levels(std::move(source.levels), options, limits, &progress, catalog);
  };
}

}  // namespace gridwright::editor
