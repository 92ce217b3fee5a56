#pragma once

#include <string>
#include <string_view>

namespace gridwright {

inline constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string to_base64(std::string_view bytes);

}  // namespace gridwright
