#pragma once

#include <string>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"

/// A level's own art names its images from the file that the level is in.
namespace gridwright {

/// For a level that has just been read from `file`.
Result<Level> with_art_located(Result<Level> level, const std::string& file);
/// The level as it has to be written in `file`. With none, as for a pipe or the clipboard, it gets full paths.
Level with_art_from(Level level, const std::string& file);
/// With its project's art under its own, for a copy that is to stand alone and look the same. Art that is just
/// what a level in no project has is left out.
Level with_project_art(Level level);

}  // namespace gridwright
