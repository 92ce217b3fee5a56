#pragma once

#include "engine/interchange/puzzlescript/map_characters.hpp"

namespace gridwright::puzzlescript {

/// The rows of a map, as near to the `earlier` ones as they can be. `gained` are the characters, in lower case, that
/// meant nothing when those were read. A cell that is still bare keeps such a one, and `grid` gets its new meaning.
Result<SourceLines> rows_for(CellGrid& grid, const SourceLines& earlier, const GameObjects& objects,
                             MapCharacters& glyphs, const std::set<std::string>& gained);

}  // namespace gridwright::puzzlescript
