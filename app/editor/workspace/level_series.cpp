#include "app/editor/workspace/level_series.hpp"

#include <algorithm>

#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

std::optional<SeriesPlace> place_in_project(const OpenProject& project, const Tab& tab) {
  const std::vector<ListedLevel>& levels = project.document->project().levels;
  const std::string file = tab.document.project() == project.document.get()
                               ? tab.document.file()
                               : fs::path(tab.path.empty() ? tab.source : tab.path)
                                     .lexically_relative(project.document->project().folder)
                                     .generic_string();
  const auto found = std::ranges::find(levels, file, &ListedLevel::file);
  if (found == levels.end()) return std::nullopt;
  return SeriesPlace{static_cast<std::size_t>(found - levels.begin()), levels.size()};
}

/// Its own, else an open one that lists it though its file names none.
OpenProject* project_listing(const Workspace& workspace, const Tab& tab) {
  if (OpenProject* own = workspace.project_of(tab)) return own;
  for (const auto& project : workspace.projects()) {
    if (place_in_project(*project, tab)) return project.get();
  }
  return nullptr;
}

std::optional<SeriesPlace> place_in_browser(const Browser& browser, const Tab& tab) {
  const std::vector<Browser::Entry>& entries = browser.entries();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const bool is_it = browser.is_folder() ? entries[i].path == tab.path || entries[i].path == tab.source
                                           : tab.source == source_in_browser(browser, i);
    if (is_it) return SeriesPlace{i, entries.size()};
  }
  return std::nullopt;
}

/// Files that hold no level are passed over.
void open_after(Workspace& workspace, std::size_t index) {
  if (OpenProject* project = project_listing(workspace, *workspace.tab())) {
    const std::string file = project->document->project().levels.at(index + 1).file;
    open_project_level(workspace, *project, file);
    return;
  }
  const std::vector<Browser::Entry>& entries = workspace.browser->entries();
  while (++index < entries.size()) {
    if (entries[index].level) return open_from_browser(workspace, index);
  }
  workspace.notify("None of the files after this one holds a level that can be read.");
}

}  // namespace

std::optional<SeriesPlace> place_in_series(const Workspace& workspace) {
  const Tab* tab = workspace.tab();
  if (tab == nullptr) return std::nullopt;
  if (const OpenProject* project = project_listing(workspace, *tab)) return place_in_project(*project, *tab);
  if (const std::optional<std::size_t> place = place_in_campaign(workspace))
    return SeriesPlace{*place, campaign_levels().size()};
  return workspace.browser ? place_in_browser(*workspace.browser, *tab) : std::nullopt;
}

void play_next_level(Workspace& workspace) {
  const std::optional<SeriesPlace> place = place_in_series(workspace);
  if (!place || place->is_last()) return;
  if (place_in_campaign(workspace)) return play_campaign_level(workspace, place->index + 1);
  Tab& left = *workspace.tab();
  open_after(workspace, place->index);
  if (workspace.tab() == &left || workspace.tab() == nullptr) return;
  if (!left.is_modified() && left.document.history().size() == 1 && !left.has_unsaved_play())
    workspace.remove_tab(left);
  if (workspace.start_play()) workspace.tab()->play->set_debugging(false);
}

}  // namespace gridwright::editor
