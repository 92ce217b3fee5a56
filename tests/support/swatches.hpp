#pragma once

#include "engine/render/painter.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {

/// Art in memory, in which a pixel's colour says where it came from: red is its column in the image and green its row.
/// Every path but "gone.png" is such an image, of 64 by 64.
class Swatches : public ImageSource {
 public:
  static Rgba at(int x, int y) { return {static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(4 * y), 255}; }

  Result<Image> image(const std::string& path) const override {
    if (path == "gone.png") return Error{path, "", "not there"};
    Image made({64, 64});
    for (unsigned i = 0; i < made.size.area(); ++i) made.pixels[i] = at(made.size.cell(i).x, made.size.cell(i).y);
    return made;
  }
};

/// `keys` are those of a texture map.
inline Painter swatch_painter(const std::string& keys) {
  return {must(parse_texture_map(R"({"format": "gridwright-textures", "version": 2, )" + keys + "}")), standard_style(),
          std::make_shared<Swatches>()};
}

}  // namespace gridwright::testing
