#pragma once

#include <span>
#include <string>

#include "app/cli/inputs.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/playtest/collection.hpp"
#include "engine/playtest/report.hpp"
#include "engine/render/image.hpp"

namespace gridwright::cli {

/// What `playtests` has to say of one level.
struct PlayedLevel {
  const Input* input = nullptr;
  int number = 0;
  const playtest::LevelReport* report = nullptr;  ///< Null if nobody has played this version.
  std::span<const playtest::SharedAttempt> older{};
  const playtest::Collection* collection = nullptr;
};

std::string playtest_text(const PlayedLevel& level, bool with_attempts);
std::string playtest_json(const PlayedLevel& level);
/// With a key to its marks.
Result<Image> playtest_picture(const Input& input, const State& start, const playtest::HeatMap& heat,
                               OverwriteGuard& guard, Console& console);

}  // namespace gridwright::cli
