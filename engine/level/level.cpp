#include "engine/level/level.hpp"

#include <algorithm>

namespace gridwright {

const Prefab* Level::find_prefab(std::string_view prefab_name) const {
  const auto found = std::ranges::find(prefabs, prefab_name, &Prefab::name);
  return found == prefabs.end() ? nullptr : &*found;
}

Level without_labels(Level level) {
  level.name.clear();
  level.message.clear();
  level.stars.reset();
  level.minimum.reset();
  level.solution.reset();
  level.membership.reset();
  level.decoration.clear();
  level.art = {};
  level.legend.clear();
  level.unread = Value::object();
  return level;
}

Level make_level(Size size) {
  Level level;
  level.board = Board(size);
  level.board.fill(Stack({EntitySpec::of("floor")}));
  return level;
}

}  // namespace gridwright
