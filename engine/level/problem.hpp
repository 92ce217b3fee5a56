#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/cell.hpp"

namespace gridwright {

/// An entity in a level: its cell, and its place in that cell's stack from the bottom.
struct Spot {
  Cell cell;
  std::size_t index = 0;

  friend bool operator==(Spot, Spot) = default;
  /// In entity order.
  friend bool operator<(Spot a, Spot b) { return a.cell == b.cell ? a.index < b.index : reads_before(a.cell, b.cell); }
};

/// A level with an error is never played or solved. A warning is about something that is legal but probably a slip.
enum class Severity { error, warning };

struct Problem {
  Severity severity = Severity::error;
  std::string path;  ///< A JSON pointer into the file that the level was read from.
  std::string message;
  std::optional<Spot> spot{};
};

using Problems = std::vector<Problem>;

}  // namespace gridwright
