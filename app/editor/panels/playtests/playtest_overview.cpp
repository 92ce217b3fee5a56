#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/editor/core/searches.hpp"
#include "app/editor/panels/playtests/playtest_views.hpp"
#include "app/editor/ui/task_view.hpp"
#include "engine/base/text.hpp"
#include "engine/playtest/wording.hpp"

namespace gridwright::editor {
namespace {

constexpr float kRowMargin = 20;
constexpr float kBarHeight = 5;

float margin_for(const Ui& ui, const RowLine& mark) {
  return std::max(ui.px(kRowMargin), text_size(mark.words).x + ui.px(4));
}

/// ImGui would break a line inside a cell such as "(3, 3)".
std::string with_line_breaks(const std::string& words, float width) {
  if (text_size(words).x <= width) return words;
  std::vector<std::string> parts;
  for (const std::string_view word : split(words, ' ')) {
    if (!parts.empty() && parts.back().starts_with('(') && parts.back().ends_with(',')) {
      parts.back().append(" ").append(word);
    } else {
      parts.emplace_back(word);
    }
  }
  std::vector<std::string> lines;
  for (const std::string& part : parts) {
    if (!lines.empty() && text_size(lines.back() + " " + part).x < width) {
      lines.back() += " " + part;
    } else {
      lines.push_back(part);
    }
  }
  return join(lines, "\n");
}

void draw_overview_row(Ui& ui, Playtests& playtests, const Playtests::Row& row) {
  const Result<playtest::LevelReport>* made = playtests.report(row);
  const playtest::LevelReport* report = made != nullptr && *made ? &**made : nullptr;
  std::vector<RowLine> lines{{as_line(row.name) + (report != nullptr ? ": " + outcomes_text(*report) : "")}};
  if (report != nullptr && !report->fatal_moves.empty()) {
    const playtest::FatalMove& fatal = report->fatal_moves.front();
    lines.push_back({fmt::format("{}, which left no win, and {}", playtest::headline(fatal, *report),
                                 playtest::played_on_text(fatal)),
                     ui.theme.bad});
  }
  if (report != nullptr && report->won > 0) lines.push_back({winning_text(ui, *report), ui.theme.faint});
  if (made != nullptr && !*made) lines.push_back({printable(made->error().message), ui.theme.bad});
  if (made == nullptr && !row.subject.empty()) lines.push_back({"Not replayed yet", ui.theme.faint});
  if (!row.attempts.older.empty())
    lines.push_back({counted(std::ssize(row.attempts.older), "attempt") + " at an older version", ui.theme.warning});
  if (lines_row(ui, fmt::format("playtest_level:{}", row.key.number), {std::to_string(row.key.number), ui.theme.faint},
                std::move(lines), "Click to open the level with its playtests.", &row == playtests.row_in_hand())) {
    ui.later([&ui, &playtests, show = row.level.show] {
      if (show(ui.editor) == nullptr) return;
      playtests.shows_all_levels = false;
      ui.editor.panel_to_show = "Playtests";
    });
  }
  if (report != nullptr)
    draw_outcome_bar(ui, *report, ImGui::GetCursorScreenPos() + ImVec2(ui.px(kRowMargin), 0),
                     ImGui::GetContentRegionAvail().x - ui.px(kRowMargin));
  ImGui::Dummy({1, ui.px(kBarHeight + 3)});
}

}  // namespace

bool lines_row(Ui& ui, const std::string& name, const RowLine& mark, std::vector<RowLine> lines, const Tip& help,
               bool is_selected) {
  const auto colour_of = [](const RowLine& line) {
    return line.colour != 0 ? line.colour : ImGui::GetColorU32(ImGuiCol_Text);
  };
  const float margin = margin_for(ui, mark);
  const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x - margin);
  ImVec2 place = ImGui::GetCursorScreenPos();
  float height = 0;
  for (RowLine& line : lines) {
    line.words = with_line_breaks(line.words, width);
    height += text_size(line.words, width).y;
  }
  const bool is_clicked = list_row(ui, name, "", help, is_selected, 0, {0, height});
  if (!ImGui::IsItemVisible()) return is_clicked;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(place, colour_of(mark), displayed(mark.words).c_str());
  place.x += margin;
  for (const RowLine& line : lines) {
    list.AddText(nullptr, 0, place, colour_of(line), displayed(line.words, width).c_str(), nullptr, width);
    place.y += text_size(line.words, width).y;
  }
  return is_clicked;
}

bool cut_lines_row(Ui& ui, const std::string& name, const RowLine& mark, std::vector<RowLine> lines, const Tip& help,
                   bool is_selected) {
  const float width = ImGui::GetContentRegionAvail().x - margin_for(ui, mark) - 1;
  for (RowLine& line : lines) line.words = cut_to_width(line.words, width);
  return lines_row(ui, name, mark, std::move(lines), help, is_selected);
}

std::string outcomes_text(const playtest::LevelReport& report) {
  if (report.won + report.gave_up == 0) return fmt::format("{} only looked", report.only_looked);
  return fmt::format("{} won, {} gave up", report.won, report.gave_up) +
         (report.only_looked > 0 ? fmt::format(", {} only looked", report.only_looked) : "");
}

std::string winning_text(const Ui& ui, const playtest::LevelReport& report) {
  std::vector<std::string> parts;
  if (report.median_actions) parts.push_back(counted(*report.median_actions, "action"));
  if (report.median_time) parts.push_back(playtest::time_text(*report.median_time));
  if (parts.empty()) return "";
  const bool has_minimum = report.minimum && !ui.editor.settings.hide_verdicts;
  return (report.won > 1 ? "Median win: " : "Won in ") + join(parts, ", ") +
         (has_minimum ? fmt::format(" (minimum {})", *report.minimum) : "");
}

void draw_outcome_bar(const Ui& ui, const playtest::LevelReport& report, ImVec2 first, float width) {
  const int players = std::max(1, report.won + report.gave_up + report.only_looked);
  for (const auto& [count, colour] : {std::pair(report.won, ui.theme.good), std::pair(report.gave_up, ui.theme.warning),
                                      std::pair(report.only_looked, ui.theme.faint)}) {
    if (count == 0) continue;
    const float length = width * static_cast<float>(count) / static_cast<float>(players);
    ImGui::GetWindowDrawList()->AddRectFilled(first, first + ImVec2(length - 1, ui.px(kBarHeight)), colour, ui.px(2));
    first.x += length;
  }
}

bool draw_playtest_heading(Ui& ui, const Playtests::Row* level) {
  Playtests& playtests = *ui.editor.searches->playtests;
  const playtest::Collection* collection = playtests.collection();
  const bool has_some = collection != nullptr && !collection->attempts().empty();
  if (ui.is_reporting) ui.report.set("playtest_attempts", has_some ? collection->attempts().size() : 0);
  if (!has_some && playtests.is_busy()) {
    faint(ui, "Reading the playtests...");
    return false;
  }
  if (!has_some) {
    wrapped("No playtests yet.");
    faint(ui, "1. Export the game as a web page, and send it to your players.");
    faint(ui, "2. In the page's menu they save their playtest as a file, or copy it as text, and send that back.");
    faint(ui, "3. Drop the files on this window, or add or paste them here.");
    faint(ui, "You then see who won, who gave up, and the move at which they made a level unwinnable.");
  }
  command_button(ui, "playtests.add", "Add...");
  ImGui::SameLine();
  command_button(ui, "playtests.paste", "Paste");
  if (!has_some) {
    draw_playtest_problems(ui);
    return false;
  }
  ImGui::SameLine();
  text(cut_to_width(level != nullptr ? level->tally : playtests.tally(), ImGui::GetContentRegionAvail().x),
       ui.theme.faint);
  tip("They are kept in " + as_line(playtests.folder()) + "\nDelete a file there to remove its attempts.");
  if (playtests.progress() != nullptr && draw_progress(ui, *playtests.progress(), *playtests.monitor()))
    playtests.stop();
  if (playtests.is_stopped() &&
      button(ui, "Go on replaying", "Replays the attempts that were left when it was stopped."))
    playtests.resume();
  return true;
}

void draw_playtest_problems(Ui& ui) {
  constexpr std::size_t kMostTold = 5;
  const Playtests& playtests = *ui.editor.searches->playtests;
  if (playtests.strays() > 0)
    faint(ui, counted(static_cast<long long>(playtests.strays()), "attempt") + " at levels that are not here.");
  if (playtests.collection() == nullptr) return;
  const std::vector<Error>& problems = playtests.collection()->problems();
  for (std::size_t i = 0; i < std::min(problems.size(), kMostTold); ++i) wrapped(problems[i].text(), ui.theme.warning);
  if (problems.size() > kMostTold) wrapped(fmt::format("And {} more.", problems.size() - kMostTold), ui.theme.warning);
}

void draw_playtest_overview(Ui& ui) {
  Playtests& playtests = *ui.editor.searches->playtests;
  if (!draw_playtest_heading(ui)) return;
  ImGui::Separator();
  long long unplayed = 0;
  for (const Playtests::Row& row : playtests.rows()) {
    const bool is_played = !row.attempts.current.empty() || !row.attempts.older.empty();
    if (is_played) draw_overview_row(ui, playtests, row);
    unplayed += is_played ? 0 : 1;
  }
  if (unplayed > 0) faint(ui, counted(unplayed, "level") + " that nobody has played.");
  draw_playtest_problems(ui);
}

}  // namespace gridwright::editor
