#include "app/common/data_folder.hpp"

#include "engine/platform/environment.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright {

namespace {

struct DataPlace {
  fs::path folder;
  bool is_build = false;  ///< Then it has links to the checkout's data, beside what was built.
};

DataPlace find_data() {
  if (const auto chosen = environment_variable("GRIDWRIGHT_DATA")) return {*chosen};
  std::error_code error;
  const fs::path beside = program_folder();
  const fs::path installed = (beside / GRIDWRIGHT_DATA_FROM_PROGRAMS).lexically_normal();
  if (fs::is_directory(installed / "assets", error)) return {installed};
  // A build folder's tests are one folder further down.
  for (const fs::path& folder : {beside, beside.parent_path()}) {
    if (fs::exists(folder / "gridwright-data" / "assets", error)) return {folder / "gridwright-data", true};
  }
  return {installed};
}

}  // namespace

std::string data_folder() {
  const DataPlace place = find_data();
  std::error_code error;
  return (place.is_build ? fs::canonical(place.folder / "assets", error).parent_path() : place.folder).string();
}

std::string web_folder() { return (find_data().folder / "web").string(); }

std::string textures_folder() { return fs::path(data_folder()) / "assets" / "textures"; }

std::string templates_folder() { return fs::path(data_folder()) / "assets" / "templates"; }

std::string texture_map_path(const std::string& name_or_path) {
  if (fs::path(name_or_path).has_parent_path() || name_or_path.starts_with('.')) return name_or_path;
  const fs::path bundled = fs::path(textures_folder()) / name_or_path;
  std::error_code error;
  // If the data is missing, the error should say where it was expected.
  const bool is_missing = !fs::exists(bundled.parent_path(), error) && !fs::exists(name_or_path, error);
  return is_missing || fs::is_directory(bundled, error) ? bundled.string() : name_or_path;
}

const char* version() { return GRIDWRIGHT_VERSION; }

}  // namespace gridwright
