#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "app/editor/workspace/playtests/level_set.hpp"

/// Finding the level that a transcript or a playtest was played on.
namespace gridwright::editor {

/// Any one of these will do.
struct WantedLevel {
  std::set<std::string> fingerprints;
  std::set<std::string> names;
  std::string file{};  ///< That names them, if there is one. Levels beside it are tried.
  /// In an open game of this title, a level of the name goes before an unchanged copy elsewhere.
  std::string game{};
};

struct FoundLevel {
  LevelSet set;
  std::size_t index = 0;
  bool is_same = false;  ///< It has the fingerprint, and not only the name.

  const SetLevel& level() const { return set.levels[index]; }
};

/// Among what is open, the files beside it and the campaign: by fingerprint, and else by name.
std::optional<FoundLevel> find_level(const Workspace& workspace, const WantedLevel& wanted);
/// Asks for a level's file, or for a project or folder that has the level, and says so if it has not.
void ask_for_level(Workspace& workspace, const std::string& title, const WantedLevel& wanted,
                   const std::function<void(const FoundLevel&)>& then);

}  // namespace gridwright::editor
