#include "engine/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/spelling.hpp"

namespace gridwright {
namespace {

unsigned byte_at(std::string_view text, std::size_t index) { return static_cast<unsigned char>(text[index]); }

void append_utf8(std::string& out, unsigned code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  for (unsigned i = following; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

/// The length of the well-formed character at `index`, or 0.
std::size_t character_length(std::string_view text, std::size_t index) {
  const unsigned lead = byte_at(text, index);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (index + length > text.size()) return 0;
  unsigned code = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte_at(text, index + i) & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte_at(text, index + i) & 0x3FU);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t i) {
    return byte_at(bytes, big_endian ? i : i + 1) << 8U | byte_at(bytes, big_endian ? i + 1 : i);
  };
  std::string out;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    unsigned code = unit(i);
    if ((code & 0xFC00U) == 0xD800 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00U) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(i) & 0x3FFU);
    } else if ((code & 0xF800U) == 0xD800) {
      code = 0xFFFD;
    }
    append_utf8(out, code);
  }
  return out;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, true);
  }
  std::string out;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t length = byte_at(bytes, i) < 0x80 ? 1 : character_length(bytes, i);
    i += length;
    if (length > 0) continue;
    out += bytes.substr(copied, i - copied);
    append_utf8(out, byte_at(bytes, i));
    copied = ++i;
  }
  out += bytes.substr(copied);
  return out;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> result;
  for (std::size_t i = 0; i < text.size(); i += result.back().size()) {
    result.push_back(text.substr(i, std::max<std::size_t>(1, character_length(text, i))));
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) out += separator;
    out += parts[i];
  }
  return out;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\r\f\v";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return lower_case(text).find(lower_case(part)) != std::string::npos;
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(1, character_length(text, 0)));
    text.remove_prefix(character.size());
    const unsigned lead = byte_at(character, 0);
    const bool control = character.size() == 1 ? lead < 0x20 || lead >= 0x7F  // A lone high byte is not UTF-8.
                                               : lead == 0xC2 && byte_at(character, 1) < 0xA0;
    out += control ? "?" : character;
  }
  return out;
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& valid) {
  constexpr std::size_t kLongestQuoted = 100;
  const std::string* nearest = nearest_name(name, valid);
  const std::string quoted =
      name.size() > kLongestQuoted ? printable(name.substr(0, kLongestQuoted)) + "..." : std::string(name);
  const std::string unknown = fmt::format("unknown {} \"{}\"", kind, quoted);
  return nearest == nullptr ? unknown : fmt::format("{}; the nearest is \"{}\"", unknown, *nearest);
}

}  // namespace gridwright
