#pragma once

#include <optional>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

enum class Impact { advance, land, consume };

/// Takes each projectile one cell on. It keeps its memory between passes.
template <class Projectile>
class ProjectilePass {
 public:
  /// `field` has `std::optional<Cell> next(p)`, `Impact collide(p, Cell)`, `advance(p, Cell)`, `land(p)` and
  /// `consume(p)`. The list is copied first, so these may change it: newcomers wait for the next pass.
  /// Returns whether there was any projectile.
  template <class Projectiles, class Field>
  bool run(const Projectiles& projectiles, Field&& field) {
    flying_.assign(projectiles.begin(), projectiles.end());
    for (const Projectile& projectile : flying_) {
      const std::optional<Cell> cell = field.next(projectile);
      switch (cell ? field.collide(projectile, *cell) : Impact::land) {
        case Impact::advance: field.advance(projectile, *cell); break;
        case Impact::land: field.land(projectile); break;
        case Impact::consume: field.consume(projectile); break;
      }
    }
    return !flying_.empty();
  }

 private:
  std::vector<Projectile> flying_;
};

}  // namespace gridwright
