#include "engine/platform/encodings.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "engine/base/text.hpp"
#include "engine/platform/windows/system.hpp"

namespace gridwright {
namespace {

/// 0 if there is none.
UINT code_page_of(const std::string& encoding) {
  static const std::map<std::string, UINT> kNamed{
      {"ascii", 20127},   {"big5", 950},        {"eucjp", 20932},  {"euckr", 949},   {"gb18030", 54936},
      {"gb2312", 936},    {"gbk", 936},         {"koi8r", 20866},  {"koi8u", 21866}, {"latin1", 28591},
      {"latin2", 28592},  {"macintosh", 10000}, {"shiftjis", 932}, {"sjis", 932},    {"tis620", 874},
      {"usascii", 20127}, {"utf8", CP_UTF8}};
  std::string name = lower_case(encoding);
  std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
  if (const auto found = kNamed.find(name); found != kNamed.end()) return found->second;
  for (const auto& [family, first] :
       std::map<std::string, UINT>{{"cp", 0}, {"ibm", 0}, {"iso8859", 28590}, {"windows", 0}}) {
    UINT number = 0;
    const char* end = name.data() + name.size();
    if (name.starts_with(family) && std::from_chars(name.data() + family.size(), end, number).ptr == end)
      return first + number;
  }
  return 0;
}

/// Empty unless all of the bytes are in the code page.
std::wstring decoded(std::string_view bytes, UINT code_page) {
  std::wstring text(bytes.size(), L'\0');
  const int size = static_cast<int>(bytes.size());
  text.resize(static_cast<std::size_t>(
      ::MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.data(), size, text.data(), size)));
  return text;
}

}  // namespace

std::optional<DecodedText> decode_text(std::string_view bytes, const std::string& encoding) {
  // Windows converts no code page from its own encoding.
  if (encoding == "UTF-16LE" || encoding == "UTF-16BE") {
    const std::size_t high = encoding == "UTF-16LE" ? 1 : 0;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::wstring units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
      units += static_cast<wchar_t>(byte(at + high) * 256 + byte(at + 1 - high));
    return DecodedText{windows::utf8(units), bytes.size() % 2 == 0};
  }
  constexpr std::size_t kLongestCharacter = 4;
  const UINT code_page = code_page_of(encoding);
  if (::IsValidCodePage(code_page) == 0) return std::nullopt;
  std::wstring text = decoded(bytes, code_page);
  if (!text.empty()) return DecodedText{windows::utf8(text), true};
  // Windows does not say where it failed, so go again by characters.
  for (std::size_t length = 1; length <= std::min(kLongestCharacter, bytes.size()); ++length) {
    const std::wstring character = decoded(bytes.substr(0, length), code_page);
    text += character;
    if (!character.empty()) bytes.remove_prefix(std::exchange(length, 0));
  }
  return DecodedText{windows::utf8(text), bytes.empty()};
}

}  // namespace gridwright
