#pragma once

#include <map>

#include "app/common/web_export.hpp"
#include "app/editor/model/project_contents.hpp"
#include "app/editor/solving/task.hpp"
#include "engine/publish/export.hpp"

namespace gridwright::editor {

/// What to export, copied so that another thread can work on it.
struct ExportSource {
  std::vector<Level> levels;
  std::vector<std::string> files;          ///< Those that the levels are from.
  std::string folder;                      ///< If not empty, its levels are still to be read.
  std::map<std::string, Level> open;       ///< By path. These are taken in place of the folder's files.
  std::optional<ProjectContents> project;  ///< In place of `folder`, with what is not saved yet.
  /// For an atlas, as its file has it.
  std::optional<TextureMap> textures;
  std::optional<PageRequest> page;
};

using ExportTask = Task<std::vector<ExportOutcome>>;

/// The catalog must outlive the job.
ExportTask::Job export_job(ExportSource source, ExportOptions options, const Catalog& catalog);

}  // namespace gridwright::editor
