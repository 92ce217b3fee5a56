#include "app/editor/model/game_sections.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"

namespace gridwright::editor {

language::Section section_at(const language::GameText& text, std::size_t row) {
  std::size_t section = 0;
  for (std::size_t i = 0; i < text.headings.size(); ++i) {
    if (text.headings[i] != 0 && std::cmp_less_equal(text.headings[i], row + 1)) section = i;
  }
  return static_cast<language::Section>(section);
}

std::size_t first_rule_row(const language::Script& script) {
  return script.game ? static_cast<std::size_t>(std::max(0, script.game->heading(language::Section::rules) - 1)) : 0;
}

std::size_t new_rule_row(const language::Script& script, const std::vector<std::string>& lines) {
  if (!script.game) return lines.size();
  const std::size_t heading = first_rule_row(script);
  std::size_t next = lines.size();
  for (const int line : script.game->headings) {
    if (std::cmp_greater(line, heading + 1)) next = std::min(next, static_cast<std::size_t>(line - 1));
  }
  const auto is_filler = [&](std::size_t row) { return lines[row].find_first_not_of("= \t\r") == std::string::npos; };
  std::size_t row = next;
  while (row > heading + 1 && is_filler(row - 1)) --row;
  // In an empty section, below the heading's underline and one blank line.
  if (row == heading + 1 && row + 1 < next && lines[row].starts_with('=')) ++row;
  if (row <= heading + 2 && row + 1 < next && is_filler(row - 1) && trim(lines[row]).empty()) ++row;
  return row;
}

}  // namespace gridwright::editor
