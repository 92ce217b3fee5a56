#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/render/texture_map.hpp"

namespace gridwright {

/// Whether a file is somewhere under a folder, once links are followed.
bool lies_within(const std::string& path, const std::string& folder);

/// A copy that is only planned gets its name, and nothing is written.
enum class Copying : std::uint8_t { done, planned };

/// Copies each image, or folder of images, whose full path is `wanted` into the map's folder, and names the copy in the
/// map. A file that is there already is used if it is the same, and is never replaced.
Result<Done> copy_images_in(TextureMap& map, const std::string& folder,
                            const std::function<bool(const std::string&)>& wanted, Copying copying = Copying::done);

/// The level as it is to be saved at `path`, after copying into a folder `art` those of its images that would leave it
/// pointing into the installation, or out of its project. Nothing if there are none.
Result<std::optional<Level>> with_images_copied(const Level& level, const std::string& path,
                                                Copying copying = Copying::done);

/// Calls `visit` on the path of every image and folder that the map names.
void each_image_path(TextureMap& map, const std::function<void(std::string&)>& visit);

}  // namespace gridwright
