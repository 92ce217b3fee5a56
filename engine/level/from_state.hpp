#pragma once

#include <string>

#include "engine/level/catalog.hpp"
#include "engine/level/piece.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A level that plays on as the state would. `source`, the level that the game began from, gives the name, prefabs and
/// own components; its stars and stored solution are dropped, since they were for another start.
/// Entities that are linked to get an id if they had none, and `order` is added where moving has changed who would
/// come first.
Level from_state(const State& state, const Level& source = {}, const Catalog& catalog = standard_catalog());

/// An entity as it is now. A link to an entity with no id is left unset. It must not outlive the state and its copies.
Piece piece_of(const State& state, Entity entity);

/// For people: the entity's id, else its prefab or appearance and its number in entity order, as in "box #12".
std::string entity_label(const State& state, Entity entity);

}  // namespace gridwright
