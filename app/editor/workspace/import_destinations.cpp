
#include "app/common/data_folder.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/importer.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_from_folder.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// In a project a level is known by its name, so a map gives it its own.
std::vector<Level> named_levels(const Importer& importer) {
  std::vector<Level> levels = importer.result()->levels;
  for (Level& level : levels) {
    if (level.name.empty()) level.name = fs::path(importer.path()).stem();
  }
  return levels;
}

void show_imported(Workspace& workspace, OpenProject& project, const LevelFiles& files, const Importer& importer) {
  if (files.size() == 1) {
    if (Tab* tab = open_project_level(workspace, project, files.front()))
      tab->import_notes = importer.result()->report.notes;
  } else {
    workspace.show_project(&project);
  }
  workspace.notify("Imported " + counted(std::ssize(files), "level") + " into " + project.document->title());
}

Result<Done> import_into_open_project(Workspace& workspace, const Importer& importer) {
  OpenProject* project = open_project(workspace, importer.project()->folder);
  if (project == nullptr) return Done{};
  std::vector<IncomingLevel> incoming;
  for (Level& level : named_levels(importer)) incoming.push_back({std::move(level)});
  std::vector<std::string> warnings;
  const Result<LevelFiles> files = add_levels(*project->document, std::move(incoming), "", &warnings);
  if (!files) return files.error();
  show_imported(workspace, *project, *files, importer);
  tell_of_art_warnings(workspace, warnings);
  return Done{};
}

Result<Done> import_as_new_project(Workspace& workspace, const Importer& importer, const std::string& folder) {
  std::vector<SourceLevel> levels;
  for (Level& level : named_levels(importer)) levels.push_back({std::move(level)});
  const Result<PlannedProject> plan =
      plan_project(folder, std::move(levels), {.bundled_textures = textures_folder()}, workspace.catalog);
  if (!plan) return plan.error();
  if (const Result<Done> made = make_folder(folder); !made) return made;
  if (const Result<Done> written = change_files(plan->project.folder, plan->changes); !written) return written;
  LevelFiles files;
  for (const ListedLevel& level : plan->project.levels) files.push_back(level.file);
  if (OpenProject* project = open_project(workspace, folder)) show_imported(workspace, *project, files, importer);
  tell_of_art_warnings(workspace, plan->warnings);
  return Done{};
}

/// The dialog comes back with its choices.
void tell_of_failure(Workspace& workspace, const std::shared_ptr<Importer>& importer, const Result<Done>& done) {
  if (done) return;
  workspace.ask(Question{"Nothing was imported", done.error().text()});
  workspace.ask(importer);
}

}  // namespace

void finish_import(Workspace& workspace, const std::shared_ptr<Importer>& importer) {
  if (importer->destination() == Importer::Destination::alone)
    return show_levels(workspace, importer->path(), *importer->result());
  if (importer->destination() == Importer::Destination::open_project)
    return tell_of_failure(workspace, importer, import_into_open_project(workspace, *importer));
  const auto accept = [&workspace, importer](const std::string& folder) {
    std::erase_if(workspace.dialogs, [&](const Dialog& waiting) {
      const auto* same = std::get_if<std::shared_ptr<Importer>>(&waiting);
      return same != nullptr && *same == importer;
    });
    tell_of_failure(workspace, importer, import_as_new_project(workspace, *importer, folder));
  };
  const fs::path source = importer->path();
  workspace.ask(FileRequest{"Choose a folder for the new project",
                            FileRequest::Kind::new_folder,
                            {},
                            source.parent_path(),
                            safe_file_stem(source.stem().string()) + "-game",
                            accept});
  workspace.ask(importer);
}

}  // namespace gridwright::editor
