#include "app/editor/workspace/file_actions.hpp"

#include <algorithm>
#include <filesystem>

#include "app/common/data_folder.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/interchange/overwrite_guard.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {
namespace {

namespace fs = std::filesystem;

std::string full_path(const std::string& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

Tab* tab_for(const Editor& editor, const std::string& path) {
  for (const auto& tab : editor.tabs()) {
    std::error_code error;
    if (tab->path == path || tab->source == path || fs::equivalent(tab->path, path, error)) return tab.get();
  }
  return nullptr;
}

/// A tab may be closed while a question about it waits, so answers find it again by its key.
std::function<void()> with_tab(Editor& editor, const Tab& tab, std::function<void(Tab&)> act) {
  return [&editor, key = tab.key, act = std::move(act)] {
    if (Tab* found = editor.find_tab(key)) act(*found);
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

void write_to(Editor& editor, Tab& tab, const std::string& path, const std::function<void()>& then) {
  const auto saved = save_with_comments(tab.document.level(), path, *tab.version.commented, editor.catalog);
  if (!saved) {
    editor.ask(Question{
        "The level was not saved",
        saved.error().text() + "\n\nYour work is still here, and the file is as it was.",
        {{"Save elsewhere...", with_tab(editor, tab, [&editor, then](Tab& same) { save_as(editor, same, then); })},
         {"Close"}}});
    return;
  }
  tab.path = path;
  tab.source.clear();
  base_on(tab, Sighting(path));
  editor.settings.remember_file(path);
  editor.notify("Saved " + fs::path(path).filename().string());
  editor.recovery.keep(editor.unsaved());
  if (then) then();
}

void reload(Editor& editor, Tab& tab) {
  const Sighting file(tab.path);
  Result<Level> level = load_level(tab.path);
  if (!level) {
    tab.saved_revision = 0;
    return editor.notify("Changed on disk, and cannot be read: " + level.error().text());
  }
  stop_play(tab);
  tab.document.replace("Reload from disk", *std::move(level));
  base_on(tab, file);
  editor.notify(tab.title() + " changed on disk and was reloaded. Undo brings back what was here.");
}

void ask_about_play(Editor& editor, Tab& tab, const std::function<void()>& then) {
  if (!tab.has_unsaved_play()) return then();
  editor.show(&tab);
  editor.ask(Question{
      "Unsaved play",
      "The play of " + tab.title() + " has bookmarks or branches. Save it, to open it again later?",
      {{"Save the play...", with_tab(editor, tab, [&editor, then](Tab& same) { save_play_of(editor, same, then); })},
       {"Discard", then},
       {"Cancel"}}});
}

/// Asks about the level and then about its play, as far as either has something to lose.
void ask_to_save(Editor& editor, Tab& tab, const std::function<void()>& then) {
  const auto next = with_tab(editor, tab, [&editor, then](Tab& same) { ask_about_play(editor, same, then); });
  if (!tab.is_modified()) return next();
  editor.show(&tab);
  editor.ask(Question{"Unsaved changes",
                      "Save the changes to " + tab.title() + "?",
                      {{"Save", with_tab(editor, tab, [&editor, next](Tab& same) { save(editor, same, next); })},
                       {"Discard", next},
                       {"Cancel"}}});
}

/// Tabs that were discarded stay open until the last answer, in case that is Cancel.
void quit_from(Editor& editor, std::size_t first) {
  for (std::size_t i = first; i < editor.tabs().size(); ++i) {
    Tab& tab = *editor.tabs()[i];
    if (tab.is_modified() || tab.has_unsaved_play())
      return ask_to_save(editor, tab, [&editor, i] { quit_from(editor, i + 1); });
  }
  editor.quitting = true;
}

/// A notice has room for a few. The Problems panel lists them all.
void tell_of_notes(Editor& editor, const std::vector<std::string>& notes) {
  constexpr std::size_t kMostTold = 3;
  if (notes.empty()) return;
  const auto told = static_cast<std::ptrdiff_t>(std::min(notes.size(), kMostTold));
  const std::string more =
      notes.size() > kMostTold ? "; and " + std::to_string(notes.size() - kMostTold) + " more" : "";
  editor.notify(
      "Import notes, listed under each level's Problems: " + join({notes.begin(), notes.begin() + told}, "; ") + more);
}

bool open_folder(Editor& editor, const std::string& path) {
  std::error_code error;
  const std::string folder = fs::is_directory(path, error) ? path : fs::path(path).parent_path().string();
  auto browser = std::make_unique<Browser>(folder, std::vector<Level>{}, editor.catalog, editor.browsing);
  if (const Result<bool> read = browser->refresh(); !read) {
    editor.complain("Cannot open the folder", read.error());
    return false;
  }
  for (const Error& warning : pack_warnings(folder)) editor.notify(warning.text());
  tell_of_notes(editor, browser->import_notes());
  editor.browser = std::move(browser);
  editor.show(nullptr);
  return true;
}

bool open_for_mending(Editor& editor, const std::string& path, const Sighting& file) {
  constexpr std::size_t kMostTold = 8;
  Result<MendableLevel> opened = load_for_mending(path);
  if (!opened) return false;
  Tab& tab = editor.add_tab(std::move(opened->level));
  tab.path = path;
  base_on(tab, file);
  tab.saved_revision = 0;
  opened->changes.resize(std::min(opened->changes.size(), kMostTold));
  editor.ask(Question{
      "Opened with mistakes",
      printable(path) + "\n\n" + join(opened->changes, "\n") +
          "\n\nNothing is lost: what was set aside stays in the file until you remove it in the Problems panel."});
  return true;
}

bool open_file(Editor& editor, const std::string& path) {
  const Sighting seen(path);
  Result<LevelFile> file = load_levels(path, {}, editor.catalog);
  if (!file && is_play_file(path)) return open_play(editor, path);
  if (!file && file.error().kind == Error::Kind::invalid && open_for_mending(editor, path, seen)) return true;
  if (!file) {
    editor.complain("Cannot open the file", file.error());
    return false;
  }
  if (const std::string unknown = file->report.unknown_text(3); !unknown.empty())
    editor.notify("Kept as decoration: " + printable(unknown) + ". File > Import can map them to pieces.");
  const bool is_own = !file->imported;
  show_levels(editor, path, *std::move(file));
  if (is_own) base_on(*editor.tab(), seen);
  return true;
}

/// On top of the saved file, where there is one, so that undo leads back to it.
void recover_one(Editor& editor, const Recovery::Found& found) {
  const Sighting file(found.path);
  const Result<Level> saved = load_level(found.path);
  Tab* tab = found.path.empty() ? nullptr : tab_for(editor, found.path);
  if (tab == nullptr || tab->is_modified() || tab->path.empty() || tab->disk_stamp != file.stamp) {
    tab = &editor.add_tab(saved ? *saved : found.level);
    tab->path = found.path;
    base_on(*tab, file);
    if (!saved) tab->saved_revision = 0;
  }
  tab->document.replace("Recover unsaved work", found.level);
  editor.show(tab);
  if (!tab->is_modified()) return;
  tab->version = found.version;
  // No file has the stamp 0, so saving over this one will ask.
  if (found.version.checksum.empty() || found.version.checksum != file.version.checksum) tab->disk_stamp = 0;
}

void recover(Editor& editor, const std::vector<Recovery::Found>& found) {
  for (const Recovery::Found& each : found) recover_one(editor, each);
  if (editor.recovery.keep_now(editor.unsaved())) std::ranges::for_each(found, Recovery::discard);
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

bool open_path(Editor& editor, const std::string& path) {
  const std::string full = full_path(path);
  if (Tab* open = tab_for(editor, full)) {
    editor.show(open);
  } else if (!(is_pack(full) ? open_folder(editor, full) : open_file(editor, full))) {
    if (file_stamp(full) == 0) std::erase(editor.settings.recent, full);
    return false;
  }
  editor.settings.remember_file(full);
  return true;
}

void show_levels(Editor& editor, const std::string& path, LevelFile file) {
  tell_of_notes(editor, file.report.notes);
  if (file.levels.size() == 1) {
    Tab& tab = editor.add_tab(std::move(file.levels.front()));
    (file.imported ? tab.source : tab.path) = path;
    tab.import_notes = std::move(file.report.notes);
    return;
  }
  // Tabs from an earlier reading of the file may have had another mapping, so the new list does not lead to them.
  for (const auto& tab : editor.tabs()) {
    if (tab->source.starts_with(path + "#") && !file.report.kinds.empty()) tab->source = path + "#";
  }
  editor.browser = std::make_unique<Browser>(path, std::move(file.levels), editor.catalog, editor.browsing,
                                             std::move(file.report.notes));
  editor.show(nullptr);
}

bool is_source_of_an_import(const Editor& editor, const std::string& path) {
  const auto is_same = [&](const std::string& source) {
    std::error_code error;
    return fs::equivalent(source, path, error) || fs::equivalent(source.substr(0, source.rfind('#')), path, error);
  };
  return (editor.browser && is_same(editor.browser->path())) ||
         std::ranges::any_of(editor.tabs(), [&](const auto& tab) { return is_same(tab->source); });
}

void open_example(Editor& editor, const std::string& path) {
  Result<Level> level = load_level(path);
  if (!level) return editor.complain("Cannot open the example", level.error());
  Tab& tab = editor.add_tab(*std::move(level));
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

std::string working_folder(const Editor& editor) {
  if (editor.tab() != nullptr && !editor.tab()->path.empty()) return fs::path(editor.tab()->path).parent_path();
  if (editor.browser && editor.browser->is_folder()) return editor.browser->path();
  return editor.settings.recent.empty() ? "." : fs::path(editor.settings.recent.front()).parent_path();
}

void ask_what_to_open(Editor& editor, FileRequest::Kind kind) {
  editor.ask(FileRequest{kind == FileRequest::Kind::open_folder ? "Open a folder of levels" : "Open", kind,
                         level_extensions(), working_folder(editor), "",
                         [&editor](const std::string& path) { open_path(editor, path); }});
}

void save(Editor& editor, Tab& tab, const std::function<void()>& then) {
  if (tab.path.empty()) return save_as(editor, tab, then);
  const std::int64_t stamp = file_stamp(tab.path);
  if (stamp == 0 || stamp == tab.disk_stamp) return write_to(editor, tab, tab.path, then);
  tab.told_stamp = stamp;
  editor.ask(Question{
      "The file has changed on disk",
      "Something else has written " + tab.path + " since it was opened. Saving would replace that.",
      {{"Save elsewhere...", with_tab(editor, tab, [&editor, then](Tab& same) { save_as(editor, same, then); })},
       {"Replace it", with_tab(editor, tab, [&editor, then](Tab& same) { write_to(editor, same, same.path, then); })},
       {"Cancel"}}});
}

void save_as(Editor& editor, Tab& tab, const std::function<void()>& then) {
  std::string name = tab.path.empty() ? safe_file_stem(tab.title()) + ".json" : fs::path(tab.path).filename().string();
  if (!check_replaceable(fs::path(working_folder(editor)) / name))
    name = fs::path(name).stem().string() + "-level.json";
  editor.ask(FileRequest{"Save level",
                         FileRequest::Kind::save_file,
                         {".json"},
                         working_folder(editor),
                         name,
                         [&editor, key = tab.key, then](const std::string& path) {
                           if (Tab* same = editor.find_tab(key)) write_to(editor, *same, path, then);
                         }});
}

void close(Editor& editor, Tab& tab) {
  ask_to_save(editor, tab, with_tab(editor, tab, [&editor](Tab& same) { editor.remove_tab(same); }));
}

void ask_to_replace(Editor& editor, const std::string& title, const Error& error, const std::function<void()>& force) {
  const std::optional<std::string> refusal = forcible_refusal(error);
  if (!refusal) return editor.complain(title, error);
  editor.ask(Question{"Replace the file?", *refusal + ".", {{"Replace it", force}, {"Cancel"}}});
}

void quit(Editor& editor) { quit_from(editor, 0); }

void offer_recovery(Editor& editor) {
  const std::vector<Recovery::Found> found = editor.recovery.find_abandoned(
      [&](const Error& error) { editor.notify("Unsaved work that cannot be recovered here: " + error.text()); });
  if (found.empty()) return;
  std::string text = "The editor ended with unsaved changes to:\n";
  for (const Recovery::Found& each : found) {
    const std::string name = each.level.name.empty() ? "Untitled" : each.level.name;
    text += "\n    " + printable(each.path.empty() ? name + " (never saved)" : each.path);
  }
  editor.ask(Question{"Recover unsaved work?",
                      text,
                      {{"Recover", [&editor, found] { recover(editor, found); }},
                       {"Discard", [found] { std::ranges::for_each(found, Recovery::discard); }},
                       {"Ask next time"}}});
}

bool notice_change_on_disk(Editor& editor, Tab& tab) {
  if (tab.path.empty()) return false;
  const std::int64_t stamp = file_stamp(tab.path);
  if (std::exchange(tab.told_stamp, stamp) == stamp) return false;
  if (stamp == 0) {
    tab.saved_revision = 0;
    editor.notify(tab.path + " is no longer on disk. Save to put it back.");
  } else if (!tab.is_modified()) {
    reload(editor, tab);
  } else {
    editor.ask(
        Question{"The file has changed on disk",
                 "Something else has written " + tab.path +
                     ", and you have unsaved changes. If you reload it, Undo brings yours back.",
                 {{"Reload", with_tab(editor, tab, [&editor](Tab& same) { reload(editor, same); })}, {"Keep mine"}}});
  }
  return true;
}

}  // namespace gridwright::editor
