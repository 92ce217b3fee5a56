#pragma once

#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {

/// For tests of what Tiled and LDtk files become.
class MapFixture : public ::testing::Test {
 protected:
  static LevelFile read_case(const std::string& name) {
    return must(load_levels(source_path("tests/cases/imports/" + name), {}, standard_catalog()));
  }
  LevelFile read(const std::string& text, const std::string& name = "map") const {
    return must(load_levels(folder.write(name, text), {}, standard_catalog()));
  }
  static Value json(const std::string& text) { return must(parse_json(text)); }

  /// Of 16 pixels a cell.
  static std::string map_of(Size size, const std::string& body) {
    return R"(<map tilewidth="16" tileheight="16" width=")" + std::to_string(size.width) + R"(" height=")" +
           std::to_string(size.height) + "\">" + body + "</map>";
  }
  static std::string objects(const std::string& list) { return R"(<objectgroup name="L">)" + list + "</objectgroup>"; }

  /// The first letter of the top piece of each cell, with "#" for a wall and "." for a floor.
  static std::vector<std::string> letters(const LevelFile& file) {
    const Level& level = file.levels.at(0);
    std::vector<std::string> rows(static_cast<std::size_t>(level.size().height));
    for (unsigned i = 0; i < level.size().area(); ++i) {
      const Cell cell = level.size().cell(i);
      std::string name = piece(file, cell).prefab;
      // A tile's picture is in a prefab that is built on its piece.
      if (const Prefab* own = level.find_prefab(name); own != nullptr && !own->spec.prefab.empty())
        name = own->spec.prefab;
      rows[static_cast<std::size_t>(cell.y)] += name == "floor" ? '.' : (name == "wall" ? '#' : name.front());
    }
    return rows;
  }
  static const EntitySpec& piece(const LevelFile& file, Cell cell) {
    return file.levels.at(0).board.at(cell).specs().back();
  }
  static std::string notes(const LevelFile& file) { return join(file.report.notes, "\n"); }
  /// But for having no agent.
  static std::string errors(const LevelFile& file) {
    std::vector<std::string> lines = problem_lines(validate(file.levels.at(0), standard_catalog()), Severity::error);
    std::erase(lines, "/entities: the level has no agent");
    return join(lines, "\n");
  }

  TemporaryFolder folder;
};

}  // namespace gridwright::testing
