#include "tests/manual/references.hpp"

namespace gridwright::testing {

std::string page_heading(const std::string& title) {
  return "<!-- Generated from the code by scripts/write-references. Do not edit. -->\n# " + title + "\n";
}

std::string table_heading(const std::vector<std::string>& titles) {
  return "\n" + table_row(titles) + table_row(std::vector<std::string>(titles.size(), "---"));
}

std::string table_row(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    bool in_code = false;
    for (const char letter : cell) {
      in_code ^= letter == '`';
      if (letter == '|' || (letter == '<' && !in_code)) row += '\\';
      row += letter;
    }
    row += cell.empty() ? "|" : " |";
  }
  return row + "\n";
}

}  // namespace gridwright::testing
