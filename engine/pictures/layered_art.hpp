#pragma once

#include <string>

#include "engine/render/texture_map.hpp"

/// Texture maps on top of one another, as one map. The result is for drawing, and not for saving.
namespace gridwright {

/// `lower` draws whatever `upper` does not, as it would alone. An appearance for which `upper` has an entry with no
/// `with` is wholly its own.
TextureMap laid_over(TextureMap upper, TextureMap lower);

/// The map over the one that its `base` names, in the folder of the bundled maps.
Result<TextureMap> over_its_base(TextureMap map, const std::string& bundled_folder);
/// The level's own art, over its project's, or else over `otherwise`.
Result<TextureMap> layered_art(const Level& level, const TextureMap& otherwise, const std::string& bundled_folder);
/// The level's own art over `map`. Of its project's, only the sheets are kept, for its decoration.
TextureMap own_art_over(const Level& level, TextureMap map);

}  // namespace gridwright
