#pragma once

#include <map>
#include <string>

#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// Gives `fragment` the prefabs and components of `source` that its entities are made of, hold or spawn.
void copy_definitions(Level& fragment, const Level& source, const Resolver& resolver);

/// Takes entities from one level to another, where they stay what they were. A prefab or a component that means the
/// same in both is reused, one that is missing is added, and one that means something else is added under a new name.
class DefinitionTransfer {
 public:
  /// `known` is the resolver of `target` as it is now. All three must outlive this.
  DefinitionTransfer(const Level& source, Level& target, const Resolver& known);

  /// Rewrites one spec of the source, but not those that it holds, and adds what it needs to the target.
  void translate(EntitySpec& spec);

 private:
  EntitySpec translated(EntitySpec spec);
  std::string prefab_name(const std::string& name);
  std::string bring_prefab(const std::string& name, const Piece& piece);
  EntitySpec definition_for(const std::string& name, const Piece& piece);
  std::string component_name(const std::string& name);
  std::string bring_component(const std::string& name);

  const Level* source_;
  Level* target_;
  Resolver from_;
  const Resolver* known_;
  std::map<std::string, std::string> prefab_names_;
  std::map<std::string, std::string> component_names_;
  int depth_ = 0;
};

}  // namespace gridwright::editor
