#pragma once

#include "app/editor/workspace/workspace.hpp"

/// From a PuzzleScript game to a project, and back.
namespace gridwright::editor {

/// Asks for a new folder, makes a project there of the game in front with its unsaved edits, and opens that.
void make_project_of_game(Workspace& workspace);
/// The project in front with its unsaved edits, or else the level. Says why not before it asks where.
void export_to_puzzlescript(Workspace& workspace);

}  // namespace gridwright::editor
