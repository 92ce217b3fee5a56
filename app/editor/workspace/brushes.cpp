#include "app/editor/workspace/brushes.hpp"

#include <algorithm>

#include "app/editor/model/layers.hpp"

namespace gridwright::editor {
namespace {

Shelf shelf_of(const Piece& piece) {
  const auto has_any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return piece.find(name) != nullptr; });
  };
  const auto name = [&]() -> std::string_view {
    if (has_any({"conveyor", "ice", "one_way", "crumbling", "pit", "launcher"})) return "Ground";
    if (has_any({"strength", "footprint", "twin", "guard"})) return "Movers";
    if (has_any({"collision"})) return layer_of(piece) == Layer::actors ? "Movers" : "Ground";
    if (has_any({"laser", "mirror", "receiver", "turret", "shot", "bomb", "breakable"}))
      return "Lasers, shots and bombs";
    if (has_any({"source", "powered", "wire", "trigger"})) return "Signals";
    return has_any({"counter", "toll", "refill"}) ? "Counters" : layer_name(layer_of(piece));
  };
  return *std::ranges::find(kShelves, name(), &Shelf::name);
}

}  // namespace

std::vector<Brush> palette_brushes(const Resolver& resolver) {
  std::vector<Brush> brushes;
  const auto add = [&](const std::string& name, const EntitySpec& spec) {
    brushes.push_back({name, spec, shelf_of(resolver.resolve(spec))});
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
