// The commands that a PuzzleScript game has no use for.

#include <algorithm>
#include <array>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/workspace/game_actions.hpp"

namespace gridwright::editor {
namespace {

/// The start of a command's id, and what it makes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kBeyondGames{{
    {"project.rename_level", "names for its levels"},
    {"project.rename_chapter", "chapters"},
    {"project.rename", "name but the title in its text"},
    {"project.group", "chapters"},
    {"project.dissolve_chapter", "chapters"},
    {"project.add_files", "level files"},
    {"project.name_files", "level files"},
    {"project.store", "place for stored minimums or solutions"},
    {"level.store", "place for stored minimums or solutions"},
    {"rules.library", "library of mechanics"},
    {"edit.save_as_prefab", "pieces but the objects in its text"},
    {"intent.toggle", "place to mark what a win must use"},
    {"tool.link", "links"},
    {"tool.vertices", "links or routes"},
    {"decoration.", "decoration"},
    {"art.", "art but the sprites in its text"},
}};

}  // namespace

std::string game_refusal(const Command& command, const Editor& editor) {
  if (game_in_front(editor) == nullptr) return "";
  const auto* found =
      std::ranges::find_if(kBeyondGames, [&](const auto& each) { return command.id.starts_with(each.first); });
  return found == kBeyondGames.end() ? "" : not_in_a_game(found->second);
}

bool is_withheld(const Command& command, const Editor& editor) {
  return !game_refusal(command, editor).empty() || !is_offered_in_play(command, editor);
}

}  // namespace gridwright::editor
