#include <fmt/core.h>

#include "app/cli/game_problems.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/problems.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/faults.hpp"

namespace gridwright::cli {
namespace {

Value json_line(const std::string& file, const Problem& problem) {
  const bool is_pointer = problem.path.empty() || problem.path.starts_with('/');
  return Value::object({{"file", file},
                        {"severity", problem.severity == Severity::error ? "error" : "warning"},
                        {"path", is_pointer ? problem.path : ""},
                        {"message", is_pointer ? problem.message : problem.path + ": " + problem.message}});
}

/// `input` is null for what is no level's.
void print_problem(const FoundProblem& found, const Input* input, bool json, Console& console) {
  if (found.severity == Severity::error) console.fail(found.error);
  if (found.severity == Severity::warning && !json) console.warn(found.error);
  if (!json) return;
  const bool is_levels = input != nullptr && !found.is_in_project;
  Value line =
      json_line(is_levels ? input->file : found.error.file, {found.severity, found.error.place, found.error.message});
  if (is_levels && found.is_levels && input->number != 0) line.set("level", input->number);
  if (found.line > 0) line.set("line", found.line);
  console.print(to_json(line));
}

void warn_of_import(const Input& input, bool json, Console& console) {
  if (input.game) {
    // Validation finds some of these again.
    for (const Error& warning : input.game->warnings) {
      const FoundProblem found{warning.in_file(input.file), Severity::warning, false, false, line_of(warning)};
      if (console.is_news(found.error.text())) print_problem(found, &input, json, console);
    }
    return;
  }
  for (const std::string& warning : import_warnings(*input.report)) {
    if (json) {
      console.print(to_json(json_line(input.file, {Severity::warning, "", warning})));
    } else {
      console.warn({input.file, "", warning});
    }
  }
}

void validate_all(LevelArguments arguments, Console& console) {
  for (const FoundProblem& found : check_projects(arguments.files, console))
    print_problem(found, nullptr, arguments.json, console);
  const auto print_unread = [&](const Error& error) {
    if (arguments.json) console.print(to_json(json_line(error.file, {Severity::error, error.place, error.message})));
  };
  std::ptrdiff_t valid = 0;
  std::ptrdiff_t invalid = 0;
  arguments.on_input = set_shared_part_aside;
  for (const Input& lean : arguments.load_without_import_warnings(console, print_unread)) {
    if (console.must_stop()) break;
    const Input input = lean.whole();
    if (input.report) warn_of_import(input, arguments.json, console);
    for (const FoundProblem& found : art_problems(input, console))
      print_problem(found, &input, arguments.json, console);
    const Problems problems = validate_in_play(input.level, console.catalog());
    ++(first_error(problems) ? invalid : valid);
    for (const Problem& problem : problems) {
      if (const std::optional<FoundProblem> found = news_of(input, problem, console))
        print_problem(*found, &input, arguments.json, console);
    }
  }
  if (arguments.json || valid + invalid == 0) return;
  console.print(counted(valid, "valid level") + (invalid > 0 ? fmt::format(", {} invalid", invalid) : ""));
}

}  // namespace

Command validate_command() {
  const auto arguments = std::make_shared<LevelArguments>();
  return {"validate", "List what is wrong with levels, without solving them", arguments->options({}),
          [arguments](Console& console) { validate_all(*arguments, console); }, "validate levels"};
}

}  // namespace gridwright::cli
