#pragma once

#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"

/// Bringing playtests in. Each is copied to the folder of its levels' playtests, which is all that the panel reads.
namespace gridwright::editor {

/// Whether it is a playtest's file, sound or damaged, or a folder that has such files and no level.
bool holds_playtests(const std::string& path);
/// Takes those out of `paths`.
std::vector<std::string> take_playtests(std::vector<std::string>& paths);

/// Files or folders. It finds their levels, or asks for them. False after saying why none could be read or kept.
bool add_playtests(Workspace& workspace, const std::vector<std::string>& paths);
void ask_for_playtests(Workspace& workspace);
void paste_playtests(Workspace& workspace);

}  // namespace gridwright::editor
