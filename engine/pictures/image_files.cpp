#include "engine/pictures/image_files.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/pictures/lettering.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"
#include "engine/render/painter.hpp"

namespace gridwright {
namespace {

constexpr int kChannels = 4;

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

/// Up to four lines of ASCII, broken between words where that can be done.
std::vector<std::string> label_lines(std::string_view label, std::size_t length) {
  constexpr std::size_t kMostLines = 4;
  std::string rest;
  for (const std::string_view character : characters(label.empty() ? "?" : label.substr(0, 2 * kMostLines * length))) {
    rest += character[0] >= ' ' && character[0] <= '~' ? character[0] : '?';
  }
  std::vector<std::string> lines;
  while (!rest.empty() && lines.size() < kMostLines) {
    const std::size_t gap = rest.size() > length ? rest.find_last_of("_ ", length) : std::string::npos;
    lines.push_back(rest.substr(0, std::min(gap, length)));
    rest.erase(0, gap != std::string::npos ? gap + 1 : length);
  }
  return lines;
}

Result<Size> checked_size(const std::string& path, bool is_image, Size size) {
  if (!is_image) {
    return Error{path, "",
                 fmt::format("not an image that can be read, or one far larger than {0}x{0}", kLargestImageSide)};
  }
  if (size.width < 1 || size.height < 1 || size.width > kLargestImageSide || size.height > kLargestImageSide) {
    return Error{path, "", fmt::format("the image must be from 1x1 to {0}x{0}", kLargestImageSide)};
  }
  return size;
}

class ImageFiles : public ImageSource {
 public:
  Result<Image> image(const std::string& path) const override { return load_image(path); }
  std::string path_of(const TextureMap& map, const TextureEntry& entry) const override { return map.full_path(entry); }
  std::int64_t stamp(const std::string& path) const override { return file_stamp(path); }

  std::vector<std::string> images_in(const std::string& folder) const override {
    std::vector<std::string> paths;
    for (const fs::path& path : folder_entries(folder)) {
      if (lower_case(path.extension().string()) == ".png") paths.push_back(path);
    }
    return paths;
  }

  void write_label(Image& image, const std::string& label) const override {
    const bool is_short = label.size() <= 6;
    const int scale = is_short ? 3 : 2;
    const int line_height = 12 * scale;
    const std::vector<std::string> lines = label_lines(label, is_short ? 6 : 9);
    int top = (kSpriteSide - static_cast<int>(lines.size()) * line_height) / 2 + scale;
    for (const std::string& line : lines)
      print_centred(image, line, {kSpriteSide / 2, std::exchange(top, top + line_height)}, scale);
  }
};

}  // namespace

Result<Image> load_image(const std::string& path) {
  // Reading a pipe or a terminal would wait for ever.
  if (std::error_code error; fs::is_other(path, error)) return Error{path, "", "not a file"};
  const Result<std::string> file = read_file(path);
  if (!file) return file.error();
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file->data());
  const auto length = static_cast<int>(file->size());
  Size size;
  int channels = 0;
  const bool is_image = stbi_info_from_memory(bytes, length, &size.width, &size.height, &channels) != 0;
  if (const Result<Size> fit = checked_size(path, is_image, size); !fit) return fit.error();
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

Result<Size> image_size(const std::string& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error))
    return Error{path, "", fs::exists(path, error) ? "not a file" : "there is no such file"};
  Size size;
  int channels = 0;
  const bool is_image = stbi_info(path.c_str(), &size.width, &size.height, &channels) != 0;
  return checked_size(path, is_image, size);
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

std::shared_ptr<const ImageSource> image_files() { return std::make_shared<const ImageFiles>(); }

Painter::Painter(TextureMap map, Style style) : Painter(std::move(map), std::move(style), image_files()) {}

}  // namespace gridwright
