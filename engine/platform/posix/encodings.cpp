#include "engine/platform/encodings.hpp"

#include <iconv.h>

#include <cstdint>

namespace gridwright {

std::optional<DecodedText> decode_text(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string source(bytes);
  std::string text(4 * source.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  text.resize(text.size() - room);
  return DecodedText{std::move(text), unread == 0};
}

}  // namespace gridwright
