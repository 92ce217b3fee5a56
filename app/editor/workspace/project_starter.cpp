#include "app/editor/workspace/project_starter.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/project_from_folder.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// Beside the last project, else in the home folder.
std::string folder_for_projects(const Workspace& workspace) {
  for (const std::string& path : workspace.settings.recent) {
    if (is_project(path)) return fs::path(project_folder(path)).parent_path();
  }
  return home_folder().value_or(".");
}

std::vector<Tab*> tabs_in_folder(const Workspace& workspace, const std::string& folder) {
  std::vector<Tab*> tabs;
  for (const auto& tab : workspace.tabs()) {
    if (tab->path.starts_with(folder + "/")) tabs.push_back(tab.get());
  }
  return tabs;
}

void make_project_of(Workspace& workspace, const std::string& folder, const ProjectOptions& options) {
  const Result<PlannedProject> made = project_from_folder(folder, options, workspace.catalog);
  if (!made) return workspace.complain("The project was not made", made.error());
  // They are opened again, as levels of the project.
  std::vector<std::string> paths;
  for (Tab* tab : tabs_in_folder(workspace, folder)) {
    if (tab->is_modified() || tab->has_unsaved_play()) continue;
    paths.push_back(tab->path);
    workspace.remove_tab(*tab);
  }
  if (workspace.browser && workspace.browser->path() == folder) workspace.browser.reset();
  for (const std::string& path : paths) open_path(workspace, path);
  open_path(workspace, folder);
}

}  // namespace

const std::vector<ShownTemplate>& bundled_templates() {
  static const std::vector<ShownTemplate> templates = [] {
    std::vector<ShownTemplate> all;
    for (ProjectTemplate& about : list_templates(templates_folder())) {
      const auto project = load_project(about.folder);
      if (!project) continue;
      const std::vector<ListedLevel>& levels = (*project)->levels;
      all.push_back({std::move(about), levels.size()});
      if (levels.empty()) continue;
      if (Result<Level> level = load_level(path_in(**project, levels[levels.size() / 2].file)))
        all.back().picture = *std::move(level);
    }
    return all;
  }();
  return templates;
}

const ShownTemplate* example_game() {
  const auto found = std::ranges::max_element(bundled_templates(), {}, &ShownTemplate::levels);
  return found == bundled_templates().end() ? nullptr : &*found;
}

std::string ProjectStarter::folder() const {
  std::error_code error;
  return fs::path(resolve_typed_path(parent, fs::current_path(error))) / safe_file_stem(trim(name));
}

std::optional<std::string> ProjectStarter::create() {
  const auto made = [&]() -> Result<std::string> {
    if (trim(name).empty()) return Error{"", "", "A project needs a name."};
    if (chosen >= bundled_templates().size()) return Error{templates_folder(), "", "the templates were not found"};
    return new_project(folder(), bundled_templates()[chosen].about.folder, std::string(trim(name)));
  }();
  complaint = made ? "" : made.error().text();
  return made ? std::optional(project_folder(*made)) : std::nullopt;
}

void ask_for_new_project(Workspace& workspace, const ShownTemplate* model) {
  const auto starter = std::make_shared<ProjectStarter>();
  const std::string name = model != nullptr ? "My " + model->about.title : "My game";
  starter->name = name;
  starter->parent = folder_for_projects(workspace);
  for (int number = 2; file_stamp(starter->folder()) != 0; ++number)
    starter->name = name + " " + std::to_string(number);
  if (model != nullptr) starter->chosen = static_cast<std::size_t>(model - bundled_templates().data());
  workspace.ask(starter);
}

void ask_for_project_to_open(Workspace& workspace) {
  const auto open = [&workspace](const std::string& path) {
    std::error_code error;
    if (open_path(workspace, path) && !is_project(path) && fs::is_directory(path, error))
      workspace.notify("That folder is no project yet. \"Make this folder a project\" makes it one.");
  };
  workspace.ask(FileRequest{"Open a project: its folder, or its gridwright.json",
                            FileRequest::Kind::open_file_or_folder,
                            {".json"},
                            folder_for_projects(workspace),
                            "",
                            open});
}

void offer_to_make_project(Workspace& workspace) {
  constexpr std::size_t kMostLines = 10;
  const std::string folder = workspace.browser->path();
  for (Tab* tab : tabs_in_folder(workspace, folder)) {
    if (!tab->is_modified()) continue;
    return workspace.ask(
        Question{"Unsaved changes",
                 tab->title() + " has unsaved changes. Save or close it first, as its file will be rewritten."});
  }
  const ProjectOptions options{.bundled_textures = textures_folder()};
  const Result<PlannedProject> plan = plan_project_from_folder(folder, options, workspace.catalog);
  if (!plan) return workspace.complain("This folder cannot be made a project", plan.error());
  std::vector<std::string> lines = plan->summary();
  lines.insert(lines.end(), plan->warnings.begin(), plan->warnings.end());
  std::string text = "The project will have " + counted(std::ssize(plan->project.levels), "level") +
                     ", which play as they do now. What they share moves out of their files, into the project's.\n";
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) text += "\n" + printable(lines[i]);
  if (lines.size() > kMostLines) text += "\nand " + std::to_string(lines.size() - kMostLines) + " more";
  workspace.ask(
      Question{"Make this folder a project?",
               text + "\n\nThe files are written at once, and Undo does not take that back.",
               {{"Make the project", [&workspace, folder, options] { make_project_of(workspace, folder, options); }},
                {"Cancel"}}});
}

void play_example_game(Workspace& workspace) {
  const ProjectTemplate& game = example_game()->about;
  const std::string folder = fs::path(workspace.host.state_folder) / "examples" / version() / game.name;
  if (!is_project(folder)) {
    if (const auto made = new_project(folder, game.folder, game.title); !made)
      return workspace.complain("Cannot copy the example game", made.error());
  }
  OpenProject* project = open_project(workspace, folder);
  if (project == nullptr) return;
  workspace.show_project(project);
  const std::vector<ListedLevel>& levels = project->document->project().levels;
  if (!levels.empty()) play_project_level(workspace, *project, levels.front().file);
}

}  // namespace gridwright::editor
