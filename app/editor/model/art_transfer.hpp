#pragma once

#include "engine/level/catalog.hpp"

/// Copied pieces take their pictures with them.
namespace gridwright::editor {

/// Gives `fragment` what its pieces use of the art of `source` and of its project, with full paths.
void copy_art(Level& fragment, const Level& source, const Catalog& catalog);
/// Adds to a level's own art the fragment's pictures for appearances that would have none there.
void bring_art(Level& target, const Level& fragment, const Catalog& catalog);

}  // namespace gridwright::editor
