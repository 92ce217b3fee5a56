#pragma once

#include "engine/language/game_text.hpp"

namespace gridwright::language {

/// Why a word in lower case is refused, if a fork of PuzzleScript gives it a meaning in this section. Ask only of a
/// word that PuzzleScript itself makes nothing of there, since a game may call its objects what it likes.
/// With no section, only a comment is a fork's.
std::optional<std::string> fork_refusal(std::string_view word, std::optional<Section> section);

}  // namespace gridwright::language
