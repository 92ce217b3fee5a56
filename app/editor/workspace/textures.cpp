#include "app/editor/workspace/textures.hpp"

#include <algorithm>

#include "app/common/data_folder.hpp"
#include "app/editor/model/document.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/base/text.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

std::string map_file(const std::string& source) {
  const fs::path path = texture_map_path(source);
  std::error_code error;
  return fs::is_directory(path, error) ? file_named(path, kTextureMapName) : path.string();
}

/// Returns the map as it was saved.
Result<TextureMap> save_apart(TextureMap map, const std::string& path) {
  if (const Result<Done> readable = check_readable(map); !readable) return readable.error();
  std::error_code error;
  Result<TextureMap> apart = apart_from_installation(std::move(map), fs::absolute(path, error).parent_path());
  if (!apart) return apart;
  if (const Result<Done> saved = save_texture_map(*apart, path); !saved) return saved.error();
  return apart;
}

}  // namespace

Textures::Textures(std::string own_folder, const Catalog& catalog, Style style)
    : own_folder_(std::move(own_folder)), catalog_(&catalog), painters_(std::move(style)) {}

bool Textures::is_bundled() const { return source_.find('/') == std::string::npos; }

std::vector<std::string> Textures::sources() const {
  std::vector<std::string> all{kDefaultTextureMap, "paper"};
  std::error_code error;
  for (fs::directory_iterator entry(own_folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (lower_case(entry->path().extension().string()) == ".json") all.push_back(entry->path());
  }
  std::sort(all.begin() + 2, all.end());
  if (!source_.empty() && std::ranges::count(all, source_) == 0) all.push_back(source_);
  return all;
}

Painters::Entry& Textures::shown() const {
  ArtSubject subject = shown_ ? shown_() : ArtSubject{};
  subject.is_bundled = subject.is_bundled && subject.key != restyled_tab_;
  return painters_.entry_for(subject);
}

void Textures::set_map(TextureMap map) {
  const std::string base = map.base.empty() ? kDefaultTextureMap : map.base;
  Result<TextureMap> bundled = is_bundled() ? map : load_texture_map(fs::path(textures_folder()) / base);
  painters_.set_maps(std::move(map), bundled ? *std::move(bundled) : painters_.bundled());
}

std::vector<Error> Textures::take_warnings() {
  for (Error& error : painters_.take_errors()) warnings_.push_back(std::move(error));
  return std::exchange(warnings_, {});
}

Result<Done> Textures::use(const std::string& source) {
  const std::int64_t stamp = file_stamp(map_file(source));
  Result<TextureMap> map = load_texture_map(map_file(source));
  if (!map) return map.error();
  source_ = source;
  blank_.name = map->name;
  blank_.base = source;
  earlier_.clear();
  stamp_ = stamp;
  warnings_ = texture_warnings(*map, map_file(source), painters_.style(), *catalog_);
  set_map(*std::move(map));
  return Done{};
}

Result<Done> Textures::change(const std::function<void(TextureMap&)>& edit, std::uint64_t gesture) {
  const TextureMap before = changeable();
  TextureMap map = before;
  edit(map);
  if (map == before) return Done{};
  std::string path = map_file(source_);
  if (is_bundled()) {
    const auto file_for = [this](const std::string& name) {
      return own_folder_ + "/" + safe_file_stem(name) + ".json";
    };
    map.name = fresh_name("My " + source_, [&](const std::string& name) { return file_stamp(file_for(name)) != 0; });
    path = file_for(map.name);
    if (const Result<Done> made = make_folder(own_folder_); !made) return made.error();
  } else if (const std::int64_t stamp = file_stamp(path); stamp != 0 && stamp != stamp_) {
    return Error{path, "", "not changed, as something else has written the file and that has not been read yet"};
  }
  Result<TextureMap> saved = save_apart(std::move(map), path);
  if (!saved) return saved.error();
  map = *std::move(saved);
  source_ = path;
  stamp_ = file_stamp(path);
  if (std::exchange(gesture_, gesture) != gesture || gesture == 0 || earlier_.empty()) earlier_.push_back(before);
  earlier_.back().name = map.name;
  set_map(std::move(map));
  if (shown_) restyled_tab_ = shown_().key;
  return Done{};
}

Result<Done> Textures::undo() {
  if (earlier_.empty()) return Done{};
  const std::size_t kept = earlier_.size() - 1;
  Result<Done> changed = change([this](TextureMap& map) { map = earlier_.back(); });
  if (changed) earlier_.resize(kept);
  return changed;
}

Result<Done> Textures::save_as(const std::string& path) {
  if (const Result<TextureMap> saved = save_apart(changeable(), path); !saved) return saved.error();
  return use(path);
}

bool Textures::reload_changed() {
  // A map that is only half written, or gone, is left as it was until it can be read again.
  if (!source_.empty() && file_stamp(map_file(source_)) != stamp_ && use(std::string(source_))) return true;
  return painters_.tidy();
}

}  // namespace gridwright::editor
