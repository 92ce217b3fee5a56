#pragma once

#include "engine/debug/timeline.hpp"

namespace gridwright {

inline constexpr std::string_view kPlayFormat = "gridwright-play";
inline constexpr int kPlayVersion = 1;

/// Over all branches. Opening a play runs it again, so these bound the time that a file can ask for.
inline constexpr std::size_t kMostPlayTurns = 1'000'000;
inline constexpr std::size_t kMostPlayBranches = 10'000;
inline constexpr std::size_t kMostPlayEdits = 100'000;

/// The level, every branch, the bookmarks and the cursor.
Value play_to_value(const Timeline& timeline);
Result<Timeline> play_from_value(const Value& document, const Catalog& catalog = standard_catalog());

/// Reads its own output back, and replaces the file only if that works.
Result<Done> save_play(const Timeline& timeline, const std::string& path);
Result<Timeline> load_play(const std::string& path, const Catalog& catalog = standard_catalog());

/// Whether the file is a saved play, sound or damaged, rather than a level.
bool is_play_file(const std::string& path);

}  // namespace gridwright
