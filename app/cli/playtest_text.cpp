#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "app/cli/playtest_output.hpp"
#include "engine/base/text.hpp"
#include "engine/playtest/wording.hpp"

namespace gridwright::cli {
namespace {

using playtest::LevelReport;
using playtest::Outcome;

/// Of each kind of move, unless all is asked for.
constexpr std::size_t kMostMovesTold = 5;

std::string players_summary(const LevelReport& report) {
  if (report.won + report.gave_up == 0) return counted(report.only_looked, "player") + " only looked";
  std::string text = fmt::format("{} of {} won", report.won, counted(report.won + report.gave_up, "player"));
  if (report.only_looked > 0) text += fmt::format(", and {} more only looked", report.only_looked);
  return text;
}

std::string wins_line(const LevelReport& report) {
  std::string text = report.minimum ? fmt::format("Minimum {}", *report.minimum) : "Minimum not known";
  if (!report.why_no_proofs.empty()) text = "No minimum";
  std::vector<std::string> medians;
  if (report.median_actions) medians.push_back(counted(*report.median_actions, "action"));
  if (report.median_time) medians.push_back(playtest::time_text(*report.median_time));
  return medians.empty() ? text : fmt::format("{}; the median win took {}", text, join(medians, " and "));
}

/// Of a player or an attempt.
template <class Play>
std::string play_summary(const Play& play, std::optional<int> actions, std::optional<std::int64_t> time) {
  if (play.outcome == Outcome::only_looked) return "only looked";
  std::string text = play.outcome == Outcome::won ? "won" : "gave up";
  if (actions) text += " in " + counted(*actions, "action");
  text += fmt::format(" ({}", counted(play.moves, "move"));
  if (play.undos > 0) text += ", " + counted(play.undos, "undo");
  if (play.restarts > 0) text += ", " + counted(play.restarts, "restart");
  if (time) text += ", " + playtest::time_text(*time);
  return text + ")";
}

void add_moves(std::vector<std::string>& lines, const LevelReport& report, bool are_fatal, bool is_whole) {
  const std::vector<playtest::FatalMove>& moves = are_fatal ? report.fatal_moves : report.losing_moves;
  if (!moves.empty()) lines.emplace_back(are_fatal ? "  Made unwinnable:" : "  Lost at once:");
  const std::size_t told = is_whole ? moves.size() : std::min(moves.size(), kMostMovesTold);
  for (const playtest::FatalMove& move : std::span(moves).first(told)) {
    lines.push_back("    " + playtest::headline(move, report) +
                    (are_fatal ? ", and " + playtest::played_on_text(move) : ""));
  }
  if (told < moves.size()) lines.push_back(fmt::format("    and {} more (see --attempts)", moves.size() - told));
}

void add_doubts(std::vector<std::string>& lines, const PlayedLevel& level) {
  const LevelReport& report = *level.report;
  if (!report.why_no_proofs.empty())
    return lines.push_back("  No move can be blamed: " + printable(report.why_no_proofs));
  long long unnamed = 0;
  long long unknown = 0;
  for (const playtest::AttemptReport& attempt : report.attempts) {
    unnamed += std::ranges::count_if(attempt.stretches, [](const playtest::Stretch& each) { return !each.move; });
    unknown += attempt.unknown_moves;
  }
  if (unnamed > 0) {
    lines.push_back(
        fmt::format("  Made unwinnable {} by a move that is not known (see --attempts)", counted(unnamed, "time")));
  }
  if (unknown > 0) {
    lines.push_back(
        fmt::format("  Not known whether a win was left after {} (see --max-states)", counted(unknown, "move")));
  }
}

void add_attempt(std::vector<std::string>& lines, const playtest::AttemptReport& attempt, std::size_t number) {
  const bool has_count = attempt.outcome == Outcome::won && attempt.is_comparable;
  const auto time = attempt.attempt->is_transcript ? std::nullopt : std::optional(attempt.end.time);
  lines.push_back(
      fmt::format("    attempt {}: {}", number,
                  play_summary(attempt, has_count ? std::optional(attempt.end.actions) : std::nullopt, time)));
  for (const playtest::Stretch& stretch : attempt.stretches)
    lines.push_back("      " + playtest::stretch_text(stretch, *attempt.attempt));
  for (const playtest::Loss& loss : attempt.losses)
    lines.push_back(fmt::format("      action {} {}, and lost at once", loss.moment.actions, loss.move.text));
}

void add_players(std::vector<std::string>& lines, const PlayedLevel& level, bool with_attempts) {
  for (const playtest::PlayerReport& player : level.report->players) {
    std::string line = fmt::format("  {}: {}", level.collection->player_label(player.player_id),
                                   play_summary(player, player.actions, player.time));
    if (player.best_actions != player.actions) line += fmt::format(", and later in {}", *player.best_actions);
    lines.push_back(std::move(line));
    for (std::size_t number = 0; const std::size_t index : player.attempts) {
      const playtest::AttemptReport& attempt = level.report->attempts[index];
      ++number;
      if (with_attempts) add_attempt(lines, attempt, number);
      for (const std::string& note : attempt.notes) lines.push_back(fmt::format("    attempt {}: {}", number, note));
    }
  }
}

std::string older_line(const PlayedLevel& level) {
  std::map<std::string, int> by_player;
  for (const playtest::SharedAttempt& attempt : level.older)
    ++by_player[level.collection->player_label(attempt->player_id)];
  std::vector<std::string> parts;
  parts.reserve(by_player.size());
  for (const auto& [label, count] : by_player)
    parts.push_back(fmt::format("{} by {}", counted(count, "attempt"), label));
  return "  On an older version, and not counted: " + join(parts, ", ");
}

}  // namespace

std::string playtest_text(const PlayedLevel& level, bool with_attempts) {
  const LevelReport* report = level.report;
  std::vector<std::string> lines{
      fmt::format("{}. {}: {}", level.number, printable(level.input->name()),
                  report != nullptr ? players_summary(*report) : "changed since it was played")};
  if (report != nullptr) {
    lines.push_back("  " + wins_line(*report));
    add_moves(lines, *report, true, with_attempts);
    add_moves(lines, *report, false, with_attempts);
    add_doubts(lines, level);
    add_players(lines, level, with_attempts);
  }
  if (!level.older.empty()) lines.push_back(older_line(level));
  return join(lines, "\n");
}

}  // namespace gridwright::cli
