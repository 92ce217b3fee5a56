#pragma once

#include <optional>
#include <string_view>

#include "engine/base/geometry.hpp"

namespace gridwright::puzzlescript {

/// What the names of colours mean in a game.
class Palette {
 public:
  /// The one that a game has unless it chooses.
  Palette() = default;
  /// By its name in lower case, or its number.
  static std::optional<Palette> called(std::string_view name);

  /// Takes a name, "transparent", or "#" and 3, 4, 6 or 8 hexadecimal digits, in lower case.
  std::optional<Rgba> colour(std::string_view text) const;

 private:
  explicit Palette(std::size_t index) : index_(index) {}

  std::size_t index_ = 3;
};

}  // namespace gridwright::puzzlescript
