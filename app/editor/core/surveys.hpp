#pragma once

namespace gridwright::editor {

class Editor;

/// Runs the surveys of the open projects, behind the search of the level in front. Returns whether there is news to
/// draw.
bool update_surveys(Editor& editor);
bool has_surveys_to_finish(const Editor& editor);
/// Blocks until they have all caught up.
void settle_surveys(Editor& editor);

}  // namespace gridwright::editor
