
#include "app/editor/workspace/file_actions.hpp"
#include "engine/interchange/numbered_levels.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

void copy_to_folder(Workspace& workspace, const std::vector<Level>& levels, const std::string& folder,
                    const std::function<void()>& then) {
  const auto saved = save_numbered(levels, folder, workspace.catalog);
  if (!saved) return workspace.complain("The levels were not copied", saved.error());
  if (open_path(workspace, folder)) then();
}

void in_a_folder(Workspace& workspace, const std::function<void()>& act) {
  if (workspace.browser->is_folder()) return act();
  const fs::path file = workspace.browser->path();
  // Taken now, as a drop on the window may replace the browser while the questions wait.
  std::vector<Level> levels;
  for (const Browser::Entry& entry : workspace.browser->entries()) levels.push_back(*entry.level);
  const FileRequest where{
      "Copy the levels into a new folder",
      FileRequest::Kind::new_folder,
      {},
      file.parent_path(),
      safe_file_stem(file.stem().string()),
      [&workspace, levels, act](const std::string& folder) { copy_to_folder(workspace, levels, folder, act); }};
  workspace.ask(Question{"Make these levels editable?",
                         file.filename().string() +
                             " is in another tool's format. To add, rename or reorder levels, "
                             "copy them into a folder of level files. The original stays as it is.",
                         {{"Copy into a folder...", [&workspace, where] { workspace.ask(where); }}, {"Cancel"}}});
}

std::optional<std::string> rename_level(Workspace& workspace, const std::string& path, const std::string& name) {
  for (const auto& tab : workspace.tabs()) {
    if (tab->path != path) continue;
    const bool was_saved = !tab->is_modified();
    tab->document.edit("Rename", [&](Draft& draft) { draft.level.name = name; });
    if (was_saved) save(workspace, *tab);
    if (!was_saved) workspace.notify("Renamed in its tab, which has unsaved changes. The browser shows it once saved.");
    return std::nullopt;
  }
  const auto& entries = workspace.browser->entries();
  const auto entry = std::ranges::find(entries, path, &Browser::Entry::path);
  if (entry == entries.end()) return "The file is no longer there.";
  const Result<Done> renamed = workspace.browser->rename(static_cast<std::size_t>(entry - entries.begin()), name);
  return renamed ? std::nullopt : std::optional(renamed.error().text());
}

}  // namespace

std::string source_in_browser(const Browser& browser, std::size_t index) {
  return browser.path() + "#" + std::to_string(index + 1);
}

void open_from_browser(Workspace& workspace, std::size_t index) {
  const Browser::Entry entry = workspace.browser->entries().at(index);
  if (workspace.browser->is_folder()) {
    open_path(workspace, entry.path);
    return;
  }
  const std::string source = source_in_browser(*workspace.browser, index);
  for (const auto& open : workspace.tabs()) {
    if (open->source == source) return workspace.show(open.get());
  }
  Level level = *entry.level;
  level.name = entry.name;
  Tab& tab = workspace.add_tab(std::move(level));
  tab.source = source;
  tab.import_notes = workspace.browser->import_notes();
}

void add_to_browser(Workspace& workspace) {
  in_a_folder(workspace, [&workspace] {
    workspace.ask(
        Prompt{"Add a level", "Name", "New level", [&workspace](const std::string& name) -> std::optional<std::string> {
                 Level level = starter_level();
                 level.name = name;
                 const Result<std::string> path = workspace.browser->add(level);
                 if (!path) return path.error().text();
                 open_path(workspace, *path);
                 return std::nullopt;
               }});
  });
}

void rename_in_browser(Workspace& workspace, std::size_t index) {
  in_a_folder(workspace, [&workspace, index] {
    const Browser::Entry& entry = workspace.browser->entries().at(index);
    if (entry.imported || !entry.level)
      return workspace.notify("Only a level file can be renamed. Open this one and save it first.");
    workspace.ask(Prompt{"Rename level", "Name", entry.name, [&workspace, path = entry.path](const std::string& name) {
                           return rename_level(workspace, path, name);
                         }});
  });
}

void move_in_browser(Workspace& workspace, std::size_t from, std::size_t to) {
  in_a_folder(workspace, [&workspace, from, to] {
    if (const Result<Done> moved = workspace.browser->move(from, to); !moved)
      workspace.complain("The order was not saved", moved.error());
  });
}

}  // namespace gridwright::editor
