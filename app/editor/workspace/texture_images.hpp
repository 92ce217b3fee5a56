#pragma once

#include <string>

#include "engine/level/resolver.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {

/// Draws with an image whatever its file is named after: an appearance or a prefab, as in "door.png", or one variant,
/// as in "door_locked.png". An appearance's variants take it too, but for those with an image of the designer's own.
void add_image(TextureMap& map, const std::string& path, const Resolver& resolver);

}  // namespace gridwright::editor
