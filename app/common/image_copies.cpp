#include "app/common/image_copies.hpp"

#include <algorithm>
#include <map>

#include "app/common/data_folder.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright {
namespace {

/// Bytes by file name. A lone file has the empty name.
using ImageBytes = std::map<std::string, std::string>;

Result<ImageBytes> read_images(const fs::path& path) {
  std::error_code error;
  std::vector<std::string> names;
  if (!fs::is_directory(path, error)) names.emplace_back();
  for (fs::directory_iterator file(path, error); !error && file != fs::directory_iterator(); file.increment(error)) {
    if (lower_case(file->path().extension().string()) == ".png") names.push_back(file->path().filename());
  }
  ImageBytes images;
  for (const std::string& name : names) {
    Result<std::string> bytes = read_file(name.empty() ? path : path / name);
    if (!bytes) return bytes.error();
    images[name] = *std::move(bytes);
  }
  return images;
}

Result<std::string> copy_into(const fs::path& source, const fs::path& folder, Copying copying) {
  const Result<ImageBytes> images = read_images(source);
  if (!images) return images.error();
  const fs::path name = (source.has_filename() ? source : source.parent_path()).filename();
  fs::path target = folder / name;
  std::error_code error;
  for (int number = 2; fs::exists(fs::symlink_status(target, error)); ++number) {
    if (const Result<ImageBytes> there = read_images(target); there && *there == *images) return target.string();
    target = folder / (name.stem().string() + "-" + std::to_string(number) + name.extension().string());
  }
  if (copying == Copying::planned) return target.string();
  if (const Result<Done> made = make_folder(images->contains("") ? folder : target); !made) return made.error();
  for (const auto& [file, bytes] : *images) {
    if (const Result<Done> written = write_file(file.empty() ? target : target / file, bytes); !written)
      return written.error();
  }
  return target.string();
}

}  // namespace

bool lies_within(const std::string& path, const std::string& folder) {
  std::error_code error;
  const fs::path way = fs::weakly_canonical(path, error).lexically_relative(fs::weakly_canonical(folder, error));
  return !way.empty() && *way.begin() != "..";
}

void each_image_path(TextureMap& map, const std::function<void(std::string&)>& visit) {
  const auto visit_if_set = [&](std::string& path) {
    if (!path.empty()) visit(path);
  };
  for (TextureEntry& entry : map.entries) visit_if_set(entry.path);
  for (Sheet& sheet : map.sheets) {
    visit_if_set(sheet.path);
    for (auto& [number, tile] : sheet.tiles) visit_if_set(tile.path);
  }
}

Result<Done> copy_images_in(TextureMap& map, const std::string& folder,
                            const std::function<bool(const std::string&)>& wanted, Copying copying) {
  std::optional<Error> failure;
  std::map<std::string, std::string> copies;
  each_image_path(map, [&](std::string& path) {
    const std::string full = map.path_on_disk(path);
    if (failure || !wanted(full)) return;
    // One that is missing is a placeholder until the designer puts it in the folder.
    if (file_stamp(full) == 0) {
      const fs::path awaited = fs::path(folder) / fs::path(full).filename();
      if (file_stamp(awaited) == 0) path = awaited;
      return;
    }
    const auto [copy, is_new] = copies.try_emplace(full, path);
    if (is_new) {
      const Result<std::string> made = copy_into(full, folder, copying);
      if (made) copy->second = *made;
      if (!made) failure = made.error();
    }
    path = copy->second;
  });
  if (failure) return *failure;
  return Done{};
}

Result<std::optional<Level>> with_images_copied(const Level& level, const std::string& path, Copying copying) {
  Level placed = placed_at(level, path);
  if (placed.art.get() == nullptr) return std::optional<Level>();
  const auto is_bundled = [](const std::string& file) {
    const auto holds_it = [&](const char* folder) { return lies_within(file, data_folder() + folder); };
    return std::ranges::any_of(std::array{"/assets", "/examples", "/levels"}, holds_it);
  };
  const std::string home = placed.membership ? placed.membership->project->folder : placed.art.get()->folder;
  const auto is_wanted = [&](const std::string& file) {
    return file_stamp(file) != 0 &&
           (placed.membership ? !lies_within(file, home) : is_bundled(file) && !is_bundled(path));
  };
  TextureMap map = *placed.art.get();
  if (std::ranges::none_of(map.files(), is_wanted)) return std::optional<Level>();
  const std::string folder = placed.membership ? image_folder_of(*placed.membership->project) : home + "/art";
  if (const Result<Done> copied = copy_images_in(map, folder, is_wanted, copying); !copied) return copied.error();
  placed.art = SharedArt(moved_to(map, map.folder));
  return std::optional(std::move(placed));
}

}  // namespace gridwright
