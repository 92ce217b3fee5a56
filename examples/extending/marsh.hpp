#pragma once

#include "engine/level/catalog.hpp"
#include "engine/render/style.hpp"

/// A small game that adds its own rules to Gridwright's, from outside.
namespace marsh {

/// A bounce pad.
struct Toadstool {
  int hop = 2;

  static gridwright::Schema declare();
  static const gridwright::Traits traits;
};

/// A poison cloud that expires.
struct Spores {
  int sting = 1;
  int turns = 4;

  static gridwright::Schema declare();
  static const gridwright::Traits traits;
};

/// Sits in the way until it hears its song.
struct Frog {
  gridwright::Symbol song;

  static gridwright::Schema declare();
  static const gridwright::Traits traits;
};

/// The agent plays a song on it with the action `whistle`.
struct Reed {
  gridwright::Symbol song;

  static gridwright::Schema declare();
  static const gridwright::Traits traits;
};

void add_frogs(gridwright::Catalog& catalog);
void add_toadstools(gridwright::Ruleset& rules);
void add_spores(gridwright::Ruleset& rules);
void add_lunge(gridwright::Ruleset& rules);
void add_outlast(gridwright::Ruleset& rules);

const gridwright::Catalog& catalog();
const gridwright::Style& style();

}  // namespace marsh
