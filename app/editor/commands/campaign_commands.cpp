#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/level_series.hpp"

namespace gridwright::editor {
namespace {

void continue_campaign(Editor& editor) { play_campaign_level(editor, campaign_level_to_play(editor.settings)); }

bool has_next_level(const Editor& editor) {
  const std::optional<SeriesPlace> place = place_in_series(editor);
  return place && !place->is_last();
}

}  // namespace

void add_campaign_commands(Commands& commands) {
  commands.push_back({"campaign.continue",
                      "Campaign",
                      "Play the campaign",
                      {},
                      Scope::always,
                      continue_campaign,
                      [](const Editor& /*editor*/) { return !campaign_levels().empty(); }});
  commands.push_back(
      {"campaign.next", "Campaign", "Next level", {"N"}, Scope::playing, play_next_level, has_next_level});
}

}  // namespace gridwright::editor
