#pragma once

#include <string>
#include <vector>

#include "engine/language/game_text.hpp"

/// Places in a text of rules that may be a PuzzleScript game's, with its sections. Rows count from 0.
namespace gridwright::editor {

/// Of the step in which saving gives characters to cells that had none.
inline constexpr const char* kLegendLinesLabel = "Add legend lines";

language::Section section_at(const language::GameText& text, std::size_t row);
/// The RULES heading, or the top of a text that has none.
std::size_t first_rule_row(const language::Script& script);
/// Where a new rule goes: after all that the RULES section has, or at the end of a text that has none.
std::size_t new_rule_row(const language::Script& script, const std::vector<std::string>& lines);

}  // namespace gridwright::editor
