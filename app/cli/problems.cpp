#include "app/cli/problems.hpp"

#include <fmt/core.h>

#include <filesystem>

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
  found.is_projects = !place_problem(input.level, problem).file.empty();
  if (!found.is_projects) return found;
  if (!console.is_news(gist_of(found.error))) return std::nullopt;
  const std::shared_ptr<const Project>& project = input.level.membership->project;
  // Once for each project: a mark for every problem that it has by itself.
  if (console.is_news("checked " + project->folder)) {
    for (const PlacedProblem& own : shared_problems(project, console.catalog()))
      console.is_news("its own " + gist_of(error_of(own)));
  }
  if (console.is_news("its own " + gist_of(found.error)))
    found.error.message += fmt::format(" (first in {})", input.file);
  return found;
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
    std::vector<PlacedProblem> problems = check_project(**project, console.style(), console.catalog());
    // Otherwise its levels will show these, and may well define what the shared rules name.
    if ((*project)->levels.empty()) {
      for (PlacedProblem& shared : shared_problems(*project, console.catalog())) {
        if (shared.problem.severity == Severity::error) problems.push_back(std::move(shared));
      }
    }
    for (const PlacedProblem& placed : problems) {
      if (const Error error = error_of(placed); console.is_news(error.text()))
        found.push_back({error, placed.problem.severity, true});
    }
  }
  return found;
}

}  // namespace gridwright::cli
