#pragma once

#include <array>
#include <string_view>

#include "engine/level/piece.hpp"

namespace gridwright::editor {

/// Bottom first. An entity's layer follows from its components, so files need not store it.
enum class Layer { terrain, items, actors };
inline constexpr std::array<Layer, 3> kLayers{Layer::terrain, Layer::items, Layer::actors};

std::string_view layer_name(Layer layer);
Layer layer_of(const Piece& piece);
/// Terrain that lies on the ground and acts on what crosses it: ice, a pit, crumbling floor or a conveyor.
bool is_surface(const Piece& piece);
/// The terrain at the bottom of a cell, which can be walked on.
bool is_ground(const Piece& piece);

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
