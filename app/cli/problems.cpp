#include "app/cli/problems.hpp"

#include <fmt/core.h>

#include <set>

#include "app/cli/game_problems.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/json.hpp"
#include "engine/interchange/project_checks.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/exported_pack.hpp"

namespace gridwright::cli {
namespace {

/// Without the nearest valid name, which may differ from level to level.
std::string gist_of(const Error& error) {
  return Error{error.file, error.place, error.message.substr(0, error.message.find(';'))}.text();
}

/// An exported level finds its sheets in the atlas of its pack.
bool is_in_pack_atlas(const std::string& sheet, const std::string& level_file, Console& console) {
  const std::string atlas = fs::path(level_file).parent_path() / kAtlasMapFile;
  if (console.is_news("looked into " + atlas)) {
    if (const Result<TextureMap> map = load_texture_map(atlas)) {
      for (const Sheet& each : map->sheets) console.is_news(atlas + " has " + each.name);
    }
  }
  return console.knows(atlas + " has " + sheet);
}

std::set<std::string> sheets_named_by(const Level& level) {
  std::set<std::string> names;
  for (const DecorationLayer& layer : level.decoration) {
    Symbol last;
    layer.tiles.each([&](Cell /*cell*/, Tile tile) {
      if (std::exchange(last, tile.sheet) != tile.sheet) names.insert(tile.sheet.text());
    });
  }
  if (const TextureMap* own = level.art.get()) {
    for (const TextureEntry& entry : own->entries) names.insert(entry.sheet);
  }
  names.erase("");
  return names;
}

}  // namespace

std::string shown_path(const std::string& full_path) {
  std::error_code error;
  const std::string near = fs::path(full_path).lexically_relative(fs::current_path(error));
  return near.empty() || near.starts_with("..") ? full_path : near;
}

Error error_of(const PlacedProblem& placed) {
  return {shown_path(placed.file), placed.problem.path, placed.problem.message, Error::Kind::invalid};
}

std::optional<FoundProblem> news_of(const Input& input, const Problem& problem, Console& console) {
  FoundProblem found{input.locate({"", problem.path, problem.message, Error::Kind::invalid}), problem.severity};
  if (input.game) {
    found.is_levels = !is_of_whole_game(input, problem.path, problem.message);
    found.line = line_in_game(input, problem.path);
    return found.is_levels || console.is_news(found.error.text()) ? std::optional(std::move(found)) : std::nullopt;
  }
  found.is_in_project = !place_problem(input.level, problem).file.empty();
  if (!found.is_in_project) return found;
  const std::shared_ptr<const Project>& project = input.level.membership->project;
  if (console.is_news("looked into " + project->folder)) {
    for (const PlacedProblem& own : shared_problems(project, console.catalog()))
      console.is_news("shared " + gist_of(error_of(own)));
  }
  found.is_levels = !console.knows("shared " + gist_of(found.error));
  if (found.is_levels) found.error.message += fmt::format(" (in {})", input.file);
  return found.is_levels || console.is_news(gist_of(found.error)) ? std::optional(std::move(found)) : std::nullopt;
}

void tell_problem(const Input& input, const Problem& problem, Console& console) {
  if (problem.severity == Severity::error) console.note(ExitStatus::failed);
  if (const std::optional<FoundProblem> found = news_of(input, problem, console))
    problem.severity == Severity::error ? console.fail(found->error) : console.warn(found->error);
}

std::vector<FoundProblem> art_problems(const Input& input, Console& console) {
  std::vector<FoundProblem> found;
  if (input.imported) return found;
  const auto warn = [&](const std::string& place, const std::string& message) {
    if (found.size() < kMostProblems) found.push_back({input.locate({"", place, message}), Severity::warning});
  };
  const TextureMap* own = input.level.art.get();
  for (const std::string& path : own != nullptr ? own->files() : std::vector<std::string>()) {
    if (std::error_code error; !console.is_news("image " + path) || fs::is_directory(path, error)) continue;
    if (const Result<Image> image = load_image(path); !image)
      warn("/art",
           fmt::format("the image {} is drawn as a placeholder: {}", to_json(shown_path(path)), image.error().message));
  }
  const Project* project = input.level.membership ? input.level.membership->project.get() : nullptr;
  if (project != nullptr && project->art_error) return found;
  std::set<std::string> unknown = sheets_named_by(input.level);
  for (const TextureMap* map : {own, project != nullptr ? project->art.get() : nullptr}) {
    for (std::size_t i = 0; map != nullptr && !unknown.empty() && i < map->sheets.size(); ++i)
      unknown.erase(map->sheets[i].name);
  }
  for (const std::string& name : unknown) {
    if (project != nullptr || !is_in_pack_atlas(name, input.file, console))
      warn("", fmt::format("its art has no sheet named {}, so those tiles are drawn as placeholders", excerpt(name)));
  }
  return found;
}

std::vector<FoundProblem> check_projects(const std::vector<std::string>& arguments, Console& console) {
  std::vector<FoundProblem> found;
  for (const std::string& argument : arguments) {
    if (console.must_stop() || !is_project(argument)) continue;
    const auto project = load_project(argument);
    if (!project) continue;
    std::vector<PlacedProblem> problems =
        check_project(**project, textures_folder(), console.style(), console.catalog());
    // Otherwise its levels will show these, and may well define what the shared rules name.
    if ((*project)->levels.empty()) {
      for (PlacedProblem& shared : shared_problems(*project, console.catalog())) {
        if (shared.problem.severity == Severity::error) problems.push_back(std::move(shared));
      }
    }
    for (const PlacedProblem& placed : problems) {
      if (const Error error = error_of(placed); console.is_news(error.text()))
        found.push_back({error, placed.problem.severity, true, false});
    }
  }
  return found;
}

}  // namespace gridwright::cli
