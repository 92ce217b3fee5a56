// Playtests: whatever attempts the text holds are merged, matched, replayed and searched from.

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/playtest/collection.hpp"
#include "engine/playtest/matching.hpp"
#include "engine/playtest/replay.hpp"
#include "engine/playtest/wording.hpp"
#include "tests/fuzz/support/busy_level.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

void check_attempt(const Level& level, const playtest::AttemptReport& report) {
  const playtest::Attempt& attempt = *report.attempt;
  const Result<Playthrough> play = playtest::replay(level, attempt);
  require(play && play->actions_used() == report.end.actions, "a replay ends as the report says");
  require((play->state().status() == GameStatus::won) == (report.outcome == playtest::Outcome::won), "a win is one");
  require(report.end.time >= 0 && report.end.time <= attempt.duration, "play takes no longer than the attempt");
  for (const playtest::Stretch& stretch : report.stretches) {
    require(stretch.time >= 0 && stretch.time <= report.end.time && stretch.moves <= report.moves,
            "a stretch is within its attempt");
    require(playtest::replay(level, attempt, stretch.began.inputs)->actions_used() == stretch.began.actions,
            "a stretch can be opened where it began");
    require(!stretch_text(stretch, attempt).empty(), "a stretch can be told");
  }
}

void read_playtests(std::string_view bytes) {
  const playtest::Reading reading = playtest::parse_playtests(bytes, "file");
  require(!reading.attempts.empty() || !reading.problems.empty(), "text with no attempt has a problem");
  require(std::ranges::all_of(reading.problems, [](const Error& error) { return error.file == "file"; }),
          "an error names the file");
  playtest::Collection all;
  all.add(reading);
  require(all.add(reading) == 0, "what comes twice counts once");
  for (const playtest::SharedAttempt& attempt : all.attempts()) {
    const std::string label = all.player_label(attempt->player_id);
    require(!label.empty() && printable(label) == label, "a player has a label that is only text");
  }

  static const std::array keys{playtest::key_of(busy_level(), 1)};
  const playtest::Matching matching = match_attempts(all.attempts(), keys, "Busy");
  require(matching.levels[0].current.size() + matching.levels[0].older.size() + matching.of_no_level.size() +
                  matching.of_other_games.size() ==
              all.attempts().size(),
          "every attempt is placed");
  if (all.attempts().empty()) return;

  // Under a turn limit, a few stray moves leave no win.
  Level level = busy_level();
  level.turn_limit = 7;
  const Result<playtest::LevelReport> report =
      report_level(level, all.attempts(), {.max_states = 50, .max_total_states = 500});
  require(report && report->attempts.size() + report->problems.size() == all.attempts().size(),
          "every attempt is reported on");
  for (const playtest::AttemptReport& attempt : report->attempts) check_attempt(level, attempt);
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_playtests(gridwright::testing::as_text(data, size));
  return 0;
}
