#include "app/common/art.hpp"

#include "app/common/data_folder.hpp"
#include "engine/pictures/layered_art.hpp"

namespace gridwright {

Result<TextureMap> with_base(TextureMap map) { return over_its_base(std::move(map), textures_folder()); }

Result<TextureMap> art_of(const Level& level, const TextureMap& otherwise) {
  return layered_art(level, otherwise, textures_folder());
}

TextureMap with_own_art(const Level& level, TextureMap map) { return own_art_over(level, std::move(map)); }

}  // namespace gridwright
