#pragma once

#include <functional>
#include <string>

#include "app/editor/workspace/workspace.hpp"

namespace gridwright {
struct LevelFile;
}

/// Opening, saving and closing, with the questions that keep work from being lost.
namespace gridwright::editor {

/// A floor with walls round it.
Level starter_level(Size size = {12, 9});

/// A level, a project or a game opens in a tab, and a folder or a many-level file in the browser. Says what is wrong if
/// it cannot.
bool open_path(Workspace& workspace, const std::string& path);
/// The same for a file that is not open.
bool open_file(Workspace& workspace, const std::string& path);
/// Null if the file is not open.
Tab* tab_for(const Workspace& workspace, const std::string& path);
/// Makes the tab's level, as it is, the one that its file holds.
void base_on(Tab& tab, const FileSighting& file);
/// As an undo step.
void reload(Workspace& workspace, Tab& tab);
/// One level in a new tab, or many in the browser.
void show_levels(Workspace& workspace, const std::string& path, LevelFile file);
/// Whether an open level, or the browser's list, was imported from this file.
bool is_source_of_an_import(const Workspace& workspace, const std::string& path);
/// A copy of a bundled level, so that saving asks where.
void open_example(Workspace& workspace, const std::string& path);
std::vector<std::string> example_paths();
void ask_what_to_open(Workspace& workspace, FileRequest::Kind kind);

/// `then` runs once the level is safely on disk, and not otherwise.
void save(Workspace& workspace, Tab& tab, const std::function<void()>& then = {});
void save_as(Workspace& workspace, Tab& tab, const std::function<void()>& then = {});
void close(Workspace& workspace, Tab& tab);
/// Asks about each that has something to lose. They stay open, in case the last answer is Cancel.
void ask_to_save_tabs(Workspace& workspace, std::vector<std::uint64_t> keys, const std::function<void()>& then);
void quit(Workspace& workspace);
/// Asks about a file that the guard would not replace, and calls `force` if told to. Complains of any other error.
void ask_to_replace(Workspace& workspace, const std::string& title, const Error& error,
                    const std::function<void()>& force);

/// Offers what a crash left unsaved.
void offer_recovery(Workspace& workspace);
/// Reloads an unmodified level whose file has changed, and asks about a modified one. Returns whether it had changed.
bool notice_change_on_disk(Workspace& workspace, Tab& tab);

/// Where a file dialog starts.
std::string working_folder(const Workspace& workspace);

/// The `Tab::source` of one level of a many-level file.
std::string source_in_browser(const Browser& browser, std::size_t index);
void open_from_browser(Workspace& workspace, std::size_t index);
// A many-level file is another tool's and is never rewritten, so these first offer to copy it into a folder.
void add_to_browser(Workspace& workspace);
void rename_in_browser(Workspace& workspace, std::size_t index);
void move_in_browser(Workspace& workspace, std::size_t from, std::size_t to);

}  // namespace gridwright::editor
