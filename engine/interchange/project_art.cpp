#include "engine/interchange/project_art.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/base/text.hpp"
#include "engine/interchange/foreign/art.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

/// From a name in a level's own art to that in the project's, where they differ.
using NewNames = std::map<std::string, std::string>;

struct ArtNames {
  NewNames sheets;
  NewNames appearances;
};

const std::string& name_now(const NewNames& names, const std::string& name) {
  const auto found = names.find(name);
  return found == names.end() ? name : found->second;
}

class ArtMerger {
 public:
  ArtMerger(TextureMap map, ProjectImport& result) : map_(std::move(map)), result_(&result) {
    for (const TextureEntry& entry : map_.entries) entries_[entry.appearance].push_back(entry);
    folder_ = fs::path(map_.folder).lexically_normal();
    const fs::path within = folder_.lexically_relative(result.project.folder);
    if (within.empty() || within == "." || *within.begin() == "..") folder_ = fs::path(result.project.folder) / "art";
  }

  const ArtNames& add(const TextureMap& art) {
    const auto [known, is_new] = names_.try_emplace(&art);
    ArtNames& names = known->second;
    if (!is_new) return names;
    for (const Sheet& sheet : art.sheets) add_sheet(sheet, art, names);
    std::map<std::string, std::vector<TextureEntry>> added;
    for (TextureEntry entry : art.entries) {
      if (entry.is_folder) {
        result_->warnings.push_back({art.full_path(entry), "", "a folder of images is not copied into the project"});
        entry.path = fs::path(art.full_path(entry)).lexically_proximate(map_.folder);
      } else {
        entry.path = copy_of(art, entry.path);
      }
      entry.sheet = name_now(names.sheets, entry.sheet);
      added[entry.appearance].push_back(std::move(entry));
    }
    for (auto& [appearance, entries] : added) add_entries(appearance, std::move(entries), names);
    return names;
  }

  TextureMap take() { return std::move(map_); }

 private:
  void add_sheet(Sheet sheet, const TextureMap& art, ArtNames& names) {
    const std::string given = sheet.name;
    sheet.path = copy_of(art, sheet.path);
    for (auto& [number, tile] : sheet.tiles) tile.path = copy_of(art, tile.path);
    sheet.name = foreign::free_name(given, [&](const std::string& name) {
      const Sheet* there = map_.find_sheet(name);
      sheet.name = name;
      return there != nullptr && *there != sheet;
    });
    if (sheet.name != given) names.sheets[given] = sheet.name;
    if (map_.find_sheet(sheet.name) == nullptr) map_.sheets.push_back(std::move(sheet));
  }

  void add_entries(const std::string& given, std::vector<TextureEntry> entries, ArtNames& names) {
    // What an import names "SHEET:TILE" follows its sheet.
    const std::size_t colon = given.rfind(':');
    const std::string wanted =
        colon == std::string::npos ? given : name_now(names.sheets, given.substr(0, colon)) + given.substr(colon);
    const std::string name = foreign::free_name(wanted, [&](const std::string& tried) {
      for (TextureEntry& entry : entries) entry.appearance = tried;
      return entries_.contains(tried) && entries_.at(tried) != entries;
    });
    if (name != given) names.appearances[given] = name;
    if (entries_.try_emplace(name, entries).second)
      map_.entries.insert(map_.entries.end(), entries.begin(), entries.end());
  }

  /// The path that the project's map names the image by.
  std::string copy_of(const TextureMap& art, const std::string& path) {
    if (path.empty()) return path;
    const fs::path source = (fs::path(art.folder) / path).lexically_normal();
    const auto [known, is_new] = copies_.try_emplace(source);
    if (is_new) known->second = place_image(source).lexically_proximate(map_.folder);
    return known->second;
  }

  fs::path place_image(const fs::path& source) {
    const Result<Image> image = load_image(source);
    const Result<std::string> bytes = image ? read_file(source) : Result<std::string>(image.error());
    if (!bytes) result_->warnings.push_back(bytes.error());
    const fs::path within = source.lexically_relative(result_->project.folder);
    if (bytes && !within.empty() && *within.begin() != "..") return source;

    const std::set<std::string> usual{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", ".psd"};
    const std::string given = lower_case(source.extension().string());
    const std::string extension = usual.contains(given) ? given : ".png";
    fs::path target;
    bool is_there = false;
    const auto is_taken = [&](const std::string& stem) {
      target = file_named(folder_, stem + extension);
      const auto planned = planned_.find(lower_case(target.string()));
      std::error_code error;
      is_there = planned != planned_.end() || fs::exists(fs::symlink_status(target, error));
      if (!is_there || !bytes) return is_there;
      if (planned != planned_.end()) {
        target = planned->second.file;
        return !planned->second.text || *planned->second.text != *bytes;
      }
      const Result<std::string> held = fs::is_regular_file(target, error) ? read_file(target) : std::string();
      return !held || *held != *bytes;
    };
    foreign::free_name(safe_file_stem(source.stem().string()), is_taken, "-");
    if (is_there) return target;
    const FileText text = bytes ? file_text(*bytes) : nullptr;
    planned_[lower_case(target.string())] = {target, text};
    if (text) result_->images.push_back({target.lexically_relative(result_->project.folder), text});
    return target;
  }

  TextureMap map_;
  ProjectImport* result_;
  fs::path folder_;  ///< Where images go.
  std::map<std::string, std::vector<TextureEntry>> entries_;
  std::map<const TextureMap*, ArtNames> names_;
  std::map<std::string, std::string> copies_;
  std::map<std::string, FileChange> planned_;  ///< By full path in lower case, as some systems would confuse the rest.
};

void rename_appearance(EntitySpec& spec, const NewNames& names) {
  const auto found = names.find(std::as_const(spec.components)["appearance"]["name"].text());
  if (found != names.end()) spec.set("appearance", "name", found->second);
}

void rename_art(Level& level, const ArtNames& names) {
  for (std::size_t i = 0; !names.sheets.empty() && i < level.decoration.size(); ++i) {
    TileGrid tiles;
    level.decoration[i].tiles.each([&](Cell cell, Tile tile) {
      if (names.sheets.contains(tile.sheet.text())) tile.sheet = Symbol(names.sheets.at(tile.sheet.text()));
      tiles.set(cell, tile);
    });
    level.decoration[i].tiles = std::move(tiles);
  }
  if (names.appearances.empty()) return;
  for (Prefab& prefab : level.prefabs) rename_appearance(prefab.spec, names.appearances);
  std::unordered_map<const void*, Stack> stacks;
  const Board before = level.board;
  before.each_stack([&](Cell cell, const Stack& stack) {
    const auto [known, is_new] = stacks.try_emplace(stack.identity());
    if (is_new) {
      std::vector<EntitySpec> specs = stack.specs();
      for (EntitySpec& spec : specs) rename_appearance(spec, names.appearances);
      known->second = Stack(std::move(specs));
    }
    level.board.set(cell, known->second);
  });
}

void drop_copies(Level& level, const Definitions& shared) {
  std::erase_if(level.prefabs, [&](const Prefab& prefab) { return std::ranges::count(shared.prefabs, prefab) > 0; });
  std::erase_if(level.components.members(),
                [&](const Value::Member& component) { return shared.components[component.key] == component.value; });
  // A map that Gridwright wrote from this project has its rules in front.
  if (level.rules.size() >= shared.rules.size() &&
      std::equal(shared.rules.begin(), shared.rules.end(), level.rules.begin()))
    level.rules.erase(level.rules.begin(), level.rules.begin() + std::ssize(shared.rules));
}

}  // namespace

Mapping mapping_for(const Project& project, Mapping mapping) {
  Value prefabs = Value::object();
  for (const Prefab& prefab : project.definitions.prefabs)
    prefabs.members().push_back({prefab.name, spec_to_value(prefab.spec)});
  for (auto [key, all] : {std::pair("prefabs", prefabs), std::pair("components", project.definitions.components)}) {
    for (const Value::Member& own : mapping.level[key].members()) all.set(own.key, own.value);
    if (!all.members().empty()) mapping.level.set(key, std::move(all));
  }
  return mapping;
}

Result<ProjectImport> bring_into_project(Project project, std::vector<Level> levels, const std::string& base) {
  ProjectImport result{std::move(project), std::move(levels)};
  Project& changed = result.project;
  for (Level& level : result.levels) drop_copies(level, changed.definitions);
  if (std::ranges::none_of(result.levels, [](const Level& level) { return level.art.get() != nullptr; })) return result;
  if (changed.art_error) return *changed.art_error;

  if (changed.textures.empty()) changed.textures = "art/" + std::string(kTextureMapName);
  TextureMap map;
  map.folder = (fs::path(changed.folder) / changed.textures).parent_path();
  map.base = base;
  ArtMerger merger(changed.art.get() != nullptr ? *changed.art.get() : map, result);
  for (Level& level : result.levels) {
    if (level.art.get() != nullptr) rename_art(level, merger.add(*level.art.get()));
  }
  for (Level& level : result.levels) level.art = {};
  changed.art = SharedArt(merger.take());
  return result;
}

}  // namespace gridwright
