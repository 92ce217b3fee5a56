#include "app/common/pictures.hpp"

#include "engine/pictures/image_files.hpp"

namespace gridwright {

Result<Done> save_picture(const Image& image, const std::string& path, const OverwriteGuard& guard) {
  Result<std::string> bytes = encode_png(image);
  if (!bytes) return bytes.error().in_file(path);
  return guard.write({{path, OutputKind::picture, marked_as(OutputKind::picture, *std::move(bytes))}});
}

}  // namespace gridwright
