#pragma once

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

struct MapSettings {
  Level level;  ///< With nothing on its board.
  Properties others;
  bool has_objective = false;
  Value solution;

  /// Once the board is filled, since its pieces may bring actions.
  void add_solution(const Catalog& catalog);
};

/// From the map's own property, then its properties that are named like settings and fit them, then the mapping.
MapSettings read_settings(const Map& map, const Mapping& mapping, const Catalog& catalog, Notes& notes);

}  // namespace gridwright::foreign
