#include "engine/interchange/project_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

class ProjectChecker {
 public:
  explicit ProjectChecker(const Project& project)
      : project_(&project), own_file_(path_in(project, std::string(kProjectFileName))) {}

  std::vector<PlacedProblem> run(const std::string& bundled_textures, const Style& style, const Catalog& catalog) && {
    for (const Error& warning : project_warnings(*project_))
      add(warning, warning.file == own_file_ ? Severity::warning : Severity::error);
    check_stays_inside(own_file_, "/rules", project_->rules_file, project_->folder);
    check_stays_inside(own_file_, "/textures", project_->textures, project_->folder);
    check_hidden_prefabs(catalog);
    if (const TextureMap* art = project_->art.get()) check_art(*art, bundled_textures, style, catalog);
    check_listed_levels();
    find_unlisted_levels();
    return std::move(found_);
  }

 private:
  void add(const Error& error, Severity severity = Severity::warning) {
    if (found_.size() < kMostProblems) found_.push_back({error.file, {severity, error.place, error.message}});
  }

  void check_stays_inside(const std::string& file, const std::string& place, const std::string& path,
                          const fs::path& from) {
    const bool is_absolute = fs::path(path).is_absolute();
    if (path.empty() || (!is_absolute && !file_in(*project_, behind_links(from / tidy_path(path))).starts_with("../")))
      return;
    add({file, place,
         fmt::format("{} {}, so the project will not work when it is moved", excerpt(path),
                     is_absolute ? "is a full path" : "is outside the project's folder")});
  }

  void check_hidden_prefabs(const Catalog& catalog) {
    std::vector<std::string> names;
    for (const Prefab& prefab : catalog.prefabs) names.push_back(prefab.name);
    for (const Prefab& brush : catalog.brushes) names.push_back(brush.name);
    for (std::size_t i = 0; i < project_->hidden_prefabs.size() && found_.size() < kMostProblems; ++i) {
      const std::string& name = project_->hidden_prefabs[i];
      if (std::ranges::count(names, name) == 0)
        add({own_file_, pointer_to("/hidden_prefabs", i), unknown_name("built-in prefab", name, names)});
    }
  }

  void check_art(const TextureMap& art, const std::string& bundled_textures, const Style& style,
                 const Catalog& catalog) {
    const std::string file = path_in(*project_, project_->textures);
    for (const Error& warning : texture_warnings(art, file, style, catalog)) add(warning);
    if (const Result<TextureMap> whole = over_its_base(art, bundled_textures); !whole && whole.error().place == "/base")
      add(whole.error().in_file(file), Severity::error);
    std::set<std::string> seen;
    with_paths(art, [&](const std::string& path) {
      if (seen.insert(path).second) check_stays_inside(file, "", path, art.folder);
      return path;
    });
    for (const std::string& path : art.files()) {
      if (std::error_code error; fs::is_directory(path, error)) continue;
      if (const Result<Image> image = load_image(path); !image)
        add({file, "",
             fmt::format("the image {} is drawn as a placeholder: {}", excerpt(file_in(*project_, path)),
                         image.error().message)});
    }
  }

  /// Nothing for a file that cannot be read as a level's document.
  std::optional<bool> names_the_project(const std::string& path) const {
    std::error_code error;
    if (lower_case(fs::path(path).extension().string()) != ".json" || !fs::is_regular_file(path, error))
      return std::nullopt;
    const Result<Value> document = read_json_file(path);
    if (!document || (*document)["format"] != kLevelFormat) return std::nullopt;
    const std::string link = project_link(*document);
    return !link.empty() && linked_project_folder(link, path) == project_->folder;
  }

  void check_listed_levels() {
    for (std::size_t i = 0; i < project_->levels.size(); ++i) {
      const std::string& file = project_->levels[i].file;
      check_stays_inside(own_file_, pointer_to("/levels", i), file, project_->folder);
      const std::string path = path_in(*project_, file);
      if (const std::optional<bool> names_it = names_the_project(path); names_it && !*names_it) {
        add({path, "/project",
             fmt::format("the project lists this level, which lacks its definitions and art without \"project\": {}",
                         to_json(link_from(*project_, file)))});
      } else if (!names_it && file_stamp(path) != 0 && lower_case(fs::path(path).extension().string()) != ".json") {
        add({own_file_, pointer_to("/levels", i),
             excerpt(file) + " is no level file, and so lacks the project's definitions and art: convert it"});
      }
    }
  }

  void find_unlisted_levels() {
    // A level may be listed under another of its names, as through a link.
    std::set<std::optional<FileIdentity>> listed;
    for (const ListedLevel& level : project_->levels) listed.insert(file_identity(path_in(*project_, level.file)));
    for (const std::string& file : unlisted_files(*project_)) {
      const std::string path = path_in(*project_, file);
      if (!listed.contains(file_identity(path)) && names_the_project(path).value_or(false))
        add({path, "", "the level names the project, which does not list it, so it is no part of the game"});
    }
  }

  const Project* project_;
  std::string own_file_;
  std::vector<PlacedProblem> found_;
};

}  // namespace

std::vector<PlacedProblem> check_project(const Project& project, const std::string& bundled_textures,
                                         const Style& style, const Catalog& catalog) {
  return ProjectChecker(project).run(bundled_textures, style, catalog);
}

std::vector<PlacedProblem> shared_problems(const std::shared_ptr<const Project>& project, const Catalog& catalog) {
  const Level bare = joined(make_level({1, 1}), project, "");
  std::vector<PlacedProblem> found;
  for (Problem& problem : validate(bare, catalog)) {
    // That a goal cannot be met says nothing, on a board with no pieces.
    if (problem.severity == Severity::warning && problem.message.find("this cannot be met") != std::string::npos)
      continue;
    PlacedProblem placed = place_problem(bare, std::move(problem));
    if (!placed.file.empty()) found.push_back(std::move(placed));
  }
  return found;
}

std::vector<std::string> files_of(const Project& project) {
  std::vector<std::string> paths;
  for (const std::string& file : {std::string(kProjectFileName), project.rules_file, project.textures}) {
    if (!file.empty()) paths.push_back(path_in(project, file));
  }
  if (const TextureMap* art = project.art.get()) {
    for (std::string& image : image_files_of(*art)) paths.push_back(std::move(image));
  }
  for (const ListedLevel& level : project.levels) paths.push_back(path_in(project, level.file));
  return paths;
}

}  // namespace gridwright
