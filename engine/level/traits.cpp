#include "engine/level/traits.hpp"

#include <array>
#include <limits>

#include "engine/language/checkpoints.hpp"
#include "engine/level/looks.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

const Traits* find_traits(const World& world, Entity entity, const std::function<bool(const Traits&)>& test) {
  for (const Schema* schema : world.components_of(entity)) {
    if (schema->traits != nullptr && test(*schema->traits)) return schema->traits;
  }
  return nullptr;
}

bool plays_role(const Piece& piece, std::string_view role) {
  return find_traits(piece, [&](const Traits& traits) { return traits.link_role == role; }) != nullptr;
}

bool is_placed_as(const Piece& piece, Placing placing) {
  return find_traits(piece, [&](const Traits& traits) { return traits.placing == placing; }) != nullptr;
}

Layer layer_of(const Piece& piece) {
  if (is_placed_as(piece, Placing::actor)) return Layer::actors;
  if (piece.get<Appearance>().value_or(Appearance{}).background || is_placed_as(piece, Placing::surface) ||
      is_placed_as(piece, Placing::cable) || (is_placed_as(piece, Placing::fragile) && piece.has<Blocking>()))
    return Layer::terrain;
  const bool is_actor = piece.has<Health>() || (piece.has<Collidable>() && piece.prefab_layer == Layer::actors);
  return is_actor ? Layer::actors : Layer::items;
}

bool is_ground(const Piece& piece) {
  return layer_of(piece) == Layer::terrain && !piece.has<Blocking>() && !is_placed_as(piece, Placing::surface) &&
         !is_placed_as(piece, Placing::cable);
}

Shelf shelf_of(const Piece& piece) {
  constexpr int kLast = std::numeric_limits<int>::max();
  constexpr std::array<Shelf, 3> kByLayer{
      {{"Basics", "Terrain", 1, kLast}, {"Basics", "Items", 3, kLast}, {"Basics", "Actors", 2, kLast}}};
  const Layer layer = layer_of(piece);
  Shelf best = kByLayer.at(static_cast<std::size_t>(layer));
  for (const Piece::Component& component : piece.components) {
    const Traits* traits = component.schema->traits;
    if (traits == nullptr) continue;
    const Shelf& shelf =
        layer == Layer::actors && !traits->actor_shelf.page.empty() ? traits->actor_shelf : traits->shelf;
    if (!shelf.page.empty() && shelf.rank < best.rank) best = shelf;
  }
  return best;
}

Readout read_out(const State& state) {
  const World& world = state.world();
  std::map<std::string_view, const Traits*> by_name;
  for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
    const Traits* traits = world.count(id) > 0 ? world.schema(id)->traits : nullptr;
    if (traits != nullptr && traits->read_out != nullptr) by_name[world.schema(id)->name] = traits;
  }
  Readout readout;
  for (const auto& [name, traits] : by_name) traits->read_out(state, readout);
  if (const auto* said = world.try_get<language::Announcement>(State::kGameEntity))
    readout.messages.push_back(said->text.text());
  return readout;
}

}  // namespace gridwright
