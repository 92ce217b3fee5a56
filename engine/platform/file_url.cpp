#include "engine/platform/file_url.hpp"

#include <fmt/core.h>

#include <cctype>

namespace gridwright {

std::string file_url(std::string_view path) {
  std::string url = "file://";
  for (const char each : path) {
    const auto byte = static_cast<unsigned char>(each);
    const bool is_plain =
        byte < 128 && (std::isalnum(byte) != 0 || std::string_view("/:-_.").find(each) != std::string_view::npos);
    url += is_plain ? std::string(1, each) : fmt::format("%{:02X}", byte);
  }
  return url;
}

}  // namespace gridwright
