#include "app/editor/workspace/file_actions.hpp"

#include <algorithm>
#include <filesystem>

#include "app/common/data_folder.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;

std::string full_path(const std::string& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

Tab* tab_for(const Workspace& workspace, const std::string& path) {
  for (const auto& tab : workspace.tabs()) {
    std::error_code error;
    if (tab->path == path || tab->source == path || fs::equivalent(tab->path, path, error)) return tab.get();
  }
  return nullptr;
}

/// A tab may be closed while a question about it waits, so answers find it again by its key.
std::function<void()> with_tab(Workspace& workspace, const Tab& tab, std::function<void(Tab&)> act) {
  return [&workspace, key = tab.key, act = std::move(act)] {
    if (Tab* found = workspace.find_tab(key)) act(*found);
  };
}

/// A file's stamp and then its version, taken before its level is read, so that a change in between is noticed.
struct Sighting {
  explicit Sighting(const std::string& path) : stamp(file_stamp(path)), version(read_file_version(path)) {}

  std::int64_t stamp;
  FileVersion version;
};

void base_on(Tab& tab, const Sighting& file) {
  tab.saved_revision = tab.document.revision();
  tab.told_stamp = tab.disk_stamp = file.stamp;
  tab.version = file.version;
}

void write_to(Workspace& workspace, Tab& tab, const std::string& path, const std::function<void()>& then) {
  const auto saved = save_with_comments(tab.document.level(), path, *tab.version.commented, workspace.catalog);
  if (!saved) {
    workspace.ask(
        Question{"The level was not saved",
                 saved.error().text() + "\n\nYour work is still here, and the file is as it was.",
                 {{"Save elsewhere...",
                   with_tab(workspace, tab, [&workspace, then](Tab& same) { save_as(workspace, same, then); })},
                  {"Close"}}});
    return;
  }
  tab.path = path;
  tab.source.clear();
  base_on(tab, Sighting(path));
  workspace.settings.remember_file(path);
  workspace.notify("Saved " + fs::path(path).filename().string());
  workspace.recovery.keep(workspace.unsaved());
  if (then) then();
}

void reload(Workspace& workspace, Tab& tab) {
  const Sighting file(tab.path);
  Result<Level> level = load_level(tab.path, workspace.catalog);
  if (!level) {
    tab.saved_revision = 0;
    return workspace.notify("Changed on disk, and cannot be read: " + level.error().text());
  }
  stop_play(tab);
  tab.document.replace("Reload from disk", *std::move(level));
  base_on(tab, file);
  workspace.notify(tab.title() + " changed on disk and was reloaded. Undo brings back what was here.");
}

void ask_about_play(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  if (!tab.has_unsaved_play()) return then();
  workspace.show(&tab);
  workspace.ask(
      Question{"Unsaved play",
               "The play of " + tab.title() + " has bookmarks or branches. Save it, to open it again later?",
               {{"Save the play...",
                 with_tab(workspace, tab, [&workspace, then](Tab& same) { save_play_of(workspace, same, then); })},
                {"Discard", then},
                {"Cancel"}}});
}

/// Asks about the level and then about its play, as far as either has something to lose.
void ask_to_save(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  const auto next = with_tab(workspace, tab, [&workspace, then](Tab& same) { ask_about_play(workspace, same, then); });
  if (!tab.is_modified()) return next();
  workspace.show(&tab);
  workspace.ask(
      Question{"Unsaved changes",
               "Save the changes to " + tab.title() + "?",
               {{"Save", with_tab(workspace, tab, [&workspace, next](Tab& same) { save(workspace, same, next); })},
                {"Discard", next},
                {"Cancel"}}});
}

/// Tabs that were discarded stay open until the last answer, in case that is Cancel.
void quit_from(Workspace& workspace, std::size_t first) {
  for (std::size_t i = first; i < workspace.tabs().size(); ++i) {
    Tab& tab = *workspace.tabs()[i];
    if (tab.is_modified() || tab.has_unsaved_play())
      return ask_to_save(workspace, tab, [&workspace, i] { quit_from(workspace, i + 1); });
  }
  workspace.quitting = true;
}

/// A notice has room for a few. The Problems panel lists them all.
void tell_of_notes(Workspace& workspace, const std::vector<std::string>& notes) {
  constexpr std::size_t kMostTold = 3;
  if (notes.empty()) return;
  const auto told = static_cast<std::ptrdiff_t>(std::min(notes.size(), kMostTold));
  const std::string more =
      notes.size() > kMostTold ? "; and " + std::to_string(notes.size() - kMostTold) + " more" : "";
  workspace.notify(
      "Import notes, listed under each level's Problems: " + join({notes.begin(), notes.begin() + told}, "; ") + more);
}

bool open_folder(Workspace& workspace, const std::string& path) {
  std::error_code error;
  const std::string folder = fs::is_directory(path, error) ? path : fs::path(path).parent_path().string();
  auto browser = std::make_unique<Browser>(folder, std::vector<Level>{}, workspace.catalog, workspace.browsing);
  if (const Result<bool> read = browser->refresh(); !read) {
    workspace.complain("Cannot open the folder", read.error());
    return false;
  }
  for (const Error& warning : pack_warnings(folder)) workspace.notify(warning.text());
  tell_of_notes(workspace, browser->import_notes());
  workspace.browser = std::move(browser);
  workspace.show(nullptr);
  return true;
}

bool open_for_mending(Workspace& workspace, const std::string& path, const Sighting& file) {
  constexpr std::size_t kMostTold = 8;
  Result<MendableLevel> opened = load_for_mending(path, workspace.catalog);
  if (!opened) return false;
  Tab& tab = workspace.add_tab(std::move(opened->level));
  tab.path = path;
  base_on(tab, file);
  tab.saved_revision = 0;
  opened->changes.resize(std::min(opened->changes.size(), kMostTold));
  workspace.ask(Question{
      "Opened with mistakes",
      printable(path) + "\n\n" + join(opened->changes, "\n") +
          "\n\nNothing is lost: what was set aside stays in the file until you remove it in the Problems panel."});
  return true;
}

bool open_file(Workspace& workspace, const std::string& path) {
  const Sighting seen(path);
  Result<LevelFile> file = load_levels(path, {}, workspace.catalog);
  if (!file && is_play_file(path)) return open_play(workspace, path);
  if (!file && file.error().kind == Error::Kind::invalid && open_for_mending(workspace, path, seen)) return true;
  if (!file) {
    workspace.complain("Cannot open the file", file.error());
    return false;
  }
  if (const std::string unknown = file->report.unknown_text(3); !unknown.empty())
    workspace.notify("Kept as decoration: " + printable(unknown) + ". File > Import can map them to pieces.");
  const bool is_own = !file->imported;
  show_levels(workspace, path, *std::move(file));
  if (is_own) base_on(*workspace.tab(), seen);
  return true;
}

/// On top of the saved file, where there is one, so that undo leads back to it.
void recover_one(Workspace& workspace, const Recovery::Found& found) {
  const Sighting file(found.path);
  const Result<Level> saved = load_level(found.path, workspace.catalog);
  Tab* tab = found.path.empty() ? nullptr : tab_for(workspace, found.path);
  if (tab == nullptr || tab->is_modified() || tab->path.empty() || tab->disk_stamp != file.stamp) {
    tab = &workspace.add_tab(saved ? *saved : found.level);
    tab->path = found.path;
    base_on(*tab, file);
    if (!saved) tab->saved_revision = 0;
  }
  tab->document.replace("Recover unsaved work", found.level);
  workspace.show(tab);
  if (!tab->is_modified()) return;
  tab->version = found.version;
  // No file has the stamp 0, so saving over this one will ask.
  if (found.version.checksum.empty() || found.version.checksum != file.version.checksum) tab->disk_stamp = 0;
}

void recover(Workspace& workspace, const std::vector<Recovery::Found>& found) {
  for (const Recovery::Found& each : found) recover_one(workspace, each);
  if (workspace.recovery.keep_now(workspace.unsaved())) std::ranges::for_each(found, Recovery::discard);
}

}  // namespace

std::string Tab::title() const {
  if (!document.level().name.empty()) return printable(document.level().name);
  return path.empty() && source.empty() ? "Untitled"
                                        : printable(fs::path(path.empty() ? source : path).stem().string());
}

Level starter_level() {
  constexpr Size kSize{12, 9};
  Level level = make_level(kSize);
  const Stack wall({EntitySpec::of("floor"), EntitySpec::of("wall")});
  for (const Cell cell : box_cells({{}, {kSize.width - 1, kSize.height - 1}}, kSize, false))
    level.board.set(cell, wall);
  return level;
}

bool open_path(Workspace& workspace, const std::string& path) {
  const std::string full = full_path(path);
  if (Tab* open = tab_for(workspace, full)) {
    workspace.show(open);
  } else if (!(is_pack(full) ? open_folder(workspace, full) : open_file(workspace, full))) {
    if (file_stamp(full) == 0) std::erase(workspace.settings.recent, full);
    return false;
  }
  workspace.settings.remember_file(full);
  return true;
}

void show_levels(Workspace& workspace, const std::string& path, LevelFile file) {
  tell_of_notes(workspace, file.report.notes);
  if (file.levels.size() == 1) {
    Tab& tab = workspace.add_tab(std::move(file.levels.front()));
    (file.imported ? tab.source : tab.path) = path;
    tab.import_notes = std::move(file.report.notes);
    return;
  }
  // Tabs from an earlier reading of the file may have had another mapping, so the new list does not lead to them.
  for (const auto& tab : workspace.tabs()) {
    if (tab->source.starts_with(path + "#") && !file.report.kinds.empty()) tab->source = path + "#";
  }
  workspace.browser = std::make_unique<Browser>(path, std::move(file.levels), workspace.catalog, workspace.browsing,
                                                std::move(file.report.notes));
  workspace.show(nullptr);
}

bool is_source_of_an_import(const Workspace& workspace, const std::string& path) {
  const auto is_same = [&](const std::string& source) {
    std::error_code error;
    return fs::equivalent(source, path, error) || fs::equivalent(source.substr(0, source.rfind('#')), path, error);
  };
  return (workspace.browser && is_same(workspace.browser->path())) ||
         std::ranges::any_of(workspace.tabs(), [&](const auto& tab) { return is_same(tab->source); });
}

void open_example(Workspace& workspace, const std::string& path) {
  Result<Level> level = load_level(path, workspace.catalog);
  if (!level) return workspace.complain("Cannot open the example", level.error());
  Tab& tab = workspace.add_tab(*std::move(level));
  tab.example = path;
  tab.version.commented = read_file_version(path).commented;
}

std::vector<std::string> example_paths() {
  std::vector<std::string> paths;
  for (const char* folder : {"/levels", "/levels/pieces"}) {
    if (const auto listed = list_pack(data_folder() + folder))
      paths.insert(paths.end(), listed->begin(), listed->end());
  }
  return paths;
}

std::string working_folder(const Workspace& workspace) {
  if (workspace.tab() != nullptr && !workspace.tab()->path.empty())
    return fs::path(workspace.tab()->path).parent_path();
  if (workspace.browser && workspace.browser->is_folder()) return workspace.browser->path();
  return workspace.settings.recent.empty() ? "." : fs::path(workspace.settings.recent.front()).parent_path();
}

void ask_what_to_open(Workspace& workspace, FileRequest::Kind kind) {
  workspace.ask(FileRequest{kind == FileRequest::Kind::open_folder ? "Open a folder of levels" : "Open", kind,
                            level_extensions(), working_folder(workspace), "",
                            [&workspace](const std::string& path) { open_path(workspace, path); }});
}

void save(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  if (tab.path.empty()) return save_as(workspace, tab, then);
  const std::int64_t stamp = file_stamp(tab.path);
  if (stamp == 0 || stamp == tab.disk_stamp) return write_to(workspace, tab, tab.path, then);
  tab.told_stamp = stamp;
  workspace.ask(Question{
      "The file has changed on disk",
      "Something else has written " + tab.path + " since it was opened. Saving would replace that.",
      {{"Save elsewhere...",
        with_tab(workspace, tab, [&workspace, then](Tab& same) { save_as(workspace, same, then); })},
       {"Replace it",
        with_tab(workspace, tab, [&workspace, then](Tab& same) { write_to(workspace, same, same.path, then); })},
       {"Cancel"}}});
}

void save_as(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  std::string name = tab.path.empty() ? safe_file_stem(tab.title()) + ".json" : fs::path(tab.path).filename().string();
  if (!check_replaceable(fs::path(working_folder(workspace)) / name))
    name = fs::path(name).stem().string() + "-level.json";
  workspace.ask(FileRequest{"Save level",
                            FileRequest::Kind::save_file,
                            {".json"},
                            working_folder(workspace),
                            name,
                            [&workspace, key = tab.key, then](const std::string& path) {
                              if (Tab* same = workspace.find_tab(key)) write_to(workspace, *same, path, then);
                            }});
}

void close(Workspace& workspace, Tab& tab) {
  ask_to_save(workspace, tab, with_tab(workspace, tab, [&workspace](Tab& same) { workspace.remove_tab(same); }));
}

void ask_to_replace(Workspace& workspace, const std::string& title, const Error& error,
                    const std::function<void()>& force) {
  const std::optional<std::string> refusal = forcible_refusal(error);
  if (!refusal) return workspace.complain(title, error);
  workspace.ask(Question{"Replace the file?", *refusal + ".", {{"Replace it", force}, {"Cancel"}}});
}

void quit(Workspace& workspace) { quit_from(workspace, 0); }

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

bool notice_change_on_disk(Workspace& workspace, Tab& tab) {
  if (tab.path.empty()) return false;
  const std::int64_t stamp = file_stamp(tab.path);
  if (std::exchange(tab.told_stamp, stamp) == stamp) return false;
  if (stamp == 0) {
    tab.saved_revision = 0;
    workspace.notify(tab.path + " is no longer on disk. Save to put it back.");
  } else if (!tab.is_modified()) {
    reload(workspace, tab);
  } else {
    workspace.ask(Question{
        "The file has changed on disk",
        "Something else has written " + tab.path +
            ", and you have unsaved changes. If you reload it, Undo brings yours back.",
        {{"Reload", with_tab(workspace, tab, [&workspace](Tab& same) { reload(workspace, same); })}, {"Keep mine"}}});
  }
  return true;
}

}  // namespace gridwright::editor
