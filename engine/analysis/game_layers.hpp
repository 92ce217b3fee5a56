#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "engine/language/program.hpp"
#include "engine/level/level.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// The collision layers of a PuzzleScript game, for editing one of its maps: a cell keeps at most one object on each
/// layer, and always one on the background's. Any thread may use it.
class GameLayers {
 public:
  GameLayers(std::shared_ptr<const language::Program> program, const Level& level);

  /// Whether the prefab is one of the game's objects, and not just built in.
  bool is_object(const std::string& prefab) const { return layer_of(prefab) >= 0; }
  bool is_on_background_layer(const std::string& prefab) const { return layer_of(prefab) == background_layer_; }
  /// What the game calls `wall`, or what stops the player and makes up most of the map's edge.
  bool is_wall(const std::string& prefab) const { return walls_.contains(prefab); }
  /// The map's most common. Empty if the game has none.
  const std::string& background() const { return background_; }

  /// Whether the object would replace nothing but a background.
  bool has_room(const Stack& stack, const std::string& prefab) const;
  /// Replaces whatever is on its layer.
  void put(Level& level, Cell cell, EntitySpec spec) const;
  /// Gives the cell a background, if it has lost its own.
  void refill(Level& level, Cell cell) const;

 private:
  int layer_of(const std::string& prefab) const;
  bool matches(const language::Selector& selector, const std::string& prefab) const;
  void find_walls(const Level& level);
  void find_background(const Level& level);

  std::shared_ptr<const language::Program> program_;
  std::map<std::string, int> layers_;
  std::set<std::string> walls_;
  int background_layer_ = 0;
  std::string background_;
};

}  // namespace gridwright
