#pragma once

#include <string>

#include "engine/level/entity_spec.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"

/// A factory for each standard piece. Each gives the built-in prefab, with overrides only for what differs from it.
namespace gridwright::pieces {

EntitySpec floor(int cost = 1);
EntitySpec wall();
EntitySpec agent(int health = 5);
EntitySpec exit();
EntitySpec box();
EntitySpec coin(int reward = 10);
EntitySpec core();
EntitySpec key(const std::string& key_id = "a");
EntitySpec door(const std::string& key_id = "a");
/// Only one of two portals needs to name the other.
EntitySpec portal(const std::string& pair_id = "");
EntitySpec boots(int multiplier = 2, int turns = 10);
EntitySpec shield(int uses = 5);
EntitySpec ghost(int turns = 10);
EntitySpec monster(int damage = 3);
EntitySpec patrol(const Moving& moving = {}, int damage = 3);
EntitySpec chaser(const std::string& target_id, Chase type = Chase::path, int damage = 3);
EntitySpec spike(int damage = 3);
EntitySpec lava();
EntitySpec bounce_pad(int strength = 1);
EntitySpec poison_cloud(int amount = 1);

}  // namespace gridwright::pieces
