#pragma once

#include <memory>
#include <string>

#include "engine/base/result.hpp"
#include "engine/render/image.hpp"

struct GifFileType;

namespace gridwright {

/// Encodes a looping GIF in memory. A frame holds only the pixels that differ from the last, with a palette of its own,
/// so what stands still neither flickers nor takes room.
class GifWriter {
 public:
  /// GIF has no partial transparency, so frames are laid over `background`.
  GifWriter(Size size, Rgba background);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  /// The image must have the writer's size.
  void add_frame(Image image, int delay_hundredths);
  /// The file's bytes, or the first failure.
  Result<std::string> finish() &&;

 private:
  void check(int status);
  void close();

  Rgba background_;
  Image shown_;
  std::string bytes_;
  GifFileType* file_ = nullptr;
  int error_ = 0;
};

}  // namespace gridwright
