#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace gridwright {

struct CodePoint {
  char32_t value = 0;
  std::size_t length = 1;
};

/// A byte that starts no character counts as U+FFFD.
inline CodePoint code_point_at(std::string_view text, std::size_t at) {
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || at + length > text.size()) return {0xFFFD};
  char32_t value = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[at + i]);
    if ((next & 0xC0U) != 0x80U) return {0xFFFD};
    value = (value << 6U) | (next & 0x3FU);
  }
  return {value, length};
}

/// The reverse.
inline std::string utf8_of(std::size_t code) {
  const auto part = [&](unsigned lead, unsigned shift) { return static_cast<char>(lead | ((code >> shift) & 0x3FU)); };
  if (code < 0x80) return {static_cast<char>(code)};
  if (code < 0x800) return {part(0xC0, 6), part(0x80, 0)};
  if (code < 0x10000) return {part(0xE0, 12), part(0x80, 6), part(0x80, 0)};
  return {part(0xF0, 18), part(0x80, 12), part(0x80, 6), part(0x80, 0)};
}

}  // namespace gridwright
