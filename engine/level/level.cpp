#include "engine/level/level.hpp"

#include <algorithm>

namespace gridwright {

const Prefab* Level::find_prefab(std::string_view prefab_name) const {
  const auto found = std::ranges::find(prefabs, prefab_name, &Prefab::name);
  return found == prefabs.end() ? nullptr : &*found;
}

Level make_level(Size size) {
  Level level;
  level.board = Board(size);
  level.board.fill(Stack({EntitySpec::of("floor")}));
  return level;
}

}  // namespace gridwright
