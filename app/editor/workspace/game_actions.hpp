#pragma once

#include <functional>
#include <span>
#include <string>

#include "app/editor/workspace/workspace.hpp"

/// What is done for a PuzzleScript game beside all that is done for any project.
namespace gridwright::editor {

/// The game whose tab, or one of whose levels, is in front. Null if there is none.
OpenProject* game_in_front(const Workspace& workspace);
void tell_of_game_warnings(Workspace& workspace, const GameFile& file);
/// In a new tab. Null after saying why not.
Tab* open_game_level(Workspace& workspace, OpenProject& game, const std::string& part);
/// Makes the brush one of the objects of the game in front.
void hold_game_brush(Workspace& workspace);
/// They follow the level in front, as one undo step. Returns their parts, or none after saying why not.
std::vector<std::string> add_game_levels(Workspace& workspace, OpenProject& game, std::span<const Level> levels);

/// Those of the last turn. When a game's last level has been won, its closing ones follow.
std::vector<std::string> messages_in_play(const Workspace& workspace);

/// False for a level of no game, and for one that has been deleted from its game.
bool is_listed_in_game(const Tab& tab);
bool is_deleted_from_game(const Tab& tab);
/// For a question about a deleted level: says where saving it would put it.
std::string putting_back_text(const Tab& tab);
/// The game with the edits in all its tabs. In the tab of a deleted level, it asks whether to put that back.
void save_game_from(Workspace& workspace, Tab& tab);
/// The game with this level's edits, and without those in its other tabs. A deleted level is put back, as the last.
void save_game_level(Workspace& workspace, Tab& tab, const std::function<void()>& then);
/// What saving all of it would write.
Result<std::string> edited_game_text(const Workspace& workspace, const OpenProject& game);
/// Asks where, and writes that there.
void save_game_copy(Workspace& workspace, OpenProject& game);
/// With the edits in its tabs.
Recovery::Unsaved unsaved_game(const Workspace& workspace, const OpenProject& game);

}  // namespace gridwright::editor
