#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/board_art.hpp"

namespace gridwright {

/// Names the group that a piece belongs to, if any. Pieces of one group share a colour and a mark.
struct GroupRule {
  std::string name;
  std::string help;
  std::optional<std::string> (*group_of)(const Piece&) = nullptr;
};

/// Adds to a piece's picture from its component values.
struct Overlay {
  std::string name;
  void (*draw)(const Piece&, DrawList&) = nullptr;
  const Schema* component = nullptr;  ///< It is skipped for a piece that lacks this. Null never skips it.
  bool is_aid = false;  ///< An editing aid is left off a game's own art in play, unless its texture map asks.
};

/// Adds what no piece can tell alone, such as where a beam goes. It may be called on any thread.
struct BoardOverlay {
  std::string name;
  const Schema* component = nullptr;  ///< It is skipped if nothing has this. Null never skips it.
  void (*draw)(const State&, BoardArt&) = nullptr;
  bool is_aid = false;  ///< As for an Overlay, by the art of the pieces that have the component.
};

/// The registries of drawing. A game copies `standard_style()` and adds its own.
struct Style {
  std::vector<GroupRule> group_rules;  ///< The first to name a group wins.
  std::vector<Overlay> overlays;
  std::vector<BoardOverlay> board_overlays{};
};

/// The built-in group rules and overlays.
const Style& standard_style();

/// What all the style's board overlays add to a state.
BoardArt draw_board_overlays(const Style& style, const State& state);
/// One for each name in the map's `group_rules` that the style has no rule for. They name no file.
std::vector<Error> unknown_group_rules(const TextureMap& map, const Style& style);

/// Depends on the name alone. A name that ends in a colour's, such as "key red", gets that colour, and names that
/// differ only in a last letter or number get colours far apart.
Rgba stable_colour(std::string_view group);
/// A polygon within the square from (-1, -1) to (1, 1), so that colour is not the only cue.
std::vector<Vec2> stable_mark(std::string_view group);

}  // namespace gridwright
