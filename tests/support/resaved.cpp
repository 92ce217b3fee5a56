#include "tests/support/resaved.hpp"

#include <algorithm>
#include <cctype>

namespace gridwright::testing {
namespace {

std::string with_each_replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string out;
  for (std::size_t found = text.find(old); found != std::string_view::npos; found = text.find(old)) {
    out.append(text.substr(0, found)).append(replacement);
    text.remove_prefix(found + old.size());
  }
  return out.append(text);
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
          {"trailing spaces", name, with_each_replaced(text, "\n", " \t \n")},
          {"blank lines", name, spaced},
          {"upper-case extension", with_upper_case_extension(name), plain},
          {"non-ASCII name", foreign_name, plain},
          {"all at once", with_upper_case_extension(foreign_name),
           "\xEF\xBB\xBF" + with_each_replaced(spaced, "\n", "  \r\n")}};
}

}  // namespace gridwright::testing
