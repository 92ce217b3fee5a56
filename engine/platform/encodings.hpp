#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridwright {

struct DecodedText {
  std::string utf8;  ///< Up to the first bytes that are not in the encoding.
  bool is_whole = false;
};

/// Nothing if the system does not know the encoding, such as "windows-1252".
std::optional<DecodedText> decode_text(std::string_view bytes, const std::string& encoding);

}  // namespace gridwright
