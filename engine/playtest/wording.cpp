#include "engine/playtest/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "engine/base/text.hpp"

namespace gridwright::playtest {
namespace {

std::string played_on(int moves, std::optional<std::int64_t> time) {
  if (moves == 0) return time ? "made no more moves for " + time_text(*time) : "made no more moves";
  return fmt::format("played on for {}{}", counted(moves, "move"), time ? " and " + time_text(*time) : "");
}

std::string cause_of(const Stretch& stretch) {
  const int last = stretch.began.actions;
  if (stretch.move) return fmt::format("action {} {}", last, stretch.move->text);
  if (!stretch.winnable_actions) return fmt::format("no win was left by action {}, if there ever was one", last);
  return fmt::format("one of actions {} to {} left no win", *stretch.winnable_actions + 1, last);
}

}  // namespace

std::string_view outcome_name(Outcome outcome) {
  constexpr std::array<std::string_view, 3> kNames{"won", "gave_up", "only_looked"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view end_name(StretchEnd end) {
  constexpr std::array<std::string_view, 4> kNames{"undid", "restarted", "lost", "left"};
  return kNames.at(static_cast<std::size_t>(end));
}

std::string time_text(std::int64_t milliseconds) {
  const std::int64_t seconds = (milliseconds + 500) / 1000;
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {:02} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {:02} min", seconds / 3600, seconds / 60 % 60);
}

std::string headline(const FatalMove& fatal, const LevelReport& report) {
  // Time can run out for a player who never moved.
  const int players = std::max(report.won + report.gave_up, fatal.players);
  return fmt::format("{} of {} {}", fatal.players, counted(players, "player"), fatal.move.text);
}

std::string played_on_text(const FatalMove& fatal) { return played_on(fatal.median_moves, fatal.median_time); }

std::string stretch_text(const Stretch& stretch, const Attempt& attempt) {
  return fmt::format("{}; {}, then {}", cause_of(stretch),
                     played_on(stretch.moves, attempt.is_transcript ? std::nullopt : std::optional(stretch.time)),
                     stretch.end == StretchEnd::undid ? "undid it" : end_name(stretch.end));
}

}  // namespace gridwright::playtest
