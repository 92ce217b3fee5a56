#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"

/// The levels that are played together: a project's, a game's, a folder's, the campaign's, or one that stands alone.
namespace gridwright::editor {

struct SetLevel {
  std::string place;  ///< Tells it from the others of its set.
  std::string title;  ///< For a level with no name.
  /// With the edits in its tab. Any thread may call it.
  std::function<Result<Level>()> read;
  /// Brings its tab to the front. Null if it cannot be opened.
  std::function<Tab*(Workspace&)> show;
  std::uint64_t version = 0;  ///< Changes whenever the level may have.
  std::uint64_t tab = 0;      ///< The key of its tab, if it is open.
};

struct LevelSet {
  std::string playtests;  ///< The folder where its playtests are kept.
  std::vector<SetLevel> levels{};
  /// Brings the list of its levels to the front, if it has one.
  std::function<void(Workspace&)> show{};
  std::string title{};
};

/// Of what is in front. On the start screen it has no folder and no levels.
LevelSet set_in_front(const Workspace& workspace);
/// That set's folder alone, which costs next to nothing.
std::string playtests_folder_in_front(const Workspace& workspace);
/// The one in front comes first.
std::vector<LevelSet> open_sets(const Workspace& workspace);
/// Those of a project, a folder or a file of levels, as they are on disk.
std::vector<LevelSet> sets_at(const Workspace& workspace, const std::string& path);
LevelSet campaign_set(const Workspace& workspace);

}  // namespace gridwright::editor
