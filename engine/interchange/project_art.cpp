#include "engine/interchange/project_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/art.hpp"
#include "engine/interchange/lifting.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/language/lexer.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

/// From a name in a level's own art to that in the project's, where they differ.
using NewNames = std::map<std::string, std::string>;

struct ArtNames {
  NewNames sheets;
  NewNames appearances;
  SharedArt kept;  ///< What stays the level's own.
};

const std::string& name_now(const NewNames& names, const std::string& name) {
  const auto found = names.find(name);
  return found == names.end() ? name : found->second;
}

/// Bytes by file name.
using FolderImages = std::map<std::string, std::string>;

/// Only images: a map from someone else could name any folder.
FolderImages images_in_folder(const fs::path& folder) {
  FolderImages images;
  for (const fs::path& file : folder_entries(folder)) {
    if (file.filename().string().starts_with('.') || !load_image(file)) continue;
    if (Result<std::string> bytes = read_file(file)) images[file.filename()] = *std::move(bytes);
  }
  return images;
}

class ArtMerger {
 public:
  /// Entries for the `common` appearances stay with their levels.
  ArtMerger(TextureMap map, std::set<std::string> common, ProjectImport& result)
      : map_(std::move(map)), common_(std::move(common)), result_(&result), folder_(image_folder_of(result.project)) {
    for (const TextureEntry& entry : map_.entries) entries_[entry.appearance].push_back(entry);
  }

  const ArtNames& add(const TextureMap& art) {
    const auto [known, is_new] = names_.try_emplace(&art);
    ArtNames& names = known->second;
    if (!is_new) return names;
    for (const Sheet& sheet : art.sheets) add_sheet(sheet, art, names);
    std::map<std::string, std::vector<TextureEntry>> added;
    for (TextureEntry entry : art.entries) {
      entry.path = copy_of(art, entry.path, entry.is_folder);
      if ((!entry.path.empty() || entry.pixels) && !entry.cell_size && art.cell_size != map_.cell_size)
        entry.cell_size = art.cell_size;
      entry.sheet = name_now(names.sheets, entry.sheet);
      added[entry.appearance].push_back(std::move(entry));
    }
    TextureMap kept;
    kept.folder = map_.folder;
    kept.cell_size = map_.cell_size;
    kept.shows_aids = art.shows_aids;
    for (auto& [appearance, entries] : added) {
      if (common_.contains(appearance)) {
        keep_entries(entries, kept);
      } else {
        add_entries(appearance, std::move(entries), names);
      }
    }
    if (art.group_rules != map_.group_rules) kept.group_rules = art.group_rules;
    if (art.group_colours != map_.group_colours) kept.group_colours = art.group_colours;
    if (art.background != map_.background) kept.background = art.background;
    if (!kept.entries.empty() || kept.background || kept.group_rules || !kept.group_colours.empty())
      names.kept = SharedArt(std::move(kept));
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

  /// With their sheets, unless the project draws that appearance just so already.
  void keep_entries(const std::vector<TextureEntry>& entries, TextureMap& kept) const {
    const auto shared = entries_.find(entries.front().appearance);
    if (shared != entries_.end() && shared->second == entries) return;
    for (const TextureEntry& entry : entries) {
      kept.entries.push_back(entry);
      const Sheet* sheet = map_.find_sheet(entry.sheet);
      if (sheet != nullptr && kept.find_sheet(entry.sheet) == nullptr) kept.sheets.push_back(*sheet);
    }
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
  std::string copy_of(const TextureMap& art, const std::string& path, bool is_folder = false) {
    if (path.empty()) return path;
    const fs::path source = art.path_on_disk(path);
    const auto [known, is_new] = copies_.try_emplace(source);
    if (is_new)
      known->second = (is_folder ? place_folder(source) : place_image(source)).lexically_proximate(map_.folder);
    return known->second;
  }

  bool is_in_project(const fs::path& path) const {
    const fs::path within = path.lexically_relative(result_->project.folder);
    return !within.empty() && *within.begin() != "..";
  }

  /// The names in a folder decide which is picked, so they stay.
  fs::path place_folder(const fs::path& source) {
    if (is_in_project(source)) return source;
    const FolderImages images = images_in_folder(source);
    if (images.empty()) result_->warnings.push_back({source, "", "there is no such folder, or it has no images"});
    fs::path target;
    bool is_there = false;
    const auto is_taken = [&](const std::string& name) {
      target = file_named(folder_, name);
      const auto planned = planned_folders_.find(target);
      std::error_code error;
      is_there = planned != planned_folders_.end() || fs::exists(fs::symlink_status(target, error));
      return is_there && (planned != planned_folders_.end() ? planned->second : images_in_folder(target)) != images;
    };
    const fs::path given = (source.has_filename() ? source : source.parent_path()).filename();
    foreign::free_name(lower_case(safe_file_stem(given.string())), is_taken, "-");
    if (is_there) return target;
    planned_folders_[target] = images;
    for (const auto& [name, bytes] : images)
      result_->images.push_back({(target / name).lexically_relative(result_->project.folder), file_text(bytes)});
    return target;
  }

  fs::path place_image(const fs::path& source) {
    const Result<Image> image = load_image(source);
    const Result<std::string> bytes = image ? read_file(source) : Result<std::string>(image.error());
    if (!bytes) result_->warnings.push_back(bytes.error());
    if (bytes && is_in_project(source)) return source;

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
  std::set<std::string> common_;
  ProjectImport* result_;
  fs::path folder_;  ///< Where images go.
  std::map<std::string, std::vector<TextureEntry>> entries_;
  std::map<const TextureMap*, ArtNames> names_;
  std::map<std::string, std::string> copies_;
  std::map<std::string, FileChange> planned_;  ///< By full path in lower case, as some systems would confuse the rest.
  std::map<std::string, FolderImages> planned_folders_;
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

/// The appearances whose picture, in the project's art, would change how other levels look.
std::set<std::string> common_appearances(const ProjectImport& brought, const Catalog& catalog) {
  const auto name_of = [](const Prefab& prefab) { return prefab.spec.components["appearance"]["name"].text(); };
  std::set<std::string> common;
  for (const Prefab& prefab : catalog.prefabs) common.insert(name_of(prefab));
  for (const Prefab& prefab : brought.project.definitions.prefabs) common.insert(name_of(prefab));
  std::map<const TextureMap*, std::set<std::string>> pictured;
  for (const Level& level : brought.levels) {
    const auto [own, is_new] = pictured.try_emplace(level.art.get());
    if (is_new && own->first != nullptr) {
      for (const TextureEntry& entry : own->first->entries) own->second.insert(entry.appearance);
    }
    for (const Prefab& prefab : level.prefabs) {
      // What an import names "SHEET:TILE" is that tile in every level.
      const std::string name = name_of(prefab);
      if (!own->second.contains(name) && name.find(':') == std::string::npos) common.insert(name);
    }
  }
  return common;
}

/// A line of rules that does something, without its comments and spacing.
struct BareLine {
  std::string words;
  std::size_t row = 0;
};

std::vector<BareLine> bare_lines(const std::vector<std::string>& rules) {
  using Kind = language::Token::Kind;
  language::Diagnostics ignored(rules);
  const std::vector<std::vector<language::Token>> tokens = language::tokenize(rules, ignored);
  std::vector<BareLine> lines;
  for (std::size_t row = 0; row < tokens.size(); ++row) {
    std::string words;
    for (const language::Token& token : tokens[row]) {
      if (token.kind != Kind::comment) words += token.text + " ";
    }
    if (!words.empty()) lines.push_back({std::move(words), row});
  }
  return lines;
}

/// A copy of a project's level has the project's rules in front, and they must not run twice.
Result<Done> drop_shared_rules(Level& level, const std::vector<std::string>& shared) {
  if (const auto [unmatched, rest] = std::ranges::mismatch(shared, level.rules); unmatched == shared.end()) {
    level.rules.erase(level.rules.begin(), rest);
    return Done{};
  }
  const std::vector<BareLine> theirs = bare_lines(shared);
  const std::vector<BareLine> own = bare_lines(level.rules);
  const auto [missing, rest] = std::ranges::mismatch(theirs, own, {}, &BareLine::words, &BareLine::words);
  if (missing == theirs.end()) {
    // Only comments differ. One that goes on over the last line cannot be cut there.
    const std::size_t count = theirs.empty() ? 0 : std::prev(rest)->row + 1;
    std::vector<std::string> left(level.rules.begin() + static_cast<std::ptrdiff_t>(count), level.rules.end());
    const std::vector<BareLine> after(rest, own.end());
    if (std::ranges::equal(bare_lines(left), after, {}, &BareLine::words, &BareLine::words)) {
      level.rules = std::move(left);
      return Done{};
    }
  }
  std::set<std::string_view> rewrites;
  for (const BareLine& line : theirs) {
    if (line.words.find("->") != std::string::npos) rewrites.insert(line.words);
  }
  const auto twice = std::ranges::find_if(own, [&](const BareLine& line) { return rewrites.contains(line.words); });
  if (twice == own.end()) return Done{};
  const std::size_t row = (missing != theirs.end() ? *missing : theirs.back()).row;
  return Error{"", "",
               fmt::format("Line {} of the rules of {} is one of the project's too, and would run twice. Its rules do "
                           "not begin just as the project's do: those have {} on line {}. Make them begin the same, or "
                           "take the project's lines out of them.",
                           twice->row + 1, level.name.empty() ? "the level" : excerpt(level.name),
                           excerpt(std::string(trim(shared[row]))), row + 1)};
}

}  // namespace

std::string image_folder_of(const Project& project) {
  const fs::path within = project.textures.empty()
                              ? fs::path()
                              : fs::path(file_in(project, path_in(project, project.textures))).parent_path();
  return fs::path(project.folder) / (within.empty() || *within.begin() == ".." ? fs::path("art") : within);
}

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

Result<ProjectImport> bring_into_project(Project project, std::vector<Level> levels, const Catalog& catalog) {
  ProjectImport result{std::move(project), std::move(levels)};
  Project& changed = result.project;
  for (Level& level : result.levels) {
    if (level.membership && level.membership->project->folder == changed.folder) {
      level = own_part(std::move(level));
      continue;
    }
    level = standalone(std::move(level));
    drop_shared_copies(level, changed.definitions);
    if (const Result<Done> dropped = drop_shared_rules(level, changed.definitions.rules); !dropped)
      return dropped.error();
  }
  if (std::ranges::none_of(result.levels, [](const Level& level) { return level.art.get() != nullptr; })) return result;
  if (changed.art_error) return *changed.art_error;

  TextureMap map;
  map.folder = changed.textures.empty() ? fs::path(image_folder_of(changed))
                                        : (fs::path(changed.folder) / changed.textures).parent_path();
  map.base = kUsualBase;
  ArtMerger merger(changed.art.get() != nullptr ? *changed.art.get() : map, common_appearances(result, catalog),
                   result);
  // The merger knows each map by its address, so none may go before the last is added.
  std::vector<SharedArt> merged;
  for (Level& level : result.levels) {
    if (level.art.get() == nullptr) continue;
    const ArtNames& names = merger.add(*level.art.get());
    rename_art(level, names);
    merged.push_back(std::exchange(level.art, names.kept));
  }
  changed.art = SharedArt(merger.take());
  return result;
}

}  // namespace gridwright
