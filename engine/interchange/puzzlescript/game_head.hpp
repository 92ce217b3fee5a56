#pragma once

#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/interchange/puzzlescript/plain_game.hpp"
#include "engine/interchange/puzzlescript/same_play.hpp"

namespace gridwright {
class Painter;
}  // namespace gridwright

namespace gridwright::puzzlescript {

/// A plain game's text, up to and with the LEVELS heading.
struct GameHead {
  std::vector<std::string> lines{};
  Renaming renaming{};  ///< From each of its objects to the prefab that the text gives.
  std::vector<std::string> notes{};
};

GameHead head_of(const PlainGame& game, std::span<const SourceLevel> levels, const std::string& title,
                 const KeptText& kept, Painter& painter, const Catalog& catalog);

}  // namespace gridwright::puzzlescript
