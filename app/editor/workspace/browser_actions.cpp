#include <filesystem>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/interchange/numbered_levels.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

std::string source_of(const Browser& browser, std::size_t index) {
  return browser.path() + "#" + std::to_string(index + 1);
}

void copy_to_folder(Editor& editor, const std::vector<Level>& levels, const std::string& folder,
                    const std::function<void()>& then) {
  const auto saved = save_numbered(levels, folder, editor.catalog);
  if (!saved) return editor.complain("The levels were not copied", saved.error());
  if (open_path(editor, folder)) then();
}

void in_a_folder(Editor& editor, const std::function<void()>& act) {
  if (editor.browser->is_folder()) return act();
  const std::filesystem::path file = editor.browser->path();
  // Taken now, as a drop on the window may replace the browser while the questions wait.
  std::vector<Level> levels;
  for (const Browser::Entry& entry : editor.browser->entries()) levels.push_back(*entry.level);
  const FileRequest where{
      "Copy the levels into a new folder",
      FileRequest::Kind::new_folder,
      {},
      file.parent_path(),
      safe_file_stem(file.stem().string()),
      [&editor, levels, act](const std::string& folder) { copy_to_folder(editor, levels, folder, act); }};
  editor.ask(Question{"Make these levels editable?",
                      file.filename().string() + " is in another tool's format. To add, rename or reorder levels, "
                                                 "copy them into a folder of level files. The original stays as it is.",
                      {{"Copy into a folder...", [&editor, where] { editor.ask(where); }}, {"Cancel"}}});
}

std::optional<std::string> rename_level(Editor& editor, const std::string& path, const std::string& name) {
  for (const auto& tab : editor.tabs()) {
    if (tab->path != path) continue;
    const bool was_saved = !tab->is_modified();
    tab->document.edit("Rename", [&](Draft& draft) { draft.level.name = name; });
    if (was_saved) save(editor, *tab);
    if (!was_saved) editor.notify("Renamed in its tab, which has unsaved changes. The browser shows it once saved.");
    return std::nullopt;
  }
  const auto& entries = editor.browser->entries();
  const auto entry = std::ranges::find(entries, path, &Browser::Entry::path);
  if (entry == entries.end()) return "The file is no longer there.";
  const Result<Done> renamed = editor.browser->rename(static_cast<std::size_t>(entry - entries.begin()), name);
  return renamed ? std::nullopt : std::optional(renamed.error().text());
}

}  // namespace

void open_from_browser(Editor& editor, std::size_t index) {
  const Browser::Entry entry = editor.browser->entries().at(index);
  if (editor.browser->is_folder()) {
    open_path(editor, entry.path);
    return;
  }
  const std::string source = source_of(*editor.browser, index);
  for (const auto& open : editor.tabs()) {
    if (open->source == source) return editor.show(open.get());
  }
  Level level = *entry.level;
  level.name = entry.name;
  Tab& tab = editor.add_tab(std::move(level));
  tab.source = source;
  tab.import_notes = editor.browser->import_notes();
}

void add_to_browser(Editor& editor) {
  in_a_folder(editor, [&editor] {
    editor.ask(
        Prompt{"Add a level", "Name", "New level", [&editor](const std::string& name) -> std::optional<std::string> {
                 Level level = starter_level();
                 level.name = name;
                 const Result<std::string> path = editor.browser->add(level);
                 if (!path) return path.error().text();
                 open_path(editor, *path);
                 return std::nullopt;
               }});
  });
}

void rename_in_browser(Editor& editor, std::size_t index) {
  in_a_folder(editor, [&editor, index] {
    const Browser::Entry& entry = editor.browser->entries().at(index);
    if (entry.imported || !entry.level)
      return editor.notify("Only a level file can be renamed. Open this one and save it first.");
    editor.ask(Prompt{"Rename level", "Name", entry.name, [&editor, path = entry.path](const std::string& name) {
                        return rename_level(editor, path, name);
                      }});
  });
}

void move_in_browser(Editor& editor, std::size_t from, std::size_t to) {
  in_a_folder(editor, [&editor, from, to] {
    if (const Result<Done> moved = editor.browser->move(from, to); !moved)
      editor.complain("The order was not saved", moved.error());
  });
}

}  // namespace gridwright::editor
