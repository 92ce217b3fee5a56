#include "engine/pictures/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>

#include "engine/pictures/palette.hpp"

namespace gridwright {
namespace {

constexpr int kColours = 256;
constexpr int kUnchanged = kColours - 1;

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)
      ->append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
  return count;
}

Rgba over(Rgba pixel, Rgba background) {
  const auto mix = [&](int top, int bottom) {
    return static_cast<std::uint8_t>((top * pixel.alpha + bottom * (255 - pixel.alpha)) / 255);
  };
  return {mix(pixel.red, background.red), mix(pixel.green, background.green), mix(pixel.blue, background.blue)};
}

}  // namespace

GifWriter::GifWriter(Size size, Rgba background) : background_(background), shown_(size) {
  file_ = EGifOpen(&bytes_, append_bytes, &error_);
  if (file_ == nullptr) return;
  EGifSetGifVersion(file_, true);
  check(EGifPutScreenDesc(file_, size.width, size.height, 8, 0, nullptr));
  constexpr std::string_view kLooping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
  check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file_, kLooping.size(), kLooping.data()));
  check(EGifPutExtensionBlock(file_, kForever.size(), kForever.data()));
  check(EGifPutExtensionTrailer(file_));
}

GifWriter::~GifWriter() { close(); }

void GifWriter::check(int status) {
  if (status == GIF_ERROR && error_ == 0) error_ = file_->Error;
}

void GifWriter::close() {
  int ignored = 0;
  if (file_ != nullptr) EGifCloseFile(file_, &ignored);
  file_ = nullptr;
}

void GifWriter::add_frame(Image image, int delay_hundredths) {
  if (file_ == nullptr || error_ != 0) return;
  std::vector<Rgba> changed;
  Cell low{image.size.width, image.size.height};
  Cell high;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      Rgba& pixel = image.at({x, y});
      pixel = over(pixel, background_);
      if (pixel == shown_.at({x, y})) continue;
      changed.push_back(pixel);
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
  }
  if (changed.empty()) low = high;

  const Palette palette(changed, kUnchanged);
  std::array<GifColorType, kColours> colours{};
  std::ranges::transform(palette.colours(), colours.begin(), [](Rgba colour) {
    return GifColorType{colour.red, colour.green, colour.blue};
  });
  const ColorMapObject map{kColours, 8, false, colours.data()};
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay_hundredths, kUnchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const int width = high.x - low.x + 1;
  check(EGifPutImageDesc(file_, low.x, low.y, width, high.y - low.y + 1, false, &map));

  std::vector<GifPixelType> line;
  for (int y = low.y; y <= high.y && error_ == 0; ++y) {
    line.clear();
    for (int x = low.x; x <= high.x; ++x) {
      const Rgba pixel = image.at({x, y});
      line.push_back(pixel == shown_.at({x, y}) ? GifPixelType{kUnchanged} : palette.index_of(pixel));
    }
    check(EGifPutLine(file_, line.data(), width));
  }
  shown_ = std::move(image);
}

Result<std::string> GifWriter::finish() && {
  close();
  if (error_ == 0) return std::move(bytes_);
  const char* reason = GifErrorString(error_);
  return Error{"", "", std::string("cannot encode the GIF: ") + (reason != nullptr ? reason : "unknown error")};
}

}  // namespace gridwright
