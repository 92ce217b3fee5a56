#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/rules/game.hpp"

namespace gridwright {

inline constexpr std::string_view kTranscriptFormat = "gridwright-transcript";
inline constexpr int kTranscriptVersion = 1;
inline constexpr std::size_t kMostTranscriptActions = 1'000'000;

/// How a play stands after its last action.
struct PlayResult {
  GameStatus status = GameStatus::playing;
  std::optional<std::int64_t> stars{};
  std::int64_t actions_used = 0;
  std::int64_t score = 0;

  bool operator==(const PlayResult&) const = default;
};

/// A play's actions, and what it claims of them. One that was read is not to be trusted until it has been rechecked.
struct Transcript {
  std::string level_name;  ///< For people. It is not checked.
  /// Of the board and the rules. A level's name, message, seed, stars and way of being written do not change it.
  std::string fingerprint;
  std::int64_t seed = 0;
  PlayResult result{};
  std::vector<std::string> actions{};  ///< By name.

  bool operator==(const Transcript&) const = default;
};

/// Plays the actions from the start, with `seed` in place of the level's own. Those that the game rejects, such as
/// any after its end, are left out, as are those that a rule cancels. Fails for a level that cannot be played.
Result<Transcript> make_transcript(const Level& level, std::uint32_t seed, std::span<const Action> actions,
                                   const Catalog& catalog = standard_catalog());

/// The JSON document that `save_transcript` writes.
Value transcript_to_value(const Transcript& transcript);
/// The bytes of its file. Fails for one with too many actions.
Result<std::string> write_transcript(const Transcript& transcript);
/// Needs gridwright::engine.
Result<Done> save_transcript(const Transcript& transcript, const std::string& path);
/// Checks the shape only; `recheck_transcript` checks the claims.
Result<Transcript> transcript_from_value(const Value& document);
/// The same from a file's bytes.
Result<Transcript> parse_transcript(std::string_view bytes);
/// The same from a file, which errors then name. Needs gridwright::engine.
Result<Transcript> load_transcript(const std::string& path);

/// One way in which a transcript differs from its replay.
struct TranscriptProblem {
  std::string code;                     ///< Such as "rejected" or "score_mismatch".
  std::optional<std::size_t> action{};  ///< Its number, from 1, if the problem is with one.
  std::string message;                  ///< It may quote the transcript, so clean it before printing.
};

/// What `recheck_transcript` found.
struct TranscriptCheck {
  std::vector<TranscriptProblem> problems;  ///< The level, then the actions in order, then the claims.
  PlayResult replayed;

  bool ok() const { return problems.empty(); }
};

/// Plays the transcript again, with whatever seed it names, and compares. Fails only for a level that cannot be played.
Result<TranscriptCheck> recheck_transcript(const Level& level, const Transcript& transcript,
                                           const Catalog& catalog = standard_catalog());
/// As `recheck_transcript`, but the player may not choose their luck: in a level with chance, any seed but the level's
/// own is the problem "wrong_seed". This is the one for a leaderboard.
Result<TranscriptCheck> recheck_with_own_seed(const Level& level, Transcript transcript,
                                              const Catalog& catalog = standard_catalog());

}  // namespace gridwright
