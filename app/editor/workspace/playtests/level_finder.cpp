#include "app/editor/workspace/playtests/level_finder.hpp"

#include "app/editor/workspace/file_actions.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/play/fingerprint.hpp"

namespace gridwright::editor {
namespace {

/// Keeps the best match among the sets that it is shown.
class LevelMatcher {
 public:
  LevelMatcher(const WantedLevel& wanted, const Catalog& catalog) : wanted_(&wanted), catalog_(&catalog) {}

  bool is_of_game(const LevelSet& set) const { return !set.title.empty() && set.title == wanted_->game; }

  /// Returns whether one has the fingerprint.
  bool look_in(const std::vector<LevelSet>& sets) {
    for (const LevelSet& set : sets) {
      for (std::size_t i = 0; i < set.levels.size(); ++i) {
        const Result<Level> level = set.levels[i].read();
        if (!level) continue;
        const Result<State> start = to_state(*level, *catalog_);
        const bool is_same = start && wanted_->fingerprints.contains(fingerprint_of(*start));
        const bool is_named = wanted_->names.contains(level->name.empty() ? set.levels[i].title : level->name);
        if (is_same || (is_named && (!best || (is_of_game(set) && !is_of_game(best->set)))))
          best = FoundLevel{set, i, is_same};
        if (is_same) return true;
      }
    }
    return false;
  }

  std::optional<FoundLevel> best;

 private:
  const WantedLevel* wanted_;
  const Catalog* catalog_;
};

/// The file's own folder, the one whose `playtests` it is in, and the project that it is in.
std::vector<std::string> folders_around(const std::string& file) {
  if (file.empty()) return {};
  fs::path folder = fs::path(file).parent_path();
  std::vector<std::string> folders{folder.string()};
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    const std::string above = folder.parent_path().string();
    if (folder.filename().string() == "playtests" || is_project(above)) folders.push_back(above);
  }
  return folders;
}

}  // namespace

std::optional<FoundLevel> find_level(const Workspace& workspace, const WantedLevel& wanted) {
  LevelMatcher matcher(wanted, workspace.catalog);
  if (matcher.look_in(open_sets(workspace)) || (matcher.best && matcher.is_of_game(matcher.best->set)))
    return matcher.best;
  for (const std::string& folder : folders_around(wanted.file)) {
    if (matcher.look_in(sets_at(workspace, folder))) return matcher.best;
  }
  matcher.look_in({campaign_set(workspace)});
  return matcher.best;
}

void ask_for_level(Workspace& workspace, const std::string& title, const WantedLevel& wanted,
                   const std::function<void(const FoundLevel&)>& then) {
  const auto look = [&workspace, wanted, then](const std::string& path) {
    const std::vector<LevelSet> sets = sets_at(workspace, path);
    LevelMatcher matcher(wanted, workspace.catalog);
    matcher.look_in(sets);
    if (!matcher.best && sets.size() == 1 && sets.front().levels.size() == 1) matcher.best = FoundLevel{sets.front()};
    if (matcher.best) return then(*matcher.best);
    workspace.complain(
        "The level is not there",
        {path, "", sets.empty() ? "no level can be read from it" : "none of its levels has that board or name"});
  };
  workspace.ask(FileRequest{title, FileRequest::Kind::open_file_or_folder, level_extensions(),
                            working_folder(workspace), "", look});
}

}  // namespace gridwright::editor
