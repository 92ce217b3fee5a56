#include "engine/c/png.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <memory>

namespace {

/// The decoder would go on unpacking for as long as there is data, so its buffers are kept to what the image needs.
thread_local std::size_t most_png_buffer = 0;

void* grow_png_buffer(void* buffer, std::size_t size) {
  return size > 0 && size <= most_png_buffer ? std::realloc(buffer, size) : nullptr;
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC(buffer, size) grow_png_buffer(buffer, size)
#define STBI_FREE(buffer) std::free(buffer)
// GCC takes the casts round these macros for this file's own.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#include <stb_image.h>
#pragma GCC diagnostic pop

namespace gridwright::c {

Result<Image> decode_png(std::string_view bytes) {
  constexpr int kChannels = 4;
  constexpr std::size_t kMostBytesPerPixel = 20;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Size size;
  int channels = 0;
  most_png_buffer = 2 * bytes.size() + (std::size_t{1} << 20U);
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) == 0)
    return Error{"", "", "not a PNG image that can be read"};
  if (size.width > kLargestImageSide || size.height > kLargestImageSide)
    return Error{"", "", fmt::format("the image must be from 1x1 to {0}x{0}", kLargestImageSide)};
  most_png_buffer += kMostBytesPerPixel * size.area();
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, &channels, kChannels), stbi_image_free);
  if (!pixels) return Error{"", "", "the image is damaged"};
  Image image(size);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * kChannels);
  return image;
}

}  // namespace gridwright::c
