#pragma once

#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/image.hpp"

namespace gridwright {

/// As a PNG with the mark of a picture, if the guard allows.
Result<Done> save_picture(const Image& image, const std::string& path, const OverwriteGuard& guard);

}  // namespace gridwright
