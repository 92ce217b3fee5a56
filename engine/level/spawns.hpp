#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/ecs/field_value.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {

/// Calls `visit(schema, field, name)` for each prefab that one of a piece's fields says to spawn.
template <class Visit>
void each_spawn(const Piece& piece, Visit visit) {
  for (const Piece::Component& component : piece.components) {
    for (const Field& field : component.schema->fields) {
      if (!field.names_prefab) continue;
      const auto name = load_field<Symbol>(field, component.row.data());
      if (!name.empty()) visit(*component.schema, field, name.text());
    }
  }
}

/// The prefabs that a level may spawn, those that spawned pieces spawn in their turn included.
class Spawns {
 public:
  explicit Spawns(const Resolver& resolver) : resolver_(&resolver) {}

  /// Only a designer's rule may make an agent.
  enum class Maker { piece, rule };
  /// Adds a prefab and all that it leads to, or says why it cannot be spawned.
  std::optional<std::string> add(const std::string& name, Maker maker = Maker::piece);
  /// By name.
  const std::map<std::string, const Piece*>& prefabs() const { return prefabs_; }

 private:
  const Resolver* resolver_;
  std::map<std::string, const Piece*> prefabs_;
  std::vector<std::string> chain_;
  int unknown_ = 0;
};

}  // namespace gridwright
