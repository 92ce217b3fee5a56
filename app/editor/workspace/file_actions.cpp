#include "app/editor/workspace/file_actions.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "app/common/image_copies.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "app/editor/workspace/playtests/playtest_actions.hpp"
#include "app/editor/workspace/playtests/transcript_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright::editor {
namespace {

std::string full_path(const std::string& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

/// A tab may be closed while a question about it waits, so answers find it again by its key.
std::function<void()> with_tab(Workspace& workspace, const Tab& tab, std::function<void(Tab&)> act) {
  return [&workspace, key = tab.key, act = std::move(act)] {
    if (Tab* found = workspace.find_tab(key)) act(*found);
  };
}

/// Outside the project's folder that makes a copy which stands alone. Inside, the level moves, and is listed.
void write_in_project(Workspace& workspace, Tab& tab, const std::string& path, const std::function<void()>& then) {
  OpenProject& project = *workspace.project_of(tab);
  const std::string file = file_in(project.document->project(), path);
  const Tab* other = tab_of(workspace, project, file);
  Result<Done> is_free = check_replaceable(path);
  if (project.document->is_own_file(file)) is_free = Error{path, "", "not replaced, as it is part of the project"};
  if (other != nullptr && other != &tab) is_free = Error{path, "", "not replaced, as it is open in another tab"};
  if (!is_free) return workspace.complain("The level was not saved", is_free.error());
  const auto list = [&](Project& changed) {
    if (std::ranges::count(changed.levels, file, &ListedLevel::file) == 0)
      changed.levels.push_back({file, changed.levels.empty() ? "" : changed.levels.back().chapter});
  };
  const bool is_new = other == nullptr || project.document->contents().stamp(file) == 0;
  if (const Refusal refusal = is_new ? project.document->edit({.label = "Add level", .change = list}) : Refusal())
    return workspace.complain("The level was not saved", {"", "", *refusal});
  tab.path = path;
  join_project(tab, project);
  tab.told_stamp = tab.disk_stamp = file_stamp(path);
  if (is_new) tab.saved_revision = 0;
  save_project_with(workspace, project, {tab.key}, then);
}

/// A listed level that names no project may have been opened from what the project had waiting for its file. Once it
/// is saved, that is no longer to be written.
void drop_staged_text(Workspace& workspace, Tab& tab) {
  if (tab.document.project() != nullptr) return;
  const FileText staged = std::exchange(tab.staged, nullptr);
  for (const auto& project : workspace.projects()) {
    ProjectDocument& document = *project->document;
    const std::string file = file_in(document.project(), tab.path);
    const auto waiting = document.contents().unsaved->find(file);
    if (staged != nullptr && waiting != document.contents().unsaved->end() && waiting->second.after == staged)
      std::ignore = document.take_from_disk(file);
  }
}

void write_to(Workspace& workspace, Tab& tab, const std::string& path, const std::function<void()>& then) {
  const ProjectDocument* project = tab.document.project();
  const bool is_outside = project != nullptr && file_in(project->project(), path).starts_with("../");
  const Result<std::optional<Level>> with_copies = with_images_copied(tab.document.level(), path);
  if (!with_copies) return workspace.complain("The level was not saved", with_copies.error());
  if (*with_copies && (!is_outside || path == tab.path))
    tab.document.edit("Copy images", [&](Draft& draft) { draft.level.art = (*with_copies)->art; });
  if (project != nullptr && (path == tab.path ? project->is_modified() || file_stamp(path) == 0 : !is_outside))
    return write_in_project(workspace, tab, path, then);
  const auto saved =
      save_with_comments(with_copies->value_or(tab.document.level()), path, *tab.version.commented, workspace.catalog);
  if (!saved) {
    workspace.ask(
        Question{"The level was not saved",
                 saved.error().text() + "\n\nYour work is still here, and the file is as it was.",
                 {{"Save elsewhere...",
                   with_tab(workspace, tab, [&workspace, then](Tab& same) { save_as(workspace, same, then); })},
                  {"Close"}}});
    return;
  }
  if (is_outside && path != tab.path) {
    workspace.notify("Saved a copy that needs no project, as " + fs::path(path).filename().string());
    if (then) then();
    return;
  }
  tab.path = path;
  tab.source.clear();
  drop_staged_text(workspace, tab);
  base_on(tab, FileSighting(path));
  workspace.settings.remember_file(path);
  workspace.notify("Saved " + fs::path(path).filename().string());
  workspace.recovery.keep(workspace.unsaved());
  if (then) then();
}

/// Asks about the level and then about its play, as far as either has something to lose.
void ask_to_save(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  const auto next = with_tab(workspace, tab, [&workspace, then](Tab& same) { ask_about_play(workspace, same, then); });
  if (!tab.is_modified()) return next();
  workspace.show(&tab);
  const bool is_deleted = is_deleted_from_game(tab);
  workspace.ask(Question{"Unsaved changes",
                         is_deleted ? putting_back_text(tab) : "Save the changes to " + tab.title() + "?",
                         {{is_deleted ? "Put it back" : "Save",
                           with_tab(workspace, tab, [&workspace, next](Tab& same) { save(workspace, same, next); })},
                          {"Discard", next},
                          {"Cancel"}}});
}

void ask_to_save_projects(Workspace& workspace, std::size_t first) {
  if (first >= workspace.projects().size()) {
    workspace.quitting = true;
    return;
  }
  ask_to_save_project(workspace, *workspace.projects()[first],
                      [&workspace, first] { ask_to_save_projects(workspace, first + 1); });
}

/// A level that was read from its own file has the project as that is on disk.
void join_its_project(Workspace& workspace, Tab& tab) {
  const std::optional<Membership>& membership = tab.document.level().membership;
  if (!membership || tab.path.empty()) return;
  if (OpenProject* project = open_project(workspace, membership->project->folder)) join_project(tab, *project);
}

/// The open project that has changes waiting for this file, which is then read from there.
OpenProject* project_staging(const Workspace& workspace, const std::string& path) {
  for (const auto& project : workspace.projects()) {
    const ProjectDocument& document = *project->document;
    const std::string file = file_in(document.project(), path);
    if (document.contents().unsaved->contains(file) && !document.is_own_file(file)) return project.get();
  }
  return nullptr;
}

bool show_project_at(Workspace& workspace, const std::string& path) {
  OpenProject* project = open_project(workspace, path);
  if (project != nullptr) workspace.show_project(project);
  return project != nullptr;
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

bool open_for_mending(Workspace& workspace, const std::string& path, const FileSighting& file) {
  constexpr std::size_t kMostTold = 8;
  Result<MendableLevel> opened = load_for_mending(path, workspace.catalog);
  if (!opened) return false;
  Tab& tab = workspace.add_tab(std::move(opened->level));
  tab.path = path;
  base_on(tab, file);
  join_its_project(workspace, tab);
  tab.saved_revision = 0;
  opened->changes.resize(std::min(opened->changes.size(), kMostTold));
  workspace.ask(Question{
      "Opened with mistakes",
      printable(path) + "\n\n" + join(opened->changes, "\n") +
          "\n\nNothing is lost: what was set aside stays in the file until you remove it in the Problems panel."});
  return true;
}

}  // namespace

Tab* tab_for(const Workspace& workspace, const std::string& path) {
  for (const auto& tab : workspace.tabs()) {
    std::error_code error;
    if (tab->path == path || tab->source == path || fs::equivalent(tab->path, path, error)) return tab.get();
  }
  return nullptr;
}

void base_on(Tab& tab, const FileSighting& file) {
  tab.saved_revision = tab.document.own_revision();
  tab.told_stamp = tab.disk_stamp = file.stamp;
  tab.version = file.version;
}

void reload(Workspace& workspace, Tab& tab) {
  const FileSighting file(tab.path);
  ProjectDocument* project = tab.document.project();
  const Result<Done> taken = project != nullptr ? project->take_from_disk(tab.document.file()) : Done{};
  Result<Level> level = !taken               ? taken.error()
                        : project != nullptr ? project->contents().level(tab.document.file())
                                             : load_level(tab.path, workspace.catalog);
  if (!level) {
    tab.saved_revision = 0;
    return workspace.notify("Changed on disk, and cannot be read: " + level.error().text());
  }
  stop_play(tab);
  tab.document.replace("Reload from disk", *std::move(level));
  base_on(tab, file);
  join_its_project(workspace, tab);
  workspace.notify(tab.title() + " changed on disk and was reloaded. Undo brings back what was here.");
}

bool open_file(Workspace& workspace, const std::string& path) {
  if (OpenProject* project = project_staging(workspace, path))
    return open_project_level(workspace, *project, file_in(project->document->project(), path)) != nullptr;
  const FileSighting seen(path);
  Result<LevelFile> file = load_levels(path, {}, workspace.catalog);
  if (!file && is_play_file(path)) return open_play(workspace, path);
  if (!file && is_transcript_file(path)) return open_transcript(workspace, path);
  if (!file && file.error().kind == Error::Kind::invalid && open_for_mending(workspace, path, seen)) return true;
  if (!file) {
    workspace.complain("Cannot open the file", file.error());
    return false;
  }
  if (const std::string unknown = file->report.unknown_text(3); !unknown.empty())
    workspace.notify("Kept as decoration: " + printable(unknown) + ". File > Import can map them to pieces.");
  const bool is_own = !file->imported;
  show_levels(workspace, path, *std::move(file));
  if (!is_own) return true;
  base_on(*workspace.tab(), seen);
  join_its_project(workspace, *workspace.tab());
  return true;
}

std::string Tab::title() const {
  if (document.is_in_game()) {
    const Project& game = document.project()->project();
    const std::size_t place = place_of(game, document.file());
    return place < game.levels.size() ? game_level_title(place) : "Deleted level";
  }
  if (!document.level().name.empty()) return printable(document.level().name);
  return path.empty() && source.empty() ? "Untitled"
                                        : printable(fs::path(path.empty() ? source : path).stem().string());
}

Level starter_level(Size size) {
  Level level = make_level(size);
  const Stack wall({EntitySpec::of("floor"), EntitySpec::of("wall")});
  for (const Cell cell : box_cells({{}, {size.width - 1, size.height - 1}}, size, false)) level.board.set(cell, wall);
  return level;
}

bool open_path(Workspace& workspace, const std::string& path) {
  const std::string full = full_path(path);
  if (holds_playtests(full)) return add_playtests(workspace, {full});
  const bool is_game = is_game_file(full);
  if (Tab* open = is_game ? nullptr : tab_for(workspace, full)) {
    workspace.show(open);
  } else if (is_game || is_project(full)
                 ? !show_project_at(workspace, full)
                 : !(is_pack(full) ? open_folder(workspace, full) : open_file(workspace, full))) {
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
  if (workspace.project() != nullptr) return workspace.project()->document->project().folder;
  if (workspace.browser && workspace.browser->is_folder()) return workspace.browser->path();
  return workspace.settings.recent.empty() ? "." : fs::path(workspace.settings.recent.front()).parent_path();
}

void ask_what_to_open(Workspace& workspace, FileRequest::Kind kind) {
  workspace.ask(FileRequest{kind == FileRequest::Kind::open_folder ? "Open a folder of levels" : "Open", kind,
                            level_extensions(), working_folder(workspace), "",
                            [&workspace](const std::string& path) { open_path(workspace, path); }});
}

void save(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  if (tab.document.is_in_game()) return save_game_level(workspace, tab, then);
  if (tab.path.empty()) return save_as(workspace, tab, then);
  if (OpenProject* project = workspace.project_of(tab); project != nullptr && project->document->is_modified() &&
                                                        project->document->contents().stamp(tab.document.file()) != 0)
    return save_project_with(workspace, *project,
                             tab.is_modified() ? std::vector{tab.key} : std::vector<std::uint64_t>(), then);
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
  if (tab.document.is_in_game()) return save_game_copy(workspace, *workspace.project_of(tab));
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

void ask_to_save_tabs(Workspace& workspace, std::vector<std::uint64_t> keys, const std::function<void()>& then) {
  while (!keys.empty()) {
    Tab* tab = workspace.find_tab(keys.front());
    keys.erase(keys.begin());
    if (tab != nullptr && (tab->is_modified() || tab->has_unsaved_play()))
      return ask_to_save(workspace, *tab, [&workspace, keys, then] { ask_to_save_tabs(workspace, keys, then); });
  }
  then();
}

void quit(Workspace& workspace) {
  std::vector<std::uint64_t> keys;
  for (const auto& tab : workspace.tabs()) keys.push_back(tab->key);
  ask_to_save_tabs(workspace, keys, [&workspace] { ask_to_save_projects(workspace, 0); });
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
