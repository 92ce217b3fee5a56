#include "app/cli/problems.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "app/common/data_folder.hpp"
#include "engine/interchange/project_checks.hpp"
#include "engine/interchange/project_files.hpp"

namespace gridwright::cli {
namespace {

/// Without the nearest valid name, which may differ from level to level.
std::string gist_of(const Error& error) {
  return Error{error.file, error.place, error.message.substr(0, error.message.find(';'))}.text();
}

}  // namespace

std::string shown_path(const std::string& full_path) {
  std::error_code error;
  const std::string near = std::filesystem::path(full_path).lexically_relative(std::filesystem::current_path(error));
  return near.empty() || near.starts_with("..") ? full_path : near;
}

Error error_of(const PlacedProblem& placed) {
  return {shown_path(placed.file), placed.problem.path, placed.problem.message, Error::Kind::invalid};
}

std::optional<FoundProblem> news_of(const Input& input, const Problem& problem, Console& console) {
  FoundProblem found{input.locate({"", problem.path, problem.message, Error::Kind::invalid}), problem.severity};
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
