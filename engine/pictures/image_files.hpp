#pragma once

#include <memory>
#include <string>

#include "engine/render/image_source.hpp"

namespace gridwright {

Result<Image> load_image(const std::string& path);
/// From its header alone, so the rest may yet turn out to be damaged.
Result<Size> image_size(const std::string& path);
Result<std::string> encode_png(const Image& image);
/// Replaces whatever is there, and leaves no mark: a command goes through the OverwriteGuard.
Result<Done> save_png(const Image& image, const std::string& path);

/// Reads images from disk, by their full paths.
std::shared_ptr<const ImageSource> image_files();

}  // namespace gridwright
