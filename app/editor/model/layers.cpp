#include "app/editor/model/layers.hpp"

namespace gridwright::editor {

std::string_view layer_name(Layer layer) {
  constexpr std::array<std::string_view, kLayers.size()> kNames{"Terrain", "Items", "Actors"};
  return kNames.at(static_cast<std::size_t>(layer));
}

}  // namespace gridwright::editor
