#include "engine/c/export_loader.hpp"

#include <algorithm>
#include <array>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/c/png.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/render/map_layers.hpp"

namespace gridwright::c {
namespace {

/// Their atlases cannot say that they show aids, and the runtime has no folder in which to look them up.
constexpr std::array<std::string_view, 2> kBundledMaps{"workshop", "paper"};

/// Whether it stays below a folder on any system, and as part of a URL. Windows drops a name's last dots and spaces.
bool stays_inside(std::string_view path) {
  const auto is_special = [](unsigned char each) { return each < ' ' || each == '\\' || each == ':'; };
  const auto is_dots = [](std::string_view part) { return part.find_first_not_of(". ") == std::string_view::npos; };
  const auto is_in_path = [&](std::string_view escape) { return contains_ignoring_case(path, escape); };
  constexpr std::array<std::string_view, 3> kEscapes{"%2e", "%2f", "%5c"};
  constexpr std::size_t kLongest = 1024;
  return !path.empty() && path.size() <= kLongest && !path.ends_with('/') && std::ranges::none_of(path, is_special) &&
         std::ranges::none_of(split(path, '/'), is_dots) && std::ranges::none_of(kEscapes, is_in_path) &&
         !path.starts_with("..");
}

Error outside(std::string place, const Value& path) {
  return {"", std::move(place), "must name a file within the export's folder, not " + excerpt(path)};
}

Result<Done> check_size(std::string_view bytes) {
  if (bytes.size() <= kLargestFile) return Done{};
  return Error{"", "", "the file is over " + std::to_string(kLargestFile >> 20U) + " MB"};
}

}  // namespace

Result<ExportLoader> ExportLoader::open(const std::string& name, std::string_view bytes) {
  if (const Result<Done> fits = check_size(bytes); !fits) return fits.error().in_file(name);
  const Result<Value> document = parse_json_file(bytes);
  if (!document) return document.error().in_file(name);
  if ((*document)["format"].text() == kProjectFormat) return Error{name, "", "a project has to be exported first"};
  ExportLoader loader;
  const bool is_pack = (*document)["format"].text() == kPackFormat;
  if (!is_pack) {
    loader.places_[name] = {0};
    loader.export_.levels.resize(1);
    loader.export_.files = {name};
  }
  if (const Result<Done> read = is_pack ? loader.read_index(*document) : loader.read_level(name, *document); !read)
    return read.error().in_file(name);
  if (!is_pack) loader.export_.name = loader.export_.levels.front().name;
  return loader;
}

Result<Done> ExportLoader::add_file(std::string_view bytes) {
  const Wanted file = wanted_.front();
  const auto read = [&]() -> Result<Done> {
    if (Result<Done> fits = check_size(bytes); !fits) return fits;
    if (file.role == Role::atlas) return read_atlas(file.name, bytes);
    if (file.role == Role::level) {
      const Result<Value> document = parse_json_file(bytes);
      return document ? read_level(file.name, *document) : document.error();
    }
    // The pixels are made again if a level that has them is drawn.
    if (const Result<Image> image = decode_png(bytes); !image) return image.error();
    export_.images[file.name] = bytes;
    return Done{};
  };
  if (const Result<Done> done = read(); !done) return done.error().in_file(file.name);
  wanted_.pop_front();
  return Done{};
}

Result<Done> ExportLoader::read_index(const Value& index) {
  if (Result<Done> known = check_pack_index(index); !known) return known;
  const Value::List& names = index["levels"].items();
  if (names.empty()) return Error{"", "/levels", "must be a list of file names, and not empty"};
  std::map<std::string, std::string> chapters;
  for (const Value& entry : index["exported"].items()) chapters[entry["file"].text()] = entry["chapter"].text();
  for (const Value& name : names) {
    const std::size_t place = export_.files.size();
    if (!stays_inside(name.text())) return outside(pointer_to("/levels", place), name);
    std::vector<std::size_t>& places = places_[name.text()];
    if (places.empty()) wanted_.push_back({name.text(), Role::level});
    places.push_back(place);
    export_.files.push_back(name.text());
    export_.chapters.push_back(chapters[name.text()]);
  }
  export_.levels.resize(names.size());
  if (const Value& atlas = index["atlas"]; !atlas.is_null()) {
    if (!stays_inside(atlas.text())) return outside("/atlas", atlas);
    wanted_.push_back({atlas.text(), Role::atlas});
  }
  export_.name = index["name"].text();
  export_.author = index["author"].text();
  std::vector<std::string> ending;
  for (const Value& message : index["ending"].items()) ending.push_back(message.text());
  export_.ending = join(ending, "\n");
  if (index["again_interval"].is_number()) export_.again_interval = to_json(index["again_interval"]);
  return Done{};
}

Result<Done> ExportLoader::read_level(const std::string& name, const Value& document) {
  Result<Level> level = level_from_value(document);
  if (!level) return level.error();
  if (level->art.get() != nullptr) {
    TextureMap art = *level->art.get();
    // The name of the first file is only for errors.
    const std::string folder = wanted_.empty() ? "" : name.substr(0, name.rfind('/') + 1);
    if (const Result<Done> followed = follow_art(art, folder); !followed)
      return Error{"", "/art", followed.error().message};
    level->art = SharedArt(std::move(art));
  }
  for (const std::size_t place : places_[name]) export_.levels[place] = *level;
  return Done{};
}

Result<Done> ExportLoader::read_atlas(const std::string& name, std::string_view bytes) {
  Result<TextureMap> map = parse_texture_map(bytes);
  if (!map) return map.error();
  map->shows_aids |= is_plain_atlas(*map) && std::ranges::count(kBundledMaps, lower_case(map->name)) > 0;
  if (Result<Done> followed = follow_art(*map, name.substr(0, name.rfind('/') + 1)); !followed) return followed;
  export_.atlas = *std::move(map);
  return Done{};
}

Result<Done> ExportLoader::follow_art(TextureMap& map, const std::string& folder) {
  if (std::ranges::any_of(map.entries, &TextureEntry::is_folder))
    return Error{"", "", "art with a folder of images has to be exported first"};
  std::optional<Error> error;
  each_path(map, [&](std::string& path) {
    if (path.starts_with("./")) path.erase(0, 2);
    if (!error && !stays_inside(path)) error = outside("", path);
    path.insert(0, folder);
  });
  if (error) return *error;
  each_path(map, [&](const std::string& path) {
    if (asked_images_.insert(path).second) wanted_.push_back({path, Role::image});
  });
  return Done{};
}

}  // namespace gridwright::c
