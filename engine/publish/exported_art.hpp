#pragma once

#include <optional>
#include <string>

#include "engine/pictures/atlas.hpp"

/// The art that an export carries. A pack's levels share its atlas, and a level that needs more has one of its own.
namespace gridwright {

/// The image that goes with a level's file, if it has art of its own.
std::string own_atlas_file(const std::string& level_file);

/// The level's own art as an atlas, if it has any that it uses. Without a `shared` atlas that includes its project's.
/// `first_seed` is the one whose picks from folders the shared atlas draws. With no `shared` atlas, an image that
/// cannot be read is a placeholder, and the bank says why.
Result<std::optional<Atlas>> own_atlas(const Level& level, const std::string& image_name, const TextureMap* shared,
                                       std::uint32_t first_seed, SpriteBank& bank, const Catalog& catalog);

/// What a level leaves to the pack's atlas.
ArtInUse shared_art_in_use(const Level& level, const Catalog& catalog);

}  // namespace gridwright
