#pragma once

#include <string>

#include "app/editor/workspace/workspace.hpp"

/// What the editor does with a play as a whole.
namespace gridwright::editor {

/// Goes back to editing. The recording, breakpoints and watches wait in the tab.
void stop_play(Tab& tab);
/// Replays the waiting play of the level that is showing, in the background, once for each edit.
void check_parked_play(Workspace& workspace);
/// How the branch ends, with no difference given.
ReplayCheck ending_of(const Recording& recording, std::size_t branch);

/// Opens a saved play in a new tab, at its cursor.
bool open_play(Workspace& workspace, const std::string& path);

/// For a play that is showing or parked. `then` runs once it is safely on disk, and not otherwise.
void save_play_of(Workspace& workspace, const Tab& tab, const std::function<void()>& then);

/// `then` runs once the tab's play has nothing to lose.
void ask_about_play(Workspace& workspace, Tab& tab, const std::function<void()>& then);
/// Puts a play of the tab's level in place of the one that it has, with the debugger open.
void show_on_timeline(Workspace& workspace, Tab& tab, Timeline timeline);

/// These are for the play that is showing.
void save_play_as(Workspace& workspace);
void save_transcript_as(Workspace& workspace);
void export_gif(Workspace& workspace);
void open_state_as_level(Workspace& workspace);

/// Such as "turn 3", or "turn 3, after 4 systems" inside it. With several branches it names the branch too.
std::string point_text(const Recording& recording, Point point);

}  // namespace gridwright::editor
