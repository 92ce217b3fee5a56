#include "app/editor/model/layers.hpp"

#include "engine/level/looks.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/motion/twins.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright::editor {

std::string_view layer_name(Layer layer) {
  constexpr std::array<std::string_view, kLayers.size()> kNames{"Terrain", "Items", "Actors"};
  return kNames.at(static_cast<std::size_t>(layer));
}

Layer layer_of(const Piece& piece) {
  // A standing monster and a spike have the same components; only how far in front they are drawn tells them apart.
  constexpr int kBackmostActor = 2;
  const Appearance appearance = piece.get<Appearance>().value_or(Appearance{});
  if (piece.has<Agent>() || piece.has<Pushable>() || piece.has<Moving>() || piece.has<Pathfinding>() ||
      piece.has<Twin>() || piece.has<Guard>())
    return Layer::actors;
  if (appearance.background || is_surface(piece) || piece.has<Wire>() ||
      (piece.has<Breakable>() && piece.has<Blocking>()))
    return Layer::terrain;
  return piece.has<Health>() || (piece.has<Collidable>() && appearance.priority <= kBackmostActor) ? Layer::actors
                                                                                                   : Layer::items;
}

bool is_surface(const Piece& piece) {
  return piece.has<Ice>() || piece.has<Pit>() || piece.has<Crumbling>() || piece.has<Conveyor>();
}

bool is_ground(const Piece& piece) {
  return layer_of(piece) == Layer::terrain && !piece.has<Blocking>() && !is_surface(piece) && !piece.has<Wire>();
}

}  // namespace gridwright::editor
