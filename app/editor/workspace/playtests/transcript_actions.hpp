#pragma once

#include <string>

#include "app/editor/workspace/workspace.hpp"

namespace gridwright::editor {

/// Whether the file is a transcript, sound or damaged.
bool is_transcript_file(const std::string& path);
/// Finds its level, or asks for it, and shows it on the timeline there. False after saying why it cannot be read.
bool open_transcript(Workspace& workspace, const std::string& path);

}  // namespace gridwright::editor
