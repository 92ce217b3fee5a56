#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "app/editor/workspace/recovery_copies.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_files.hpp"

namespace gridwright::editor {
namespace {

/// On top of the saved file, where there is one, so that undo leads back to it.
void recover_level(Workspace& workspace, Recovery::Found found) {
  const std::string folder = noted_project(found.level);
  OpenProject* project = !folder.empty() && is_project(folder) ? open_project(workspace, folder) : nullptr;
  const ProjectContents* contents = project != nullptr ? &project->document->contents() : nullptr;
  found.level = back_in_project(std::move(found.level), contents != nullptr ? contents->project : nullptr);
  const FileSighting file(found.path);
  const Result<Level> saved = contents != nullptr ? contents->level(file_in(*contents->project, found.path))
                                                  : load_level(found.path, workspace.catalog);
  Tab* tab = found.path.empty() ? nullptr : tab_for(workspace, found.path);
  if (tab == nullptr || tab->is_modified() || tab->path.empty() || tab->disk_stamp != file.stamp) {
    tab = &workspace.add_tab(saved ? *saved : found.level);
    tab->path = found.path;
    base_on(*tab, file);
    if (project != nullptr) join_project(*tab, *project);
    if (!saved) tab->saved_revision = 0;
  }
  tab->document.replace("Recover unsaved work", found.level);
  workspace.show(tab);
  if (!tab->is_modified()) return;
  tab->version = found.version;
  // No file has the stamp 0, so saving over this one will ask.
  if (found.version.checksum.empty() || found.version.checksum != file.version.checksum) tab->disk_stamp = 0;
}

bool recover_project(Workspace& workspace, const std::string& folder, const TextChanges& unsaved) {
  OpenProject* project = open_project(workspace, folder);
  if (project == nullptr) return false;
  const Result<Done> recovered = project->document->recover(unsaved);
  if (!recovered) workspace.complain("Cannot recover the project", recovered.error());
  workspace.show_project(project);
  follow_projects(workspace);
  return static_cast<bool>(recovered);
}

/// Projects come first in `found`. The copy of one that cannot be recovered stays for next time.
void recover(Workspace& workspace, const std::vector<Recovery::Found>& found) {
  std::vector<const Recovery::Found*> recovered;
  for (const Recovery::Found& each : found) {
    if (!each.project) recover_level(workspace, each);
    if (!each.project || recover_project(workspace, each.path, *each.project)) recovered.push_back(&each);
  }
  if (!workspace.recovery.keep_now(workspace.unsaved())) return;
  for (const Recovery::Found* each : recovered) Recovery::discard(*each);
}

}  // namespace

void offer_recovery(Workspace& workspace) {
  const std::vector<Recovery::Found> found = workspace.recovery.find_abandoned(
      [&](const Error& error) { workspace.notify("Unsaved work that cannot be recovered here: " + error.text()); });
  if (found.empty()) return;
  std::string text = "The editor ended with unsaved changes to:\n";
  for (const Recovery::Found& each : found) {
    const std::string name = each.level.name.empty() ? "Untitled" : each.level.name;
    text += "\n    " + printable(each.path.empty() ? name + " (never saved)" : each.path);
  }
  workspace.ask(Question{"Recover unsaved work?",
                         text,
                         {{"Recover", [&workspace, found] { recover(workspace, found); }},
                          {"Discard", [found] { std::ranges::for_each(found, Recovery::discard); }},
                          {"Ask next time"}}});
}

}  // namespace gridwright::editor
