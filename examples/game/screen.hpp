#pragma once

#include <string>

#include "engine/play/reducer.hpp"

namespace tiny_game {

/// The board, a character a cell, and under it how the play stands.
std::string screen(const gridwright::Play& play);

/// Text from a level, without the control characters that could drive a terminal.
std::string plain(std::string text);

}  // namespace tiny_game
