#include "engine/render/image.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

constexpr int kChannels = 4;

std::uint8_t to_byte(double fraction) { return static_cast<std::uint8_t>(std::lround(fraction * 255)); }

/// The pixels of a `from` long line that pixel `index` of a `to` long one covers, at least one.
std::pair<int, int> covered(int index, int from, int to) {
  const int first = index * from / to;
  return {first, std::max(first + 1, (index + 1) * from / to)};
}

/// Whether a PNG's data unpacks to more than `room` bytes. The decoder itself would go on for as long as there is any.
bool unpacks_past(std::string_view png, std::size_t room) {
  constexpr std::size_t kMostGain = 1032;
  if (!png.starts_with("\x89PNG") || png.size() * kMostGain <= room) return false;
  const bool has_header = png.substr(0, 16).find("CgBI") == std::string_view::npos;
  std::vector<Bytef> packed;
  for (png.remove_prefix(8); png.size() >= 12;) {
    std::size_t length = 0;
    for (const char byte : png.substr(0, 4)) length = length << 8U | static_cast<unsigned char>(byte);
    if (const std::string_view data = png.substr(8, length); png.substr(4, 4) == "IDAT")
      packed.insert(packed.end(), data.begin(), data.end());
    png.remove_prefix(std::min(png.size(), length + 12));
  }
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  std::vector<Bytef> scratch(std::size_t{1} << 16U);
  for (int status = inflateInit2(&stream, has_header ? MAX_WBITS : -MAX_WBITS);
       status == Z_OK && stream.total_out <= room;) {
    stream.next_out = scratch.data();
    stream.avail_out = static_cast<uInt>(scratch.size());
    status = inflate(&stream, Z_NO_FLUSH);
  }
  inflateEnd(&stream);
  return stream.total_out > room;
}

}  // namespace

Result<Image> load_image(const std::string& path) {
  // Reading a pipe or a terminal would wait for ever.
  if (std::error_code error; std::filesystem::is_other(path, error)) return Error{path, "", "not a file"};
  const Result<std::string> file = read_file(path);
  if (!file) return file.error();
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
  const auto length = static_cast<int>(file->size());
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(bytes, length, &size.width, &size.height, &channels) == 0) {
    return Error{path, "",
                 fmt::format("not an image that can be read, or one far larger than {0}x{0}", kLargestImageSide)};
  }
  if (size.width < 1 || size.height < 1 || size.width > kLargestImageSide || size.height > kLargestImageSide) {
    return Error{path, "", fmt::format("the image must be from 1x1 to {0}x{0}", kLargestImageSide)};
  }
  constexpr std::size_t kMostBytesPerPixel = 10;
  if (unpacks_past(*file, kMostBytesPerPixel * size.area() + (std::size_t{1} << 20U)))
    return Error{path, "", "the image is damaged: it has far more data than pixels"};
  stbi_uc* pixels = stbi_load_from_memory(bytes, length, &size.width, &size.height, &channels, kChannels);
  if (pixels == nullptr) return Error{path, "", "the image is damaged"};
  Image image(size);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels, image.pixels.size() * kChannels);
  stbi_image_free(pixels);
  return image;
}

Result<std::string> encode_png(const Image& image) {
  std::string bytes;
  const auto append = [](void* out, void* data, int count) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &bytes, image.size.width, image.size.height, kChannels, image.pixels.data(), 0) ==
      0) {
    return Error{"", "", "cannot encode the picture"};
  }
  return bytes;
}

Result<Done> save_png(const Image& image, const std::string& path) {
  const Result<std::string> bytes = encode_png(image);
  return bytes ? write_file(path, *bytes) : bytes.error().in_file(path);
}

Image cropped(const Image& image, Cell corner, Size size) {
  Image part(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) part.at({x, y}) = image.at(corner + Offset{x, y});
  }
  return part;
}

Image resized(const Image& image, Size size) {
  Image result(size);
  for (int y = 0; y < size.height; ++y) {
    const auto [top, bottom] = covered(y, image.size.height, size.height);
    for (int x = 0; x < size.width; ++x) {
      const auto [left, right] = covered(x, image.size.width, size.width);
      // Weighted by alpha, so that invisible pixels lend no colour.
      std::array<std::uint64_t, kChannels> sum{};
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const Rgba pixel = image.at({column, row});
          const std::uint64_t weight = pixel.alpha;
          sum = {sum[0] + pixel.red * weight, sum[1] + pixel.green * weight, sum[2] + pixel.blue * weight,
                 sum[3] + weight};
        }
      }
      if (sum[3] == 0) continue;
      const auto mean = [](std::uint64_t total, std::uint64_t count) {
        return static_cast<std::uint8_t>((total + count / 2) / count);
      };
      const int area = (bottom - top) * (right - left);
      result.at({x, y}) = {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                           mean(sum[3], static_cast<std::uint64_t>(area))};
    }
  }
  return result;
}

double hue_of(Rgba colour) {
  const int high = std::max({colour.red, colour.green, colour.blue});
  const double spread = high - std::min({colour.red, colour.green, colour.blue});
  if (spread == 0) return 0;
  if (high == colour.red) return std::fmod(360 + 60 * (colour.green - colour.blue) / spread, 360);
  return high == colour.green ? 120 + 60 * (colour.blue - colour.red) / spread
                              : 240 + 60 * (colour.red - colour.green) / spread;
}

Rgba from_hsv(double hue, double saturation, double value) {
  const auto channel = [&](double start) {
    const double sector = std::fmod(start + hue / 60, 6);
    return to_byte(value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0)));
  };
  return {channel(5), channel(3), channel(1), 255};
}

Image recoloured(Image image, double hue) {
  for (Rgba& pixel : image.pixels) {
    const double high = std::max({pixel.red, pixel.green, pixel.blue});
    if (high == 0) continue;
    const std::uint8_t alpha = pixel.alpha;
    pixel = from_hsv(hue, 1 - std::min({pixel.red, pixel.green, pixel.blue}) / high, high / 255);
    pixel.alpha = alpha;
  }
  return image;
}

}  // namespace gridwright
