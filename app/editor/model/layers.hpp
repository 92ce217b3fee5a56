#pragma once

#include <array>
#include <string_view>

#include "engine/level/traits.hpp"

namespace gridwright::editor {

inline constexpr std::array<Layer, 3> kLayers{Layer::terrain, Layer::items, Layer::actors};

std::string_view layer_name(Layer layer);

struct Layers {
  std::array<bool, kLayers.size()> hidden{};
  std::array<bool, kLayers.size()> locked{};

  bool shows(const Piece& piece) const { return !hidden.at(static_cast<std::size_t>(layer_of(piece))); }
  /// What cannot be seen is not changed either.
  bool can_edit(Layer layer) const {
    return !hidden.at(static_cast<std::size_t>(layer)) && !locked.at(static_cast<std::size_t>(layer));
  }
  bool can_edit(const Piece& piece) const { return can_edit(layer_of(piece)); }
};

}  // namespace gridwright::editor
