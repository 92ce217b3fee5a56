#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/foreign/xml.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/sokoban/sokoban.hpp"
#include "engine/interchange/sokoban/sokoban_lines.hpp"

namespace gridwright::foreign {
namespace {

std::vector<std::string> rows_of(const pugi::xml_node& level, const std::string& place, File& budget) {
  std::vector<std::string> rows;
  for (const pugi::xml_node& row : level.children("L")) {
    const std::string text = row.text().get();
    const bool is_plain = text.find_first_not_of("#@+$*. ") == std::string::npos;
    const auto read = is_plain ? std::optional(std::vector{text}) : sokoban::board_rows(text, true);
    if (!read)
      throw Refusal(fmt::format("{}: row {} has a character that is not a Sokoban symbol", place, rows.size() + 1));
    for (const std::string& cells : *read) budget.spend(cells.size() + 1);
    rows.insert(rows.end(), read->begin(), read->end());
  }
  return rows;
}

}  // namespace

std::vector<Level> read_slc(const pugi::xml_node& root, ImportReport& report) {
  // All are weighed before any is built.
  File budget;
  std::vector<SokobanPuzzle> puzzles;
  for (const pugi::xml_node& collection : root.children("LevelCollection")) {
    const pugi::xml_attribute author = collection.attribute("Copyright");
    for (const pugi::xml_node& node : collection.children("Level")) {
      if (puzzles.size() == kMostLevels) throw Refusal(too_many_levels());
      const char* own_author = node.attribute("Copyright").value();
      const std::string place = fmt::format("level {}", puzzles.size() + 1);
      SokobanPuzzle puzzle{place, rows_of(node, place, budget), clean_text(node.attribute("Id").value()),
                           clean_text(trim(own_author).empty() ? author.value() : own_author)};
      std::size_t width = 0;
      for (const std::string& row : puzzle.rows) width = std::max(width, row.size());
      budget.spend(3 * std::min<std::size_t>(width, kLargestSide) * puzzle.rows.size() + puzzle.author.size());
      puzzles.push_back(std::move(puzzle));
    }
  }
  if (puzzles.empty()) throw Refusal("this SLC collection has no levels");
  Result<std::vector<Level>> levels = sokoban_levels(std::move(puzzles), report);
  if (!levels) throw Refusal(levels.error().text());
  return *std::move(levels);
}

}  // namespace gridwright::foreign
