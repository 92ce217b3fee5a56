#pragma once

#include <cstdlib>
#include <iostream>

#include "tests/cli/command_line.hpp"

namespace gridwright::testing {

/// For comparing what `render` makes of another tool's map with that tool's picture.
class ImportedArt : public CommandLine {
 protected:
  /// Blending rounds differently from one program to the next.
  static constexpr int kRounding = 3;

  /// The share of `ours`, in percent, that equals the part of `theirs` from `corner`.
  static double percent_equal(const Image& ours, const Image& theirs, Offset corner = {}) {
    std::size_t equal = 0;
    for (unsigned i = 0; i < ours.size.area(); ++i) {
      const Cell at = ours.size.cell(i) + corner;
      if (!theirs.size.contains(at)) continue;
      const Rgba a = ours.pixels[i];
      const Rgba b = theirs.at(at);
      const auto is_near = [&](int x, int y) { return std::abs(x * a.alpha - y * b.alpha) <= kRounding * 255; };
      if (a == b || (std::abs(a.alpha - b.alpha) <= kRounding && is_near(a.red, b.red) && is_near(a.green, b.green) &&
                     is_near(a.blue, b.blue)))
        ++equal;
    }
    return 100.0 * static_cast<double>(equal) / ours.size.area();
  }

  static void expect_alike(const std::string& name, double percent, double least = 99) {
    std::cout << "  " << name << ": " << percent << "% of pixels\n";
    EXPECT_GE(percent, least) << name;
  }

  Image rendered(const std::string& file, int cell_pixels, const std::string& more = "") const {
    const Outcome outcome =
        run("render '" + file + "' --force -o ours.png --cell-size " + std::to_string(cell_pixels) + " " + more);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return image_of("ours.png");
  }

  /// An image in which no two parts are alike however they are flipped. One pixel in seven is magenta.
  void write_pattern(const std::string& name, Size size) const {
    Image image(size);
    for (unsigned i = 0; i < size.area(); ++i) {
      const Cell at = size.cell(i);
      const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
      image.pixels[i] = i % 7 == 0 ? Rgba{255, 0, 255} : Rgba{byte(at.x * 37), byte(at.y * 53), byte(at.x * at.y)};
    }
    folder.write(name, must(encode_png(image)));
  }
};

}  // namespace gridwright::testing
