#pragma once

#include <map>
#include <string>

#include "engine/interchange/foreign/artwork.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::foreign {

/// Makes entities look as their map draws them, through components that no rule of the engine reads. A plain entity
/// stays plain, so that a level file keeps it in its `map`: its look goes into a prefab that is built on its own.
class PieceLooks {
 public:
  /// The resolver need not know the level's decoration.
  PieceLooks(Level& level, const Resolver& resolver, Art& art) : level_(&level), resolver_(&resolver), art_(&art) {}

  /// `stand` is the entity's cell, from its placement's.
  void show(EntitySpec& spec, const Look& look, Offset stand, bool is_tile);
  void hide(EntitySpec& spec);

  /// The prefab that one of these is built on, and any other as it is.
  const std::string& base_of(const std::string& prefab) const;

 private:
  Piece piece_of(const EntitySpec& spec);
  void make_prefab(EntitySpec& spec, const std::string& ending);
  void catch_up();

  Level* level_;
  const Resolver* resolver_;
  Art* art_;
  std::map<std::string, std::string> names_;  ///< By what the prefab holds.
  std::map<std::string, std::string> bases_;
  std::map<std::string, std::size_t> prefabs_;  ///< All the level's, with their places.
  std::map<std::string, int> uses_;
};

}  // namespace gridwright::foreign
