#pragma once

#include "app/editor/ui/ui.hpp"
#include "app/editor/workspace/level_table.hpp"

/// How the project's tab words and colours a level's measures.
namespace gridwright::editor {

struct CellText {
  std::string words;
  ImU32 colour = 0;
};

bool is_hidden(const Ui& ui, const LevelColumn& column);
/// A measure that is no longer known to be true is faint, and a verdict is not given at all.
CellText cell_text(const Ui& ui, const LevelColumn& column, const LevelSurvey::Row& row);
/// Such as "3  Orchard".
std::string numbered_name(const LevelSurvey& survey, std::size_t place);

/// Drawn, and cut to the width. It takes no room in the layout.
void put_text(ImVec2 at, float width, const std::string& words, ImU32 colour);
/// The same, ending at the right of that width.
void put_text_right(ImVec2 at, float width, const std::string& words, ImU32 colour);

/// For the control just drawn, which stands for a level: a click selects it in the table, and a double click opens it.
void lead_to_level(Ui& ui, OpenProject& project, const std::string& file);

}  // namespace gridwright::editor
