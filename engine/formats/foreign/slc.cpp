#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/formats/foreign/readers.hpp"
#include "engine/formats/foreign/xml.hpp"
#include "engine/formats/sokoban.hpp"
#include "engine/formats/sokoban_lines.hpp"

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

std::vector<Level> read_slc(const pugi::xml_node& root) {
  File budget;
  std::vector<Level> levels;
  for (const pugi::xml_node& collection : root.children("LevelCollection")) {
    for (const pugi::xml_node& node : collection.children("Level")) {
      const std::string place = fmt::format("level {}", levels.size() + 1);
      const pugi::xml_attribute own_author = node.attribute("Copyright");
      const std::string author =
          clean_text((own_author.empty() ? collection.attribute("Copyright") : own_author).value());
      Result<Level> level =
          sokoban_level(rows_of(node, place, budget), clean_text(node.attribute("Id").value()), author);
      if (!level) throw Refusal(place + ": " + level.error().message);
      budget.spend(4 * std::size_t{level->size().area()} + author.size());
      levels.push_back(*std::move(level));
    }
  }
  if (levels.empty()) throw Refusal("this SLC collection has no levels");
  return levels;
}

}  // namespace gridwright::foreign
