#pragma once

#include "engine/debug/debug_setup.hpp"
#include "engine/debug/timeline.hpp"

namespace gridwright {

inline constexpr std::string_view kPlayFormat = "gridwright-play";
/// Only a play with breakpoints or watches needs the second.
inline constexpr int kPlayVersion = 2;

/// Over all branches. Opening a play runs it again, so these bound the time that a file can ask for.
inline constexpr std::size_t kMostPlayTurns = 1'000'000;
inline constexpr std::size_t kMostPlayBranches = 10'000;
inline constexpr std::size_t kMostPlayEdits = 100'000;

/// The level, every branch, the bookmarks, the cursor, and any breakpoints and watches. Images are named from the file
/// at `path`, or else by full paths.
Value play_to_value(const Timeline& timeline, const DebugSetup& setup = {}, const std::string& path = "");
/// The breakpoints and watches go to `setup`, if that is given.
Result<Timeline> play_from_value(const Value& document, const Catalog& catalog, DebugSetup* setup = nullptr,
                                 const std::string& path = "");

/// A play's file, once it has been read back.
Result<std::string> write_play(const Timeline& timeline, const DebugSetup& setup = {}, const std::string& path = "");
Result<Done> save_play(const Timeline& timeline, const std::string& path, const DebugSetup& setup = {});
Result<Timeline> load_play(const std::string& path, const Catalog& catalog, DebugSetup* setup = nullptr);

/// Whether the file is a saved play, sound or damaged, rather than a level.
bool is_play_file(const std::string& path);
/// The same for any of Gridwright's own JSON formats.
bool is_file_of_format(const std::string& path, std::string_view format);

}  // namespace gridwright
