#include "app/editor/workspace/playtests/level_set.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "app/common/web_export.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/painters.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// For levels that have no folder of the designer's own.
std::string editors_playtests(const Workspace& workspace, const std::string& name) {
  return workspace.host.state_folder + "/playtests/" + name;
}

std::string playtests_in(const Workspace& workspace, const std::string& folder) {
  return is_bundled_file(folder + "/playtests")
             ? editors_playtests(workspace, safe_file_stem(fs::path(folder).filename().string()))
             : folder + "/playtests";
}

/// Games that share a folder all have a level 1, so each keeps its own.
std::string playtests_beside(const Workspace& workspace, const fs::path& file) {
  return playtests_in(workspace, file.parent_path().string()) + "/" + file.stem().string();
}

std::string playtests_of(const Workspace& workspace, const ProjectDocument& project) {
  return project.game() != nullptr ? playtests_beside(workspace, project.path())
                                   : playtests_in(workspace, project.path());
}

std::string playtests_of(const Workspace& workspace, const Browser& browser) {
  return browser.is_folder() ? playtests_in(workspace, browser.path()) : playtests_beside(workspace, browser.path());
}

std::string playtests_of(const Workspace& workspace, const Tab& tab) {
  if (const ProjectDocument* project = tab.document.project()) return playtests_of(workspace, *project);
  for (const auto& project : workspace.projects()) {
    const Project& listing = project->document->project();
    if (!tab.path.empty() && std::ranges::count(listing.levels, file_in(listing, tab.path), &ListedLevel::file) > 0)
      return playtests_of(workspace, *project->document);
  }
  const std::string& file = !tab.path.empty() ? tab.path : !tab.source.empty() ? tab.source : tab.example;
  if (file.empty()) return editors_playtests(workspace, "unsaved");
  const std::size_t mark = file.find_last_not_of("0123456789");
  if (tab.path.empty() && mark != std::string::npos && file[mark] == '#')
    return playtests_beside(workspace, file.substr(0, mark));
  return playtests_in(workspace, fs::path(file).parent_path().string());
}

SetLevel as_in_tab(SetLevel listed, const Tab* tab) {
  if (tab == nullptr) return listed;
  listed.read = [level = tab->document.playable()] { return level; };
  listed.version = tab->document.revision();
  listed.tab = tab->key;
  listed.show = [key = tab->key, reopen = std::move(listed.show)](Workspace& workspace) {
    Tab* open = workspace.find_tab(key);
    if (open == nullptr) return reopen ? reopen(workspace) : nullptr;
    workspace.show(open);
    return open;
  };
  return listed;
}

/// `project` is null for one that is not open.
LevelSet project_set(const Workspace& workspace, const ProjectDocument& document, const OpenProject* project) {
  LevelSet set{playtests_of(workspace, document)};
  set.show = [path = document.path()](Workspace& same) { open_path(same, path); };
  set.title = document.title();
  const ProjectContents& contents = document.contents();
  for (const ListedLevel& listed : document.project().levels) {
    const std::string& file = listed.file;
    const auto show = [path = document.path(), file](Workspace& same) {
      OpenProject* open = open_project(same, path);
      return open != nullptr ? open_project_level(same, *open, file) : nullptr;
    };
    const auto read = [contents, file] {
      Result<Level> level = contents.level(file);
      // It may be in another tool's format.
      return level || contents.game ? level : load_level(path_in(*contents.project, file), *contents.catalog);
    };
    set.levels.push_back(
        as_in_tab({file, contents.game ? game_level_title(set.levels.size()) : fs::path(file).stem().string(), read,
                   show, static_cast<std::uint64_t>(contents.stamp(file)) * 31 + document.definitions_revision()},
                  project != nullptr ? tab_of(workspace, *project, file) : nullptr));
  }
  return set;
}

/// A file's only level has the number 0, and the others count from 1.
SetLevel file_level(const Workspace& workspace, const std::string& path, std::size_t number, const Level& level) {
  const std::string place = number == 0 ? path : path + "#" + std::to_string(number);
  const auto show = [path, number](Workspace& same) -> Tab* {
    if (number == 0) return open_path(same, path) ? same.tab() : nullptr;
    const auto is_listed = [&] {
      return same.browser && same.browser->path() == path && number <= same.browser->entries().size();
    };
    if (!is_listed() && !(open_path(same, path) && is_listed())) return nullptr;
    open_from_browser(same, number - 1);
    return same.tab();
  };
  const auto tab = std::ranges::find_if(workspace.tabs(),
                                        [&](const auto& each) { return each->path == place || each->source == place; });
  return as_in_tab({place, number == 0 ? fs::path(path).stem().string() : game_level_title(number - 1),
                    [level] { return level; }, show},
                   tab != workspace.tabs().end() ? tab->get() : nullptr);
}

LevelSet browser_set(const Workspace& workspace, const Browser& browser) {
  LevelSet set{playtests_of(workspace, browser), {}, [](Workspace& same) { same.show(nullptr); }};
  set.title = usual_page_title("", browser.path());
  for (std::size_t i = 0; i < browser.entries().size(); ++i) {
    const Browser::Entry& entry = browser.entries()[i];
    if (!entry.level) continue;
    set.levels.push_back(file_level(workspace, entry.path, browser.is_folder() ? 0 : i + 1, *entry.level));
    if (set.levels.back().tab == 0) set.levels.back().version = entry.key;
  }
  return set;
}

/// The open levels that keep their playtests in this folder, after those of any list that does.
LevelSet set_keeping(const Workspace& workspace, const std::string& folder) {
  const auto project = std::ranges::find_if(
      workspace.projects(), [&](const auto& each) { return playtests_of(workspace, *each->document) == folder; });
  LevelSet set{folder};
  if (project != workspace.projects().end()) {
    set = project_set(workspace, *(*project)->document, project->get());
  } else if (workspace.browser && playtests_of(workspace, *workspace.browser) == folder) {
    set = browser_set(workspace, *workspace.browser);
  } else if (folder == editors_playtests(workspace, "levels")) {
    set = campaign_set(workspace);
  }
  for (const auto& tab : workspace.tabs()) {
    if (playtests_of(workspace, *tab) == folder && std::ranges::count(set.levels, tab->key, &SetLevel::tab) == 0)
      set.levels.push_back(as_in_tab({"tab " + std::to_string(tab->key), tab->title(), {}, {}}, tab.get()));
  }
  if (set.title.empty() && set.levels.size() == 1) set.title = set.levels.front().title;
  return set;
}

}  // namespace

std::string playtests_folder_in_front(const Workspace& workspace) {
  if (workspace.tab() != nullptr) return playtests_of(workspace, *workspace.tab());
  if (workspace.shown_project() != nullptr) return playtests_of(workspace, *workspace.shown_project()->document);
  return workspace.browser ? playtests_of(workspace, *workspace.browser) : "";
}

LevelSet set_in_front(const Workspace& workspace) {
  const std::string folder = playtests_folder_in_front(workspace);
  return folder.empty() ? LevelSet{} : set_keeping(workspace, folder);
}

std::vector<LevelSet> open_sets(const Workspace& workspace) {
  std::vector<LevelSet> sets;
  const auto add = [&](const std::string& folder) {
    if (!folder.empty() && std::ranges::count(sets, folder, &LevelSet::playtests) == 0)
      sets.push_back(set_keeping(workspace, folder));
  };
  add(playtests_folder_in_front(workspace));
  for (const auto& tab : workspace.tabs()) add(playtests_of(workspace, *tab));
  for (const auto& project : workspace.projects()) add(playtests_of(workspace, *project->document));
  if (workspace.browser) add(playtests_of(workspace, *workspace.browser));
  return sets;
}

std::vector<LevelSet> sets_at(const Workspace& workspace, const std::string& path) {
  if (const bool is_game = is_game_file(path); is_game || is_project(path)) {
    std::error_code error;
    const auto document = is_game ? ProjectDocument::open_game(fs::canonical(path, error).string(), workspace.catalog)
                                  : ProjectDocument::open(path, workspace.catalog);
    return document ? std::vector{project_set(workspace, **document, nullptr)} : std::vector<LevelSet>();
  }
  if (is_pack(path)) {
    const Result<std::vector<std::string>> files = list_pack(path);
    std::vector<LevelSet> sets;
    for (const std::string& file : files ? *files : std::vector<std::string>()) {
      for (LevelSet& set : is_pack(file) ? std::vector<LevelSet>() : sets_at(workspace, file)) {
        if (!set.show) set.show = [path](Workspace& same) { open_path(same, path); };
        sets.push_back(std::move(set));
      }
    }
    return sets;
  }
  const Result<LevelFile> file = load_levels(path, {}, workspace.catalog);
  if (!file) return {};
  if (const Level& level = file->levels.front(); file->levels.size() == 1) {
    const std::string folder =
        level.membership ? level.membership->project->folder : fs::path(path).parent_path().string();
    return {{playtests_in(workspace, folder), {file_level(workspace, path, 0, level)}}};
  }
  LevelSet set{playtests_beside(workspace, path), {}, [path](Workspace& same) { open_path(same, path); }};
  for (const Level& level : file->levels)
    set.levels.push_back(file_level(workspace, path, set.levels.size() + 1, level));
  return {set};
}

LevelSet campaign_set(const Workspace& workspace) {
  LevelSet set{editors_playtests(workspace, "levels")};
  set.title = usual_page_title("", data_folder() + "/levels");
  for (const BundledLevel& bundled : campaign_levels()) {
    const auto show = [&bundled](Workspace& same) {
      Tab& tab = same.add_tab(bundled.level);
      tab.example = bundled.path;
      return &tab;
    };
    const auto tab = std::ranges::find_if(workspace.tabs(), [&](const auto& each) {
      std::error_code error;
      return fs::equivalent(each->path.empty() ? each->example : each->path, bundled.path, error);
    });
    set.levels.push_back(as_in_tab({bundled.path, bundled.stem, [&bundled] { return bundled.level; }, show},
                                   tab != workspace.tabs().end() ? tab->get() : nullptr));
  }
  return set;
}

}  // namespace gridwright::editor
