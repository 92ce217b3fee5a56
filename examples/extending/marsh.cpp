#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

/// A prefab of one component. It borrows a bundled sprite, where a real game would bring a texture map.
Prefab prefab(const char* component, const char* sprite) {
  return {component, EntitySpec{}.add(component).set("appearance", "name", sprite).set("appearance", "priority", 6)};
}

}  // namespace

const Catalog& catalog() {
  static const Catalog extended = [] {
    Catalog made = standard_catalog();
    add_toadstools(made.rules);
    add_spores(made.rules);
    add_lunge(made.rules);
    add_outlast(made.rules);
    made.prefabs.push_back(prefab("toadstool", "bounce_pad"));
    made.prefabs.push_back(prefab("spores", "poison_cloud"));
    add_frogs(made);
    return made;
  }();
  return extended;
}

}  // namespace marsh
