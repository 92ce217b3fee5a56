#include "app/editor/workspace/brushes.hpp"

namespace gridwright::editor {

std::vector<Brush> palette_brushes(const Resolver& resolver) {
  std::vector<Brush> brushes;
  const auto add = [&](const std::string& name, const EntitySpec& spec) {
    brushes.push_back({name, spec, layer_of(resolver.resolve(spec))});
  };
  for (const std::string& name : resolver.prefab_names()) {
    add(name, EntitySpec::of(name));
    if (name != "monster") continue;
    if (resolver.prefab("chaser") == nullptr) add("chaser", EntitySpec::of(name).add("pathfinding"));
    if (resolver.prefab("patrol") == nullptr) add("patrol", EntitySpec::of(name).add("moving"));
  }
  return brushes;
}

}  // namespace gridwright::editor
