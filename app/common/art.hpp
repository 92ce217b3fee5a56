#pragma once

#include <string>

#include "engine/render/texture_map.hpp"

/// Which art a level is drawn with. The maps that these give are for drawing, and not for saving.
namespace gridwright {

/// The map over the bundled one that is its `base`, if it has one.
Result<TextureMap> with_base(TextureMap map);

/// The level's own art, over its project's, or else over `otherwise`, which is as `with_base` gives it.
Result<TextureMap> art_of(const Level& level, const TextureMap& otherwise);
/// The level's own art alone over `map`, for when the user has chosen that in place of the project's.
TextureMap with_own_art(const Level& level, TextureMap map);
/// The map as a pack's atlas is made from it. One with nothing that needs version 2 gives an atlas of version 1.
/// If it is not the project's own, it gets the project's sheets, for the decoration.
Result<TextureMap> art_for_atlas(TextureMap map, const Project* project);

/// The atlas of the exported pack in this folder, over the bundled art. Null if there is none. One thread at a time.
SharedArt pack_art(const std::string& folder);
/// The same, read anew and so on any thread.
SharedArt read_pack_art(const std::string& folder);

}  // namespace gridwright
