#pragma once

#include <string_view>

#include "engine/base/result.hpp"
#include "engine/render/image.hpp"

namespace gridwright::c {

/// The error names no file.
Result<Image> decode_png(std::string_view bytes);

}  // namespace gridwright::c
