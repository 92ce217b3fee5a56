#include "engine/pictures/lettering.hpp"

#include <stb_easy_font.h>

#include <array>
#include <cstdint>

namespace gridwright {

void print_centred(Image& image, std::string line, Cell top_middle, int scale, Rgba colour) {
  struct Vertex {
    float x;
    float y;
    float z;
    std::uint32_t colour;
  };
  std::array<std::array<Vertex, 4>, 512> quads{};
  const int left = top_middle.x - (stb_easy_font_width(line.data()) * scale + 1) / 2;
  const int count = stb_easy_font_print(0, 0, line.data(), nullptr, quads.data(), sizeof quads);
  const auto scaled = [&](float length) { return static_cast<int>(length) * scale; };
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    const auto& quad = quads.at(i);
    fill(image, {left + scaled(quad[0].x), top_middle.y + scaled(quad[0].y)},
         {scaled(quad[2].x - quad[0].x), scaled(quad[2].y - quad[0].y)}, colour);
  }
}

}  // namespace gridwright
