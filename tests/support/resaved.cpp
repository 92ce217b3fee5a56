#include "tests/support/resaved.hpp"

#include <algorithm>
#include <cctype>

#include "engine/base/text.hpp"

namespace gridwright::testing {
namespace {

enum class ByteOrder { little, big };

std::string with_each_replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string out;
  for (std::size_t found = text.find(old); found != std::string_view::npos; found = text.find(old)) {
    out.append(text.substr(0, found)).append(replacement);
    text.remove_prefix(found + old.size());
  }
  return out.append(text);
}

unsigned code_point_of(std::string_view character) {
  const unsigned lead = static_cast<unsigned char>(character.front());
  unsigned code = character.size() == 1 ? lead : lead & (0x7FU >> character.size());
  for (const char byte : character.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

std::string as_utf16(std::string_view text, ByteOrder order) {
  std::string out;
  const auto add = [&](unsigned unit) {
    out += static_cast<char>(order == ByteOrder::big ? unit >> 8U : unit);
    out += static_cast<char>(order == ByteOrder::big ? unit : unit >> 8U);
  };
  add(0xFEFF);
  for (const std::string_view character : characters(text)) {
    const unsigned code = code_point_of(character);
    if (code >= 0x10000) add(0xD800 + ((code - 0x10000) >> 10U));
    add(code >= 0x10000 ? 0xDC00 + (code & 0x3FFU) : code);
  }
  return out;
}

std::string with_upper_case_extension(std::string name) {
  for (std::size_t i = std::min(name.rfind('.'), name.size()); i < name.size(); ++i)
    name[i] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[i])));
  return name;
}

}  // namespace

std::vector<Resaved> resaved(const std::string& name, std::string_view text, BlankLines blank_lines) {
  const std::string plain(text);
  const std::string_view gap = blank_lines == BlankLines::everywhere ? "\n" : "\n\n";
  const std::string spaced = "\n\n" + with_each_replaced(text, gap, std::string(gap) + "\n") + "\n\n";
  const std::string foreign_name = "Größe 関 " + name;
  return {{"byte-order mark", name, "\xEF\xBB\xBF" + plain},
          {"CRLF", name, with_each_replaced(text, "\n", "\r\n")},
          {"CR", name, with_each_replaced(text, "\n", "\r")},
          {"UTF-16, little-endian", name, as_utf16(text, ByteOrder::little)},
          {"UTF-16, big-endian", name, as_utf16(text, ByteOrder::big)},
          {"trailing spaces", name, with_each_replaced(text, "\n", " \t \n")},
          {"blank lines", name, spaced},
          {"upper-case extension", with_upper_case_extension(name), plain},
          {"non-ASCII name", foreign_name, plain},
          {"all at once", with_upper_case_extension(foreign_name),
           as_utf16(with_each_replaced(spaced, "\n", "  \r\n"), ByteOrder::little)}};
}

}  // namespace gridwright::testing
