#include "app/common/data_folder.hpp"

#include <cstdlib>
#include <filesystem>

namespace gridwright {

namespace fs = std::filesystem;

std::string data_folder() {
  if (const char* chosen = std::getenv("GRIDWRIGHT_DATA")) return chosen;
  std::error_code error;
  const fs::path beside = fs::read_symlink("/proc/self/exe", error).parent_path();
  for (const fs::path& folder : {beside, beside.parent_path(), beside.parent_path() / "share" / "gridwright"}) {
    if (fs::is_directory(folder / "assets" / "textures", error)) return folder;
  }
  return GRIDWRIGHT_SOURCE_DIR;
}

std::string texture_map_path(const std::string& name_or_path) {
  const fs::path bundled = fs::path(data_folder()) / "assets" / "textures" / name_or_path;
  std::error_code error;
  return name_or_path.find('/') == std::string::npos && fs::is_directory(bundled, error) ? bundled.string()
                                                                                         : name_or_path;
}

const char* version() { return GRIDWRIGHT_VERSION; }

}  // namespace gridwright
