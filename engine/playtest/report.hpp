#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/progress.hpp"
#include "engine/base/cell.hpp"
#include "engine/level/catalog.hpp"
#include "engine/playtest/attempt.hpp"
#include "engine/solver/solver.hpp"

// Times are milliseconds without pauses. A move is an action that ran a turn, whether or not it was undone later.
namespace gridwright::playtest {

/// A point in an attempt.
struct Moment {
  std::size_t inputs = 0;  ///< How many of its inputs have been applied: what `replay` takes.
  int actions = 0;         ///< How many actions then stand.
  std::int64_t time = 0;
};

/// What a move did.
struct Move {
  std::string action{};
  std::optional<Cell> from{};  ///< Where the player stood.
  std::optional<Cell> cell{};  ///< Where the piece was that it moved or took; else as `from`.
  std::string text{};          ///< Such as "pushed the box at (4, 2) left". It is `printable`.

  bool operator==(const Move&) const = default;
};

enum class StretchEnd { undid, restarted, lost, left };

/// Play that went on when it is proved that no win was left. It goes on if the player undoes the loss or the restart
/// that ended it, and moves again.
struct Stretch {
  Moment began{};  ///< Just after the first move whose state is proved unwinnable.
  /// That move, if the state before it is proved winnable. If not, the fatal move is one of the actions after the
  /// first `winnable_actions`, up to `began.actions`.
  std::optional<Move> move{};
  std::optional<int> winnable_actions{};  ///< Nothing if not even the start is proved winnable.
  StretchEnd end = StretchEnd::left;
  Moment ended{};  ///< Just after the input that ended it.
  int moves = 0;   ///< Made after `began`.
  std::int64_t time = 0;
};

/// A move that lost the game, which the player saw, from a state that was not proved unwinnable.
struct Loss {
  Moment moment{};
  Move move{};
};

enum class Outcome { won, gave_up, only_looked };

struct AttemptReport {
  SharedAttempt attempt{};
  Outcome outcome = Outcome::only_looked;
  Moment end{};
  int moves = 0;
  int undos = 0;
  int restarts = 0;
  /// Whether `end.actions` can be held against the minimum.
  bool is_comparable = true;
  std::optional<Cell> last_cell{};
  std::vector<Stretch> stretches{};
  std::vector<Loss> losses{};
  /// Moves after which it is not known whether a win was left. Any of them may hide a stretch.
  int unknown_moves = 0;
  std::vector<std::string> notes{};  ///< What was odd, such as inputs after the win. They are `printable`.
};

/// One player's attempts at the level, up to their first win: what follows that is no longer a first meeting.
struct PlayerReport {
  std::string player_id{};
  Outcome outcome = Outcome::only_looked;
  std::vector<std::size_t> attempts{};  ///< All of them, in the report's, earliest first.
  std::optional<int> actions{};         ///< Of the first win.
  std::optional<int> best_actions{};    ///< Of the shortest.
  int moves = 0;
  int undos = 0;
  int restarts = 0;
  std::optional<std::int64_t> time{};  ///< Nothing for a transcript.
};

/// The same move, by whoever made it.
struct FatalMove {
  struct Case {
    std::size_t attempt = 0;  ///< In the report's.
    std::size_t index = 0;    ///< In its `stretches`, or its `losses`.
  };

  Move move{};
  int players = 0;
  std::vector<Case> cases{};
  int median_moves = 0;  ///< Played on afterwards.
  std::optional<std::int64_t> median_time{};
};

/// Counts by cell number.
struct HeatMap {
  Size size{};
  std::vector<int> stood{};       ///< At the start, and after each move.
  std::vector<int> unwinnable{};  ///< By `Move::cell`.
  std::vector<int> lost{};        ///< Likewise.
  std::vector<int> gave_up{};     ///< Where each player who gave up last stood.
};

struct LevelReport {
  Verdict verdict = Verdict::unknown;
  std::optional<int> minimum{};
  std::string why_no_proofs{};  ///< For a game of chance or on a clock, or a level that has no win at all.
  std::vector<AttemptReport> attempts{};
  std::vector<Error> problems{};  ///< One for each attempt that does not replay, and so is left out.
  std::vector<PlayerReport> players{};
  int won = 0;  ///< Players, as are the next two.
  int gave_up = 0;
  int only_looked = 0;
  std::optional<int> median_actions{};  ///< Of the players who won, as is the next.
  std::optional<std::int64_t> median_time{};
  std::vector<FatalMove> fatal_moves{};   ///< Of the stretches that name theirs. The most players first.
  std::vector<FatalMove> losing_moves{};  ///< Of the losses.
  HeatMap heat{};
  std::uint64_t states = 0;   ///< Searched.
  bool is_cancelled = false;  ///< Then the rest is incomplete.
};

/// The limits count states, so that a report is the same on every machine.
struct ReportOptions {
  std::uint64_t max_states = 200'000;          ///< For each search.
  std::uint64_t max_total_states = 4'000'000;  ///< For all of a level's. What is left over is not known.
  std::uint64_t max_memory_bytes = std::min(std::uint64_t{512} << 20U, default_memory_bytes());
  SearchMonitor* monitor = nullptr;  ///< Cancels.
  Progress* progress = nullptr;      ///< Counts attempts, once for each stage.
};

/// Replays attempts at this version of a level, and searches from their states. Fails for a level that cannot be
/// played.
Result<LevelReport> report_level(const Level& level, std::span<const SharedAttempt> attempts,
                                 const ReportOptions& options = {}, const Catalog& catalog = standard_catalog());

}  // namespace gridwright::playtest
