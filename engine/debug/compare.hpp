#pragma once

#include "engine/debug/recording.hpp"

namespace gridwright {

struct Difference {
  /// It names no field for a position, or for a component that one side lacks.
  Probe probe;
  std::string label;
  std::string before;  ///< Empty where the component is absent, as is the next.
  std::string after;
  std::optional<Cell> cell_before;  ///< Where the entity or its holder is, for the canvas.
  std::optional<Cell> cell_after;
  /// The entity exists on one side only. This then stands for all its components, and its probe is of its position.
  bool is_whole = false;
};

/// All that differs between two states of one recording, in entity order.
std::vector<Difference> compare(const State& before, const State& after);
std::vector<Difference> compare(const Recording& recording, Point before, Point after);

/// The cells to mark for some changes: those that an entity left or entered, or stands on in `state`. Each once.
std::vector<Cell> cells_touched(const State& state, const Events& events);

}  // namespace gridwright
