#include "app/editor/platform/imgui_text.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/base/code_point.hpp"

namespace gridwright::editor {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
// The codes that are lent: rare ideographs, since fields refuse private-use ones. Their owners borrow like the rest.
constexpr char32_t kFirstLent = 0x3400;
constexpr char32_t kLastLent = 0x4DBF;

struct BorrowedCodes {
  std::u32string borrowers;
  std::unordered_map<char32_t, char32_t> codes;
};

BorrowedCodes& loans() {
  static BorrowedCodes all;
  return all;
}

char32_t imgui_code(char32_t character) {
  if (character <= 0xFFFF && (character < kFirstLent || character > kLastLent)) return character;
  auto& [borrowers, codes] = loans();
  if (const auto found = codes.find(character); found != codes.end()) return found->second;
  const auto code = static_cast<char32_t>(kFirstLent + borrowers.size());
  if (code > kLastLent) return kReplacement;
  borrowers += character;
  return codes[character] = code;
}

template <class Change>
std::string recoded(std::string_view text, Change change) {
  // Every character concerned starts with one of these bytes.
  if (std::ranges::none_of(text, [](unsigned char byte) { return byte == 0xE3 || byte == 0xE4 || byte >= 0xF0; }))
    return std::string(text);
  std::u32string characters = code_points(text);
  std::ranges::transform(characters, characters.begin(), change);
  return utf8_of(characters);
}

}  // namespace

std::u32string code_points(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const auto [character, length] = code_point_at(text, 0);
    characters += character <= 0x10FFFF ? character : kReplacement;
    text.remove_prefix(length);
  }
  return characters;
}

std::string utf8_of(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) text += gridwright::utf8_of(character);
  return text;
}

std::string to_imgui_text(std::string_view text) { return recoded(text, imgui_code); }

std::string from_imgui_text(std::string_view text) {
  return recoded(text, [](char32_t code) { return from_imgui_text(code); });
}

char32_t from_imgui_text(char32_t code) {
  const std::u32string& borrowers = loans().borrowers;
  return code >= kFirstLent && code - kFirstLent < borrowers.size() ? borrowers[code - kFirstLent] : code;
}

}  // namespace gridwright::editor
