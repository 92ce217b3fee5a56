#include "engine/base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/spelling.hpp"

namespace gridwright {
namespace {

unsigned byte_at(std::string_view text, std::size_t index) { return static_cast<unsigned char>(text[index]); }

/// Without a byte-order mark, and with "\n" for each line end.
std::string with_plain_lines(std::string_view bytes) {
  std::string text(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

std::string_view first_character(std::string_view text) {
  const int longest = std::clamp(std::countl_one(static_cast<unsigned char>(text[0])), 1, 4);
  std::size_t length = 1;
  while (std::cmp_less(length, longest) && length < text.size() && (byte_at(text, length) & 0xC0U) == 0x80) ++length;
  return text.substr(0, length);
}

}  // namespace

Result<std::string> utf8_text(std::string_view bytes) {
  const std::string text = with_plain_lines(bytes);
  // UTF-16 is full of zero bytes, which UTF-8 allows and no text file has.
  std::string valid = replace_invalid_utf8(std::string_view(text).substr(0, text.find('\0')));
  if (valid == text) return valid;
  const auto bad = std::ranges::mismatch(text, valid).in1;
  return Error{"", fmt::format("line {}", 1 + std::count(text.begin(), bad, '\n')),
               "not UTF-8 text: open the file in a text editor and save it as UTF-8"};
}

std::string lossy_utf8_text(std::string_view bytes) { return replace_invalid_utf8(with_plain_lines(bytes)); }

std::string replace_invalid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  // The JSON library checks UTF-8 as it writes a string, and with this handler it does not throw.
  const std::string quoted = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return nlohmann::json::parse(quoted).get<std::string>();
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> result;
  for (; !text.empty(); text.remove_prefix(result.back().size())) result.push_back(first_character(text));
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
  const std::string valid = replace_invalid_utf8(text);
  std::string out;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::string_view character = first_character(rest);
    rest.remove_prefix(character.size());
    const unsigned lead = byte_at(character, 0);
    const bool control = lead < 0x20 || lead == 0x7F || (lead == 0xC2 && byte_at(character, 1) < 0xA0);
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
