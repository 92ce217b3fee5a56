#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/platform/file_changes.hpp"

namespace gridwright::editor {

/// A PuzzleScript game as it was last read or written, cut into parts that a ProjectDocument edits as it does a
/// project's files: one for each map, and the outline, which has the lines before the maps and their order.
/// The parts are never on disk.
struct GameFile {
  /// `parts` names the maps. Those that it does not reach get new names. `earlier` is what this replaces.
  GameFile(std::string full_path, puzzlescript::Game read, std::vector<std::string> parts = {},
           const GameFile* earlier = nullptr);

  std::string path;
  puzzlescript::Game game;
  /// The outline goes by its `rules_file`, which is the file's own name.
  std::shared_ptr<const Project> project;
  std::map<std::string, FileText> texts;
  /// The lines of the maps that the file once had, by part, for when Undo brings one back.
  std::map<std::string, std::shared_ptr<const puzzlescript::MapLines>> removed;

  /// Which of the game's levels a part is. Nothing for one that was added since.
  std::optional<std::size_t> origin_of(const std::string& part) const;
  /// Those after the last map.
  std::vector<std::string> closing_messages() const;
};

/// Whether the path is a file with PuzzleScript's headings.
bool is_game_file(const std::string& path);

/// One that no part has had.
std::string new_map_part();
/// Only the level's board and message. It names objects, so it lasts whatever becomes of the legend.
FileText map_part(const Level& level);
Result<Level> read_map_part(const std::string& text);

FileText outline_part(const Project& project);
/// The project with what that has.
Result<Project> with_outline(Project project, const std::string& text, const Catalog& catalog);
/// Makes the title, prefabs and sprites those of its lines. They stay as they are while the lines cannot be read.
void follow_game_text(Project& project, const Catalog& catalog);

/// Such as "Level 3". A game's levels have no other names.
std::string game_level_title(std::size_t place);
/// Says that a game has no place for something, such as "chapters", and that a project has.
std::string not_in_a_game(std::string_view what);

}  // namespace gridwright::editor
