#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright::playtest {

inline constexpr std::string_view kPause = ":pause";
inline constexpr std::string_view kResume = ":resume";

struct Input {
  std::int64_t time = 0;    ///< Milliseconds since the attempt began, pauses included. It never runs backwards.
  std::string name{};       ///< kPause, kResume, or what `Playthrough::apply` takes.
  std::uint32_t count = 1;  ///< More only for ticks in a row.

  bool operator==(const Input&) const = default;
};

/// One visit to a level, as a file tells it. Its texts are a stranger's: pass them through `printable`.
struct Attempt {
  std::string file{};
  std::string id{};  ///< A transcript's is made from its content.
  std::string game{};
  std::string player_id{};
  std::string player_name{};  ///< May be empty. See `Collection::player_label`.
  std::string level{};
  int number = 0;  ///< The level's place in the game, from 1, or 0 if it is not told.
  std::string fingerprint{};
  std::uint32_t seed = 0;
  std::string started{};  ///< Such as "2027-01-01T10:00:00Z", or empty.
  std::vector<Input> inputs{};
  std::int64_t duration = 0;   ///< At least the last input's time.
  bool is_transcript = false;  ///< Then it has no times.
};

/// With each tick counted.
inline std::size_t input_count(const Attempt& attempt) {
  std::size_t count = 0;
  for (const Input& input : attempt.inputs) count += input.count;
  return count;
}

/// Attempts never change, so threads share them.
using SharedAttempt = std::shared_ptr<const Attempt>;

}  // namespace gridwright::playtest
