#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "engine/base/geometry.hpp"

namespace gridwright {

/// A few colours that stand for many, chosen by splitting whichever group of them has the largest error.
/// giflib's own quantiser keeps five bits a channel, and not every build of the library has it.
class Palette {
 public:
  /// With no more than `most` distinct colours, which must be at most 256, it is exact. Alpha is ignored.
  Palette(std::span<const Rgba> pixels, std::size_t most);

  const std::vector<Rgba>& colours() const { return colours_; }
  /// For one of the pixels that it was made from.
  std::uint8_t index_of(Rgba pixel) const;

 private:
  std::vector<Rgba> colours_;
  std::unordered_map<std::uint32_t, std::uint8_t> indices_;
};

}  // namespace gridwright
