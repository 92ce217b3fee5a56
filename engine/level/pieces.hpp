#pragma once

#include <string>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/level/entity_spec.hpp"

/// A factory for each built-in prefab. Each gives the prefab, with overrides only for what differs from it.
/// Parameters fill the fields that docs/reference/components.md describes. `EntitySpec::set` reaches the others.
/// Nothing is checked here: a value that is out of range is reported when the level is played.
namespace gridwright::pieces {

enum class Facing { up, down, left, right };
enum class Axis { horizontal, vertical };
enum class Chase { path, straight_line };
enum class Slant { rising, falling };
enum class Mirroring { none, left_right, up_down, both };
enum class Needs { any, all };
enum class When { agent, body, powered, gone, at_least, at_most };

/// The fields of `moving`.
struct PatrolOptions {
  Axis axis = Axis::horizontal;
  int direction = 1;  ///< 1 is right or down, -1 left or up.
  bool bounce = true;
  int speed = 1;
};

/// Fields of `guard`.
struct GuardOptions {
  Facing facing = Facing::right;
  int range = 4;
  int patience = 6;
  std::vector<Offset> route{};  ///< The stops of its patrol, from where it starts.
  std::string target{};         ///< An entity's id. Empty means the agent.
};

/// The fields of `turret`.
struct TurretOptions {
  Facing facing = Facing::right;
  int period = 3;
  int countdown = 1;
  int speed = 1;
  int amount = 5;
};

/// Fields of `powered`: which sources a piece listens to.
struct PowerOptions {
  std::string channel = "a";
  Needs needs = Needs::any;
  bool inverted = false;
};

/// The fields of `counter`.
struct CounterOptions {
  std::string name = "energy";
  int amount = 10;
  int min = 0;
  int max = 99;
  int move_cost = 1;
};

/// Fields of `trigger`. `watched`, `open` and `remove` are entities' ids, and `spawn` is a prefab's name.
struct TriggerOptions {
  When when = When::agent;
  std::string watched{};
  std::string counter = "energy";
  int amount = 0;
  std::string open{};
  std::string remove{};
  std::string spawn{};
  Offset spawn_offset{};
  std::string message{};
};

EntitySpec floor(int cost = 1);
EntitySpec wall();
EntitySpec exit();
EntitySpec vary();

EntitySpec agent(int health = 5);
EntitySpec strong_agent(int boxes = 2, int health = 5);
EntitySpec wraith(int health = 5);
EntitySpec twin(Mirroring mirror = Mirroring::none, int health = 5);

EntitySpec box();
EntitySpec crate(Size footprint = {2, 2});
EntitySpec grate();
/// Only one of two portals needs to name the other.
EntitySpec portal(const std::string& pair_id = "");
EntitySpec ice();
EntitySpec pit();
EntitySpec crumbling_floor(int steps = 1);
EntitySpec one_way(Facing facing = Facing::right);
EntitySpec conveyor(Facing facing = Facing::right);
EntitySpec powered_conveyor(Facing facing = Facing::right, const PowerOptions& power = {});
EntitySpec launcher(Facing facing = Facing::right, int distance = 3);
EntitySpec bounce_pad(int strength = 1);

EntitySpec coin(int reward = 10);
EntitySpec core();
EntitySpec key(const std::string& key_id = "a");
EntitySpec door(const std::string& key_id = "a");
EntitySpec boots(int multiplier = 2, int turns = 10);
EntitySpec shield(int uses = 5);
EntitySpec ghost(int turns = 10);
EntitySpec energy(const CounterOptions& counter = {});
EntitySpec toll(int amount = 1, const std::string& counter = "energy");
EntitySpec refill(int amount = 5, const std::string& counter = "energy");

EntitySpec spike(int damage = 3);
EntitySpec lava();
EntitySpec poison_cloud(int amount = 1);
EntitySpec laser(Facing facing = Facing::right, int damage = 5);
EntitySpec mirror(Slant slant = Slant::rising);
EntitySpec mirror_box(Slant slant = Slant::rising);
EntitySpec turret(const TurretOptions& options = {});
EntitySpec bomb(int radius = 1, int fuse = 3, int damage = 5);
EntitySpec cracked_wall();

EntitySpec wire();
EntitySpec plate(const std::string& channel = "a");
/// The prefab `switch`, whose name is a keyword of C++.
EntitySpec toggle_switch(const std::string& channel = "a", bool on = false);
EntitySpec receiver(const std::string& channel = "a");
EntitySpec gate(const PowerOptions& power = {});
EntitySpec latching_gate(const PowerOptions& power = {});
EntitySpec trigger(const TriggerOptions& options = {});

EntitySpec monster(int damage = 3);
/// A monster with `moving`.
EntitySpec patrol(const PatrolOptions& moving = {}, int damage = 3);
/// A monster with `pathfinding`.
EntitySpec chaser(const std::string& target_id, Chase type = Chase::path, int damage = 3);
EntitySpec guard(const GuardOptions& options = {});

}  // namespace gridwright::pieces
