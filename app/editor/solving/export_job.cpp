#include "app/editor/solving/export_job.hpp"

#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"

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
      if (level.name.empty()) level.name = replace_invalid_utf8(std::filesystem::path(path).stem().string()) + suffix;
      source.levels.push_back(std::move(level));
    }
  }
  return Done{};
}

}  // namespace

ExportTask::Job export_job(ExportSource source, ExportOptions options, const Catalog& catalog) {
  return [source = std::move(source), options = std::move(options), &catalog](
             const SolveOptions& limits, Progress& progress) mutable -> Result<std::vector<ExportOutcome>> {
    if (const Result<Done> read = source.folder.empty() ? Done{} : read_source_folder(source, catalog); !read)
      return read.error();
    options.sources = source.files;
    return export_levels(std::move(source.levels), options, limits, &progress, catalog);
  };
}

}  // namespace gridwright::editor
