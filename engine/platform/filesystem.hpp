#pragma once

/// `fs` is std::filesystem wherever a path is a UTF-8 string with "/" between its parts. On Windows it is not, so there
/// `fs` is a stand-in that makes it so.
#ifdef _WIN32
#include "engine/platform/windows/filesystem.hpp"  // IWYU pragma: export
#else
#include <filesystem>  // IWYU pragma: export

namespace gridwright {
namespace fs = std::filesystem;
}  // namespace gridwright
#endif
