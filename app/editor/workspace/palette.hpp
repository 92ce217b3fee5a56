#pragma once

#include <string>
#include <vector>

#include "app/editor/workspace/brushes.hpp"
#include "app/editor/workspace/workspace.hpp"

/// The palette of the level that is showing.
namespace gridwright::editor {

/// The project's brushes, the built-in ones and the level's own, in that order. The digit keys choose the first ten
/// that are not hidden, so they are the same in every level of a game.
std::vector<Brush> palette_of(const Workspace& workspace);

/// The project's list, or outside one that of the settings.
const std::vector<std::string>& hidden_brushes(const Workspace& workspace);
void set_brushes_hidden(Workspace& workspace, const std::vector<std::string>& names, bool are_hidden);
/// All that the game has not made its own, or only those of them that are not on this board.
void hide_built_in_brushes(Workspace& workspace, bool keeps_used = false);

}  // namespace gridwright::editor
