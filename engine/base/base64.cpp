#include "engine/base/base64.hpp"

namespace gridwright {

std::string to_base64(std::string_view bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    std::size_t bits = 0;
    for (std::size_t k = i; k < i + 3; ++k)
      bits = bits << 8U | (k < bytes.size() ? static_cast<unsigned char>(bytes[k]) : 0U);
    for (std::size_t k = 0; k < 4; ++k) text += i + k <= bytes.size() ? kBase64Digits[bits >> (18 - 6 * k) & 63U] : '=';
  }
  return text;
}

}  // namespace gridwright
