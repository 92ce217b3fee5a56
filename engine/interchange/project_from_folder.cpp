#include "engine/interchange/project_from_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/adopted_textures.hpp"
#include "engine/interchange/free_names.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/lifting.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

/// What a folder's index hands on to the project.
struct FolderIndex {
  std::string file{};  ///< Empty if there is none.
  Value document{};
  std::string commented{};
};

/// The `format` of a JSON file. Empty for any other file.
std::string format_of_file(const fs::path& path) {
  std::error_code error;
  if (lower_case(path.extension().string()) != ".json" || !fs::is_regular_file(path, error)) return "";
  const Result<Value> document = read_json_file(path);
  return document ? (*document)["format"].text() : "";
}

Result<FolderIndex> read_folder_index(const std::string& folder) {
  const std::string path = file_named(folder, kPackIndexName);
  if (format_of_file(path) != kPackFormat) return FolderIndex{};
  Result<Value> document = read_json_file(path);
  if (!document) return document.error();
  if (document->find("exported") != nullptr)
    return Error{path, "", "this folder is an export, which a game loads as it is: make the project in another folder"};
  FolderIndex index{fs::path(path).filename(), *std::move(document), commented_text(path)};
  // Comments pass only between files of one format.
  const std::string format = to_json(kPackFormat);
  for (auto at = index.commented.find(format); at != std::string::npos; at = index.commented.find(format, at))
    index.commented.replace(at, format.size(), to_json(kProjectFormat));
  return index;
}

/// Those that a project's file has a use for move aside, as in a level that changes its version.
Value keys_kept_from(const Value& index) {
  Value kept = Value::object();
  for (Value::Member member : index.members()) {
    if (member.key == "format" || member.key == "version" || member.key == "levels") continue;
    if (member.key == "name" && member.value.is_text()) continue;
    const bool is_taken = std::ranges::count(project_keys(), member.key) > 0;
    while (is_taken && index.find(member.key) != nullptr) member.key.insert(0, "old_");
    kept.members().push_back(std::move(member));
  }
  return kept;
}

class ProjectPlanner {
 public:
  ProjectPlanner(const std::string& folder, const ProjectOptions& options, FolderIndex index, const Catalog& catalog)
      : options_(&options),
        catalog_(&catalog),
        index_(std::move(index)),
        plan_{{.folder = project_folder(fs::path(folder) / kProjectFileName)}},
        names_(plan_.project.folder) {}

  Result<PlannedProject> run(std::vector<SourceLevel> sources) && {
    Project& project = plan_.project;
    const std::string file = file_named(project.folder, kProjectFileName);
    if (is_project(project.folder)) return Error{file, "", "there is a project here already"};
    if (file_stamp(file) != 0) return Error{file, "", "a project needs this name for its own file: rename this one"};
    if (sources.size() > kMostLevels) return Error{file, "", too_many_levels()};
    project.name = replace_invalid_utf8(options_->name.empty() ? index_.document["name"].text() : options_->name);
    if (project.name.empty()) project.name = name_of_folder(project.folder);
    project.unread = keys_kept_from(index_.document);
    project.rules_file = names_.take("rules.txt");
    if (const Result<Done> listed = list_levels(sources); !listed) return listed.error();
    Result<std::vector<Level>> levels = add_art(sources);
    if (!levels) return levels.error();
    if (const Result<Done> added = add_levels(*std::move(levels), sources); !added) return added.error();
    add(project.rules_file, write_rules_file(project.definitions.rules));
    add(std::string(kProjectFileName), write_project(project, index_.commented));
    if (!index_.file.empty()) {
      plan_.changes.push_back({index_.file, nullptr});
      plan_.notes.push_back(fmt::format("{} takes the place of {}", kProjectFileName, index_.file));
    }
    return std::move(plan_);
  }

 private:
  void add(std::string file, std::string bytes) {
    plan_.changes.push_back({std::move(file), file_text(std::move(bytes))});
  }

  /// Empty for a path outside the folder.
  std::string inside(const std::string& path) const {
    const std::string file = path.empty() ? "" : file_in(plan_.project, path);
    return file.starts_with("../") ? "" : file;
  }

  Result<Done> list_levels(const std::vector<SourceLevel>& sources) {
    const bool is_flat =
        std::ranges::any_of(sources, [&](const SourceLevel& source) { return !inside(source.file).empty(); });
    std::set<std::string> listed;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const SourceLevel& source = sources[i];
      std::string file = inside(source.file);
      if (!file.empty() && source.level.membership)
        return Error{source.file, "/project", "the level is in another project already"};
      if (file.empty()) {
        const std::string stem = source.file.empty() ? numbered_stem(i, sources.size(), source.level.name)
                                                     : safe_file_stem(fs::path(source.file).stem().string());
        file = names_.take((is_flat ? "" : "levels/") + stem + ".json");
      }
      if (!listed.insert(file).second) return Error{source.file, "", "the level is given twice"};
      if (replace_invalid_utf8(file) != file || tidy_path(file) != file)
        return Error{source.file, "", "a project cannot list a file of this name: rename it"};
      plan_.project.levels.push_back({std::move(file), source.chapter});
    }
    return Done{};
  }

  /// The map that was given, or else that of the project which the levels come from.
  std::string texture_source(const std::vector<SourceLevel>& sources) const {
    std::error_code error;
    if (fs::is_directory(options_->textures, error)) return file_named(options_->textures, kTextureMapName);
    if (!options_->textures.empty() || sources.empty() || !sources.front().level.membership) return options_->textures;
    const Project& earlier = *sources.front().level.membership->project;
    return earlier.textures.empty() ? "" : path_in(earlier, earlier.textures);
  }

  /// Returns the map as its file has it, if that file is to be the project's.
  Result<std::optional<TextureMap>> choose_art(const std::string& source) {
    Project& project = plan_.project;
    TextureMap plain;
    plain.base = kUsualBase;
    const Result<TextureMap> map = source.empty() ? plain : load_texture_map(source);
    if (!map) return map.error();
    const bool stays = !inside(source).empty() && lower_case(source).ends_with(".json");
    project.textures = stays ? inside(source) : names_.take(fmt::format("art/{}", kTextureMapName));
    const std::string images = names_.take("art/images");
    AdoptedTextures adopted = adopt_textures(*map, project, images, options_->bundled_textures);
    if (!source.empty())
      plan_.notes.push_back(fmt::format("the art is {}{}", project.textures, stays ? "" : ", from " + source));
    if (adopted.left_to_base > 0)
      plan_.notes.push_back(fmt::format("the bundled map {} is its base, for {}", adopted.map.base,
                                        counted(static_cast<long long>(adopted.left_to_base), "picture")));
    if (!adopted.images.empty())
      plan_.notes.push_back(fmt::format("copied {} into {}", counted(std::ssize(adopted.images), "image"), images));
    take_images(adopted.images, adopted.warnings);
    TextureMap as_written = *map;
    as_written.folder = adopted.map.folder;
    project.art = SharedArt(std::move(adopted.map));
    return stays ? std::optional(std::move(as_written)) : std::nullopt;
  }

  void take_images(const std::vector<FileChange>& images, const std::vector<Error>& warnings) {
    plan_.changes.insert(plan_.changes.end(), images.begin(), images.end());
    for (const Error& warning : warnings) plan_.warnings.push_back(warning.text());
  }

  /// Returns the levels, whose own art is now the project's.
  Result<std::vector<Level>> add_art(std::vector<SourceLevel>& sources) {
    const std::string source = texture_source(sources);
    const Result<std::optional<TextureMap>> as_written = choose_art(source);
    if (!as_written) return as_written.error();
    std::vector<Level> levels;
    levels.reserve(sources.size());
    for (SourceLevel& each : sources) levels.push_back(standalone(std::move(each.level)));
    Result<ProjectImport> brought = bring_into_project(plan_.project, std::move(levels), *catalog_);
    if (!brought) return brought.error();
    plan_.project = std::move(brought->project);
    if (!brought->images.empty())
      plan_.notes.push_back(
          fmt::format("copied {} that the levels are drawn with", counted(std::ssize(brought->images), "image")));
    take_images(brought->images, brought->warnings);
    if (const TextureMap& map = *plan_.project.art.get(); *as_written != map) {
      const Result<std::string> earlier = source.empty() ? std::string() : read_file(source);
      add(plan_.project.textures, write_texture_map(map, earlier ? *earlier : ""));
    }
    return std::move(brought->levels);
  }

  Result<Done> add_levels(std::vector<Level> levels, const std::vector<SourceLevel>& sources) {
    Lifted lifted = lift_definitions(levels, *catalog_);
    plan_.project.definitions = std::move(lifted.shared);
    plan_.notes.insert(plan_.notes.begin(), lifted.notes.begin(), lifted.notes.end());
    const auto project = std::make_shared<const Project>(plan_.project);
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const std::string& file = project->levels[i].file;
      const Level level =
          with_art_from(lifted_into(std::move(levels[i]), project, link_from(*project, file)), path_in(*project, file));
      Result<std::string> text = write_checked(level, *catalog_, commented_text(sources[i].file));
      if (!text) return Error{path_in(*project, file), text.error().place, "not saved, as " + text.error().message};
      add(file, *std::move(text));
    }
    return Done{};
  }

  const ProjectOptions* options_;
  const Catalog* catalog_;
  FolderIndex index_;
  PlannedProject plan_;
  FreeNames names_;
};

/// What a folder's files hold.
struct FolderContents {
  std::vector<SourceLevel> levels;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  Result<Done> add(const std::string& path, const Mapping& mapping, const Catalog& catalog) {
    const std::string name = fs::path(path).filename();
    Result<LevelFile> file = load_levels(path, mapping, catalog);
    if (!file) {
      // Such as a saved play.
      const std::string format = format_of_file(path);
      if (!format.starts_with("gridwright-") || format == kLevelFormat) return file.error();
      notes.push_back(name + " is no level, and stays as it was");
      return Done{};
    }
    for (const std::string& warning : import_warnings(file->report)) warnings.push_back(name + ": " + warning);
    if (file->imported) {
      notes.push_back(fmt::format("{} gave {}; it stays as it was, and is no part of the project", name,
                                  counted(std::ssize(file->levels), "level file")));
    }
    for (Level& level : file->levels) {
      if (file->imported && level.name.empty() && file->levels.size() == 1)
        level.name = replace_invalid_utf8(fs::path(path).stem().string());
      levels.push_back({std::move(level), file->imported ? "" : path});
    }
    return Done{};
  }
};

std::string shared_line(std::string_view noun, const std::vector<std::string>& names) {
  constexpr std::size_t kMostNamed = 12;
  const auto named = static_cast<std::ptrdiff_t>(std::min(names.size(), kMostNamed));
  return fmt::format("shared {}: {}{}", counted(std::ssize(names), noun),
                     join({names.begin(), names.begin() + named}, ", "), names.size() > kMostNamed ? ", ..." : "");
}

}  // namespace

std::vector<std::string> PlannedProject::summary() const {
  const Definitions& shared = project.definitions;
  std::vector<std::string> components;
  for (const Value::Member& component : shared.components.members()) components.push_back(component.key);
  std::vector<std::string> prefabs;
  for (const Prefab& prefab : shared.prefabs) prefabs.push_back(prefab.name);
  std::vector<std::string> lines;
  if (!components.empty()) lines.push_back(shared_line("component", components));
  if (!prefabs.empty()) lines.push_back(shared_line("prefab", prefabs));
  if (!shared.rules.empty())
    lines.push_back(
        fmt::format("shared {} of rules, in {}", counted(std::ssize(shared.rules), "line"), project.rules_file));
  if (lines.empty()) lines.emplace_back("the levels share no components, prefabs or rules yet");
  lines.insert(lines.end(), notes.begin(), notes.end());
  return lines;
}

Result<std::string> find_texture_map(const std::string& folder) {
  const Result<std::vector<std::string>> levels = list_pack(folder);
  if (!levels) return levels.error();
  const std::set<fs::path> listed(levels->begin(), levels->end());
  std::vector<std::string> beside;
  std::vector<std::string> below;
  for (const fs::path& entry : folder_entries(folder)) {
    if (listed.contains(entry) || entry.filename().string().starts_with('.')) continue;
    std::error_code error;
    const bool is_folder = fs::is_directory(entry, error);
    const std::string path = is_folder ? file_named(entry, kTextureMapName) : entry.string();
    if (format_of_file(path) == kTextureMapFormat) (is_folder ? below : beside).push_back(path);
  }
  const std::vector<std::string>& found = beside.empty() ? below : beside;
  if (found.size() > 1)
    return Error{folder, "", "it has several texture maps, so choose one with --textures: " + join(found, ", ")};
  return found.empty() ? "" : found.front();
}

Result<PlannedProject> plan_project(const std::string& folder, std::vector<SourceLevel> levels,
                                    const ProjectOptions& options, const Catalog& catalog) {
  return ProjectPlanner(folder, options, {}, catalog).run(std::move(levels));
}

Result<PlannedProject> plan_project_from_folder(const std::string& folder, const ProjectOptions& options,
                                                const Catalog& catalog) {
  if (std::error_code error; !fs::is_directory(folder, error)) return Error{folder, "", "this is not a folder"};
  if (is_project(folder)) return Error{folder, "", "there is a project here already"};
  const Result<std::vector<std::string>> paths = list_pack(folder);
  if (!paths) return paths.error();
  Result<FolderIndex> index = read_folder_index(folder);
  if (!index) return index.error();
  FolderContents contents;
  for (const std::string& path : *paths) {
    if (const Result<Done> added = contents.add(path, options.mapping, catalog); !added) return added.error();
  }
  if (contents.levels.empty()) return Error{folder, "", "the folder has no level files"};
  for (const Error& warning : pack_warnings(folder)) {
    if (warning.place.starts_with("/levels/")) contents.warnings.push_back(warning.text() + ", so it is not listed");
  }
  ProjectOptions chosen = options;
  if (chosen.textures.empty()) {
    const Result<std::string> found = find_texture_map(folder);
    if (!found) return found.error();
    chosen.textures = *found;
  }
  Result<PlannedProject> plan =
      ProjectPlanner(folder, chosen, *std::move(index), catalog).run(std::move(contents.levels));
  if (!plan) return plan;
  plan->notes.insert(plan->notes.end(), contents.notes.begin(), contents.notes.end());
  plan->warnings.insert(plan->warnings.begin(), contents.warnings.begin(), contents.warnings.end());
  return plan;
}

Result<PlannedProject> project_from_folder(const std::string& folder, const ProjectOptions& options,
                                           const Catalog& catalog) {
  Result<PlannedProject> plan = plan_project_from_folder(folder, options, catalog);
  if (!plan) return plan;
  if (const Result<Done> written = change_files(plan->project.folder, plan->changes); !written) return written.error();
  return plan;
}

}  // namespace gridwright
