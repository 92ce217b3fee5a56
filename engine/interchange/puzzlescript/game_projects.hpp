#pragma once

#include <span>

#include "engine/interchange/project_from_folder.hpp"
#include "engine/interchange/puzzlescript/game.hpp"

namespace gridwright {
class Painter;
}  // namespace gridwright

// From a PuzzleScript game to a project in Gridwright's own language, and back.
namespace gridwright::puzzlescript {

/// Writes nothing, and replaces no file. That the project's rules play as the game's is checked. `name` is empty for
/// the game's title, or else the folder's name.
Result<PlannedProject> plan_project_of_game(const std::string& folder, const Game& game, const std::string& name,
                                            const Catalog& catalog);

struct WrittenGame {
  std::string text;
  std::vector<std::string> notes{};  ///< What was reduced, renamed or left out.
};

/// These levels as one game, with the sprites that the painter draws. A level's `file` is only for messages. What
/// PuzzleScript lacks is refused with the file, and the line, prefab or cell.
Result<WrittenGame> write_game(std::span<const SourceLevel> levels, Painter& painter, const Catalog& catalog);

}  // namespace gridwright::puzzlescript
