#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/mapping.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

namespace puzzlescript {
struct Game;
}  // namespace puzzlescript

struct LevelFile {
  std::vector<Level> levels;  ///< Never empty.
  bool imported = false;      ///< In another tool's format, so that saving must not replace it.
  ImportReport report{};      ///< Of an import.
  /// Set for a PuzzleScript file. Its `levels` have been moved here.
  std::shared_ptr<const puzzlescript::Game> game{};
};

/// Asked of a file's levels, counting from 0. One that is not wanted may be left with only its name.
using IsWanted = std::function<bool(std::size_t)>;

/// All that the user should be told of an import: what it did not know, and what it dropped, moved or guessed.
std::vector<std::string> import_warnings(const ImportReport& report);

/// The levels in text of any format that Gridwright reads, told apart by content.
Result<LevelFile> parse_levels(std::string_view bytes, const Catalog& catalog);
/// The mapping and the catalog say what the tiles and entities of a Tiled or LDtk file become.
Result<LevelFile> load_levels(const std::string& path, const Mapping& mapping, const Catalog& catalog,
                              const IsWanted& is_wanted = {});

/// As `save_level`, and carries over the comments of `commented`, an earlier text of the level.
Result<std::string> save_with_comments(const Level& level, const std::string& path, std::string_view commented,
                                       const Catalog& catalog);
/// As `write_checked`, with an error that says why `path` was not saved.
Result<std::string> text_to_save(const Level& level, const std::string& path, const Catalog& catalog,
                                 std::string_view commented = "");

/// Refuses a path that holds a PuzzleScript game, a Tiled or LDtk file, or a mapping, whatever its name ends in.
Result<Done> check_replaceable(const std::string& path);

/// Of the files that a folder's levels are read from, in lower case and with the dot.
const std::vector<std::string>& level_extensions();
bool has_level_extension(const std::string& path);
/// Whether the path is a folder, a folder's index or a project.
bool is_pack(const std::string& path);
/// The paths of a folder's level files: those that its index lists, then the rest by name, numbers by value.
/// A project has only those that it lists.
Result<std::vector<std::string>> list_pack(const std::string& folder_or_index);
/// The unknown keys of a folder's index, and the files that it lists but the folder lacks. Takes either path.
std::vector<Error> pack_warnings(const std::string& folder_or_index);
Result<Done> save_pack_order(const std::string& folder, const std::vector<std::string>& paths);

/// "level 2" before "level 10", ignoring case.
bool natural_less(std::string_view a, std::string_view b);

}  // namespace gridwright
