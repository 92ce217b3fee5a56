#pragma once

#include <string>

#include "app/editor/core/playtests/playtests.hpp"
#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {

Panel playtests_panel();
/// Across the levels in front, for the panel and for the tab of a project or a folder.
void draw_playtest_overview(Ui& ui);

/// The buttons that add playtests, and the progress. If there is none yet it says how to get some, and returns false.
/// It counts the attempts at `level`, or with none at all the levels.
bool draw_playtest_heading(Ui& ui, const Playtests::Row* level = nullptr);
/// The files that could not be read, and how many attempts are at none of the levels.
void draw_playtest_problems(Ui& ui);
/// "3 won, 2 gave up", as a bar and in words.
void draw_outcome_bar(const Ui& ui, const playtest::LevelReport& report, ImVec2 first, float width);
std::string outcomes_text(const playtest::LevelReport& report);
/// Of the players who won, against the minimum. Empty if none did.
std::string winning_text(const Ui& ui, const playtest::LevelReport& report);

struct RowLine {
  std::string words;
  ImU32 colour = 0;  ///< 0 for that of ordinary text.
};
/// A row of wrapped lines to click on, with `mark` in its margin.
bool lines_row(Ui& ui, const std::string& name, const RowLine& mark, std::vector<RowLine> lines, const Tip& help,
               bool is_selected = false);
/// The same with each line cut to fit, so that the rows of a long list have one height.
bool cut_lines_row(Ui& ui, const std::string& name, const RowLine& mark, std::vector<RowLine> lines, const Tip& help,
                   bool is_selected);

}  // namespace gridwright::editor
