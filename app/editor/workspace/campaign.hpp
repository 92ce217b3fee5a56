#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/workspace/workspace.hpp"

/// The bundled levels as a game: played in order, with the stars earned kept in the settings.
namespace gridwright::editor {

struct BundledLevel {
  std::string path;
  std::string stem;  ///< Of its file, by which the settings know it.
  Level level;
};

/// All three are in order, and are read when first asked for. A file that cannot be read is left out.
const std::vector<BundledLevel>& campaign_levels();
/// The small levels that each show one piece.
const std::vector<BundledLevel>& piece_examples();
/// The library of mechanics, each with its demo.
const std::vector<BundledLevel>& ready_mechanics();

/// 0 until it has been won.
int stars_earned(const Settings& settings, const BundledLevel& level);
/// The first level not yet won, else the first with stars still to earn, else the first.
std::size_t campaign_level_to_play(const Settings& settings);
/// Of the level that is showing, if it was opened from the campaign.
std::optional<std::size_t> place_in_campaign(const Workspace& workspace);

/// It takes the place of any level of the campaign that is open and has never been edited or saved, unless
/// its play has bookmarks or branches to lose.
void play_campaign_level(Workspace& workspace, std::size_t place);
/// Call after the player's own move. A win counts on the level as it is bundled, and with no what-if.
void note_campaign_win(Workspace& workspace);

}  // namespace gridwright::editor
