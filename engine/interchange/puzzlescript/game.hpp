#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"

/// Games in PuzzleScript's text.
namespace gridwright::puzzlescript {

/// A message or a map of the LEVELS section.
struct Entry {
  int first_line = 0;  ///< In the file, from 1.
  int last_line = 0;
  std::optional<std::string> message{};  ///< Nothing for a map.
};

struct Game {
  std::string bytes;  ///< The file as it was read.
  /// Its `rules` are the file's lines as they are, up to and with the LEVELS heading, so line numbers are the file's.
  /// It has a prefab for each object, the sprites as its art, no folder and no list of levels.
  std::shared_ptr<const Project> project;
  /// One for each map, `standalone`, with the messages before it as its `message`, a line each.
  std::vector<Level> levels;
  std::vector<Entry> entries;
  std::vector<Error> warnings;  ///< Of the maps and the colours, and each error that the original plays on after.
};

/// Whether the text has PuzzleScript's headings.
bool is_game(std::string_view text);
/// Refuses what the original cannot play, and the syntax of a fork. A level whose index `is_wanted` turns down
/// gets no rules or prefabs, which saves copying them.
Result<Game> read_game(std::string_view bytes, const Catalog& catalog,
                       const std::function<bool(std::size_t)>& is_wanted = {});
/// The `project` of a game with these lines before its maps: for when they have been edited.
Result<Project> project_of(std::vector<std::string> lines, const Catalog& catalog);

}  // namespace gridwright::puzzlescript
