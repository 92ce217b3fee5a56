#pragma once

#include <string>
#include <string_view>

namespace gridwright {

/// Of a path that starts with "/".
std::string file_url(std::string_view path);

}  // namespace gridwright
