#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/campaign.hpp"

namespace gridwright::editor {
namespace {

void continue_campaign(Editor& editor) { play_campaign_level(editor, campaign_level_to_play(editor.settings)); }

bool has_next_level(const Editor& editor) {
  const std::optional<std::size_t> place = place_in_campaign(editor);
  return place && *place + 1 < campaign_levels().size();
}

void play_next_level(Editor& editor) { play_campaign_level(editor, *place_in_campaign(editor) + 1); }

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
