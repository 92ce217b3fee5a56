#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/render/image.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {

/// Where a Painter gets its pixels. A game that links only gridwright::runtime derives one, and decodes its own images.
class ImageSource {
 public:
  virtual ~ImageSource() = default;

  /// The image at a path as the texture map gives it, or as `images_in` does. A Painter asks once for each.
  virtual Result<Image> image(const std::string& path) const = 0;
  /// The paths of the images in a folder, in any order. Only an entry with a `folder` needs it.
  virtual std::vector<std::string> images_in(const std::string& /*folder*/) const { return {}; }

  /// @cond internal
  virtual std::string path_of(const TextureMap& /*map*/, const TextureEntry& entry) const { return entry.path; }
  /// Changes whenever the image or folder does.
  virtual std::int64_t stamp(const std::string& /*path*/) const { return 0; }
  /// Names a missing image on the tile that stands in for it.
  virtual void write_label(Image& /*image*/, const std::string& /*label*/) const {}
  /// @endcond
};

}  // namespace gridwright
