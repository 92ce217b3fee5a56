#include "engine/interchange/adopted_textures.hpp"

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/interchange/free_names.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

using EntriesByAppearance = std::map<std::string, std::vector<TextureEntry>>;

/// Where this installation has what a path names among any installation's bundled maps. Else the path itself.
std::string in_this_installation(const std::string& path, const std::string& bundled_textures) {
  constexpr std::string_view kWithin = "/assets/textures/";
  const std::size_t at = path.rfind(kWithin);
  if (at == std::string::npos || bundled_textures.empty()) return path;
  std::error_code error;
  const std::string own =
      fs::absolute(fs::path(bundled_textures) / path.substr(at + kWithin.size()), error).lexically_normal();
  if (!fs::exists(own, error)) return path;
  // A copy that someone has painted over is their own.
  const auto is_same = [&](const fs::path& file, const fs::path& twin) {
    const Result<std::string> bytes = read_file(file);
    const Result<std::string> bundled = read_file(twin);
    return bytes && bundled && *bytes == *bundled;
  };
  const auto is_same_inside = [&](const fs::path& file) { return is_same(file, own / file.filename()); };
  if (!fs::exists(path, error)) return own;
  const std::vector<fs::path> inside = folder_entries(path);
  return (inside.empty() ? is_same(path, own) : std::ranges::all_of(inside, is_same_inside)) ? own : path;
}

EntriesByAppearance by_appearance(const TextureMap& map) {
  EntriesByAppearance found;
  for (TextureEntry entry : map.entries) {
    entry.path = map.full_path(entry);
    entry.cell_size = entry.cell_size.value_or(map.cell_size);
    found[entry.appearance].push_back(std::move(entry));
  }
  return found;
}

/// Takes the bundled map that has the most appearances just as this one does. Returns how many entries went.
std::size_t leave_to_base(TextureMap& map, const std::string& bundled_textures) {
  const EntriesByAppearance own = by_appearance(map);
  std::set<std::string> best;
  std::string best_name = map.base;
  for (const fs::path& folder : bundled_textures.empty() ? std::vector<fs::path>() : folder_entries(bundled_textures)) {
    const Result<TextureMap> bundled = load_texture_map(folder);
    if (!bundled || (!map.base.empty() && map.base != folder.filename())) continue;
    std::set<std::string> alike;
    for (const auto& [appearance, entries] : by_appearance(*bundled)) {
      if (const auto mine = own.find(appearance); mine != own.end() && mine->second == entries)
        alike.insert(appearance);
    }
    if (alike.size() <= best.size()) continue;
    best = std::move(alike);
    best_name = folder.filename();
  }
  map.base = best_name;
  return std::erase_if(map.entries, [&](const TextureEntry& entry) { return best.contains(entry.appearance); });
}

class ImageCopier {
 public:
  ImageCopier(const Project& project, std::string folder, AdoptedTextures& result)
      : project_(&project), folder_(std::move(folder)), names_(project.folder), result_(&result) {}

  /// The full path that an image, or a folder of them, will have.
  std::string place(const std::string& path) {
    const auto [known, is_new] = places_.try_emplace(path, path);
    if (!is_new) return known->second;
    const fs::path source = fs::path(path).has_filename() ? fs::path(path) : fs::path(path).parent_path();
    const std::string within = file_in(*project_, behind_links(source));
    if (!within.starts_with("..")) return known->second = path_in(*project_, within);
    std::error_code error;
    const bool is_folder = fs::is_directory(source, error);
    const std::string extension = is_folder ? "" : "." + safe_file_stem(trim_dot(source.extension()));
    const std::string file = names_.take(folder_ + "/" + safe_file_stem(source.stem().string()) + extension);
    bool is_copied = !is_folder && copy(source, file, true);
    // The names in a folder decide which is picked, so they stay.
    for (const fs::path& image : folder_entries(source)) {
      if (!image.filename().string().starts_with('.'))
        is_copied |= copy(image, file + "/" + image.filename().string(), false);
    }
    return is_copied ? known->second = path_in(*project_, file) : path;
  }

 private:
  static std::string trim_dot(const std::string& extension) { return extension.empty() ? "png" : extension.substr(1); }

  /// Only an image is copied: a map from someone else could name any file.
  bool copy(const fs::path& source, const std::string& file, bool must_be_image) {
    const Result<Image> image = load_image(source);
    Result<std::string> bytes = image ? read_file(source) : image.error();
    if (!bytes && must_be_image) result_->warnings.push_back(bytes.error());
    if (bytes) result_->images.push_back({file, file_text(*bytes)});
    return static_cast<bool>(bytes);
  }

  const Project* project_;
  std::string folder_;
  FreeNames names_;
  AdoptedTextures* result_;
  std::map<std::string, std::string> places_;
};

}  // namespace

AdoptedTextures adopt_textures(TextureMap map, const Project& project, const std::string& image_folder,
                               const std::string& bundled_textures) {
  AdoptedTextures result;
  const auto is_inside = [&](const std::string& path) { return !file_in(project, path).starts_with(".."); };
  map = with_paths(map, [&](const std::string& path) {
    const std::string full = map.path_on_disk(path);
    return is_inside(full) ? full : in_this_installation(full, bundled_textures);
  });
  result.left_to_base = leave_to_base(map, bundled_textures);
  // Editing aids are drawn over bundled pictures, and a copy of one is to look the same.
  const std::string bundled = fs::path(project_folder(bundled_textures)) / "";
  for (TextureEntry& entry : map.entries) {
    if (!bundled_textures.empty() && !map.shows_aids && !entry.shows_aids && entry.path.starts_with(bundled))
      entry.shows_aids = true;
  }
  ImageCopier copier(project, image_folder, result);
  map = with_paths(map, [&](const std::string& path) { return copier.place(path); });
  result.map = moved_to(std::move(map), fs::path(path_in(project, project.textures)).parent_path());
  return result;
}

}  // namespace gridwright
