#pragma once

#include <string>

#include "engine/level/resolver.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {

/// Empty if there is none of that name. For the main thread only.
const TextureMap& bundled_map(const std::string& name);

/// Fails for a map that could be written and not read again, as past a limit.
Result<Done> check_readable(const TextureMap& map);

/// The map as it is to be saved in `folder`: what it has from a bundled map unchanged is left to its `base`, and any
/// other bundled image is copied there.
Result<TextureMap> apart_from_installation(TextureMap map, const std::string& folder);

/// Draws with an image whatever its file is named after: an appearance or a prefab, as in "door.png", or one variant,
/// as in "door_locked.png". An appearance's variants take it too, but for those with an image of the designer's own.
void add_image(TextureMap& map, const std::string& path, const Resolver& resolver);

}  // namespace gridwright::editor
