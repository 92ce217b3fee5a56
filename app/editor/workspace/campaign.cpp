#include "app/editor/workspace/campaign.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

std::vector<BundledLevel> read_bundled(const std::string& folder) {
  std::vector<BundledLevel> levels;
  const Result<std::vector<std::string>> paths = list_pack(data_folder() + folder);
  if (!paths) return levels;
  for (const std::string& path : *paths) {
    if (Result<Level> level = load_level(path, standard_catalog()))
      levels.push_back({path, fs::path(path).stem(), *std::move(level)});
  }
  return levels;
}

std::optional<std::size_t> campaign_place_of(const Tab& tab) {
  if (tab.example.empty()) return std::nullopt;
  const auto found = std::ranges::find(campaign_levels(), tab.example, &BundledLevel::path);
  if (found == campaign_levels().end()) return std::nullopt;
  return static_cast<std::size_t>(found - campaign_levels().begin());
}

}  // namespace

const std::vector<BundledLevel>& campaign_levels() {
  static const std::vector<BundledLevel> levels = read_bundled("/levels");
  return levels;
}

const std::vector<BundledLevel>& piece_examples() {
  static const std::vector<BundledLevel> levels = read_bundled("/levels/pieces");
  return levels;
}

const std::vector<BundledLevel>& ready_mechanics() {
  static const std::vector<BundledLevel> levels = read_bundled("/assets/mechanics");
  return levels;
}

int stars_earned(const Settings& settings, const BundledLevel& level) {
  const auto found = settings.campaign_stars.find(level.stem);
  return found != settings.campaign_stars.end() ? found->second : 0;
}

std::size_t campaign_level_to_play(const Settings& settings) {
  for (const int wanted : {1, 3}) {
    for (std::size_t place = 0; place < campaign_levels().size(); ++place) {
      if (stars_earned(settings, campaign_levels()[place]) < wanted) return place;
    }
  }
  return 0;
}

std::optional<std::size_t> place_in_campaign(const Workspace& workspace) {
  return workspace.tab() != nullptr ? campaign_place_of(*workspace.tab()) : std::nullopt;
}

void play_campaign_level(Workspace& workspace, std::size_t place) {
  const auto untouched = std::ranges::find_if(workspace.tabs(), [](const auto& tab) {
    return campaign_place_of(*tab) && tab->path.empty() && tab->document.history().size() == 1 &&
           !tab->has_unsaved_play();
  });
  if (untouched != workspace.tabs().end()) workspace.remove_tab(**untouched);
  const BundledLevel& chosen = campaign_levels().at(place);
  workspace.add_tab(chosen.level).example = chosen.path;
  workspace.start_play();
}

void note_campaign_win(Workspace& workspace) {
  const Tab& tab = *workspace.tab();
  const Timeline& timeline = tab.play->timeline();
  if (timeline.state().status() != GameStatus::won || timeline.is_what_if() || tab.document.current_step() > 0) return;
  const std::optional<std::size_t> place = campaign_place_of(tab);
  if (!place) return;
  const std::optional<StarThresholds> thresholds = tab.thresholds();
  int& best = workspace.settings.campaign_stars[campaign_levels()[*place].stem];
  best = std::max({best, 1, thresholds ? stars_for(timeline.actions_used(), *thresholds) : 1});
}

}  // namespace gridwright::editor
