#include <fmt/core.h>

#include <algorithm>

#include "app/editor/core/searches.hpp"
#include "app/editor/panels/playtests/playtest_views.hpp"
#include "engine/base/text.hpp"
#include "engine/playtest/wording.hpp"

namespace gridwright::editor {
namespace {

using playtest::AttemptReport;
using playtest::LevelReport;

void open_attempt_later(Ui& ui, const Playtests::Row& row, const AttemptReport& attempt,
                        std::optional<playtest::Moment> moment = {}) {
  ui.later([&ui, level = row.level, attempt, moment] { ui.editor.searches->playtests->open(level, attempt, moment); });
}

void playtest_section(const Ui& ui, const std::string& title, const std::string& help) {
  ImGui::Separator();
  heading(ui, title);
  tip(help);
}

/// Only the rows that are in view are drawn. They must all have one height.
template <class Draw>
void draw_rows_in_view(std::size_t count, Draw draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw(static_cast<std::size_t>(i));
  }
}

/// Each click goes on to the next attempt with that move.
void open_next_case(Ui& ui, const Playtests::Row& row, const LevelReport& report, const playtest::FatalMove& fatal,
                    bool is_loss) {
  const playtest::Attempt* opened = ui.editor.searches->playtests->opened();
  std::size_t next = 0;
  for (std::size_t i = 0; i < fatal.cases.size(); ++i) {
    if (report.attempts[fatal.cases[i].attempt].attempt.get() == opened) next = (i + 1) % fatal.cases.size();
  }
  const auto [place, index] = fatal.cases.at(next);
  const AttemptReport& attempt = report.attempts[place];
  open_attempt_later(ui, row, attempt, is_loss ? attempt.losses[index].moment : attempt.stretches[index].began);
}

void draw_moves(Ui& ui, const Playtests::Row& row, const LevelReport& report, bool is_loss) {
  const std::vector<playtest::FatalMove>& moves = is_loss ? report.losing_moves : report.fatal_moves;
  for (std::size_t i = 0; i < std::min(moves.size(), Playtests::kMostMovesShown); ++i) {
    std::vector<RowLine> lines{{playtest::headline(moves[i], report)}};
    if (!is_loss) lines.push_back({"and " + playtest::played_on_text(moves[i]), ui.theme.faint});
    if (lines_row(ui, fmt::format("{}:{}", is_loss ? "losing" : "fatal", i + 1),
                  {is_loss ? icon::kClose : std::to_string(i + 1), ui.theme.bad}, lines,
                  "Click to go to this move on the timeline, and again for the next attempt that made it."))
      open_next_case(ui, row, report, moves[i], is_loss);
    if (ImGui::IsItemHovered()) ui.editor.searches->playtests->pointed_at = moves[i].move;
  }
  if (moves.size() > Playtests::kMostMovesShown)
    faint(ui, fmt::format("And {} more, which have bookmarks in their attempts.",
                          moves.size() - Playtests::kMostMovesShown));
}

void draw_unwinnable(Ui& ui, const Playtests::Row& row, const LevelReport& report) {
  playtest_section(
      ui, "Made it unwinnable",
      "It is proved that a win was left before the move, and none after it.\nHow long they played on is the median.");
  if (!report.why_no_proofs.empty()) return faint(ui, "Not known: " + printable(report.why_no_proofs) + ".");
  draw_moves(ui, row, report, false);
  long long unknown = 0;
  long long unplaced = 0;
  for (const AttemptReport& attempt : report.attempts) {
    unknown += attempt.unknown_moves;
    unplaced += std::ranges::count_if(attempt.stretches, [](const playtest::Stretch& each) { return !each.move; });
  }
  if (unplaced > 0)
    wrapped(counted(unplaced, "time") + " it became unwinnable at a move that could not be pinned down.",
            ui.theme.warning);
  if (unknown > 0)
    wrapped("After " + counted(unknown, "move") + " it is not known whether a win was left.", ui.theme.warning);
  if (report.fatal_moves.empty() && unknown + unplaced == 0) faint(ui, "Nobody did.");
}

void draw_attempt(Ui& ui, const Playtests::Row& row, const LevelReport& report, std::size_t index) {
  const Playtests& playtests = *ui.editor.searches->playtests;
  const AttemptReport& attempt = report.attempts[index];
  RowLine mark{icon::kShown, ui.theme.faint};
  std::string outcome = "only looked";
  if (attempt.outcome == playtest::Outcome::won) {
    mark = {icon::kCheck, ui.theme.good};
    outcome = "won in " + counted(attempt.end.actions, "action");
    if (report.minimum && attempt.is_comparable && !ui.editor.settings.hide_verdicts)
      outcome += attempt.end.actions == *report.minimum ? " (the minimum)"
                                                        : fmt::format(" ({:+})", attempt.end.actions - *report.minimum);
  } else if (attempt.outcome == playtest::Outcome::gave_up) {
    mark = {icon::kFlag, ui.theme.warning};
    outcome = "gave up after " + counted(attempt.moves, "move");
  }
  std::vector<std::string> parts;
  parts.push_back(attempt.attempt->is_transcript ? "A transcript" : playtest::time_text(attempt.end.time));
  if (attempt.undos > 0) parts.push_back(counted(attempt.undos, "undo"));
  if (attempt.restarts > 0) parts.push_back(counted(attempt.restarts, "restart"));
  if (!attempt.stretches.empty()) parts.push_back(counted(std::ssize(attempt.stretches), "fatal move"));
  const std::string headline =
      shortened(playtests.collection()->player_label(attempt.attempt->player_id), 40) + " " + outcome;
  std::string help = headline + ". Click to open it on the timeline.";
  for (std::size_t i = 0; i < std::min(attempt.stretches.size(), Playtests::kMostMovesShown); ++i)
    help += "\n" + playtest::stretch_text(attempt.stretches[i], *attempt.attempt);
  for (const std::string& note : attempt.notes) help += "\n" + note;
  if (cut_lines_row(ui, fmt::format("attempt:{}", index + 1), mark, {{headline}, {join(parts, ", "), ui.theme.faint}},
                    help, playtests.opened() == attempt.attempt.get()))
    open_attempt_later(ui, row, attempt);
}

void draw_heat_choice(Ui& ui, Playtests& playtests) {
  static const std::vector<std::string> maps{"Heat map: where they stood", "Heat map: made unwinnable",
                                             "Heat map: where they gave up", "No heat map"};
  ImGui::SetNextItemWidth(-1);
  if (const auto chosen = choose(ui, "playtest_heat", "What is shaded on the board while this panel is open.",
                                 maps.at(static_cast<std::size_t>(playtests.heat_map)), maps))
    playtests.heat_map = static_cast<PlaytestHeat>(*chosen);
}

void draw_level_report(Ui& ui, const Playtests::Row& row, const LevelReport& report) {
  draw_unwinnable(ui, row, report);
  if (!report.losing_moves.empty()) {
    playtest_section(ui, "Lost the game", "Moves that ended the game in front of the player.");
    draw_moves(ui, row, report, true);
  }
  playtest_section(ui, outcomes_text(report), "Players, each counted once.");
  draw_outcome_bar(ui, report, ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail().x);
  ImGui::Dummy({1, ui.px(6)});
  if (const std::string winning = winning_text(ui, report); !winning.empty()) faint(ui, winning);
  if (!ui.tab().play) draw_heat_choice(ui, *ui.editor.searches->playtests);
  std::vector<std::size_t> order;
  for (const playtest::PlayerReport& player : report.players)
    order.insert(order.end(), player.attempts.begin(), player.attempts.end());
  draw_rows_in_view(order.size(), [&](std::size_t i) { draw_attempt(ui, row, report, order[i]); });
  if (!report.problems.empty())
    wrapped(counted(std::ssize(report.problems), "attempt") + " left out. " + report.problems.front().text(),
            ui.theme.warning);
}

void draw_older_attempts(Ui& ui, const Playtests& playtests, const Playtests::Row& row) {
  playtest_section(ui, "At an older version",
                   "The level has changed since these were played, so they are not counted.");
  draw_rows_in_view(row.attempts.older.size(), [&](std::size_t i) {
    const playtest::SharedAttempt& attempt = row.attempts.older[i];
    const std::string day = attempt->started.empty() ? "" : ", " + as_line(attempt->started.substr(0, 10));
    if (cut_lines_row(ui, fmt::format("older:{}", i + 1), {icon::kWarning, ui.theme.warning},
                      {{shortened(playtests.collection()->player_label(attempt->player_id), 40) + day}},
                      "Click to try its inputs on the level as it is now.", playtests.opened() == attempt.get()))
      open_attempt_later(ui, row, {attempt});
  });
}

void draw_playtests_panel(Ui& ui) {
  Playtests& playtests = *ui.editor.searches->playtests;
  playtests.is_on_show = true;
  if (playtests.rows().size() > 1) {
    const float width = std::max(1.0F, (ImGui::GetContentRegionAvail().x - ui.px(3)) / 2);
    for (const bool is_all : {false, true}) {
      if (is_all) ImGui::SameLine(0, ui.px(3));
      ImGui::PushStyleColor(ImGuiCol_Button,
                            is_all == playtests.shows_all_levels ? with_alpha(ui.theme.accent, 90) : 0);
      if (sized_button(ui, is_all ? "playtests:all" : "playtests:level", is_all ? "All levels" : "This level",
                       is_all ? "A line or two on each level that was played." : "The attempts at this level.",
                       {width, 0}))
        playtests.shows_all_levels = is_all;
      ImGui::PopStyleColor();
    }
    if (playtests.shows_all_levels) return draw_playtest_overview(ui);
  }
  const Playtests::Row* row = playtests.row_in_hand();
  if (!draw_playtest_heading(ui, row) || row == nullptr) return;
  if (const Result<LevelReport>* report = playtests.report(*row)) {
    *report ? draw_level_report(ui, *row, **report) : wrapped(printable(report->error().message), ui.theme.bad);
  } else if (row->attempts.current.empty()) {
    faint(ui,
          row->attempts.older.empty() ? "Nobody has played this level." : "The level has changed since it was played.");
  }
  if (!row->attempts.older.empty()) draw_older_attempts(ui, playtests, *row);
  if (playtests.is_opening()) faint(ui, "Opening the attempt...");
  draw_playtest_problems(ui);
}

}  // namespace

Panel playtests_panel() {
  return {.name = "Playtests",
          .dock = Dock::right,
          .scope = Scope::level,
          .help = "How players fared, and the moves at which they made the level unwinnable.",
          .draw = draw_playtests_panel,
          .takes_column = true};
}

}  // namespace gridwright::editor
