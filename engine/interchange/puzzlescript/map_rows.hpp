#pragma once

#include "engine/interchange/puzzlescript/map_characters.hpp"

namespace gridwright::puzzlescript {

/// The rows of a map, as near to the `earlier` ones as they can be.
Result<SourceLines> rows_for(const CellGrid& grid, const SourceLines& earlier, const GameObjects& objects,
                             MapCharacters& glyphs);

}  // namespace gridwright::puzzlescript
