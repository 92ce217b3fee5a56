#include <fmt/core.h>

#include "app/cli/inputs.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/faults.hpp"

namespace gridwright::cli {
namespace {

Value json_line(const std::string& file, const Problem& problem) {
  return Value::object({{"file", file},
                        {"severity", problem.severity == Severity::error ? "error" : "warning"},
                        {"path", problem.path},
                        {"message", problem.message}});
}

void warn_of_import(const Input& input, bool json, Console& console) {
  for (const std::string& warning : import_warnings(*input.report)) {
    if (json) {
      console.print(to_json(json_line(input.file, {Severity::warning, "", warning})));
    } else {
      console.warn({input.file, "", warning});
    }
  }
}

void validate_all(const LevelArguments& arguments, Console& console) {
  const auto print_unread = [&](const Error& error) {
    if (!arguments.json) return;
    const bool is_pointer = error.place.empty() || error.place.starts_with('/');
    const Problem problem{Severity::error, is_pointer ? error.place : "",
                          is_pointer ? error.message : error.place + ": " + error.message};
    console.print(to_json(json_line(error.file, problem)));
  };
  std::ptrdiff_t valid = 0;
  std::ptrdiff_t invalid = 0;
  for (const Input& input : arguments.load_without_import_warnings(console, print_unread)) {
    if (console.must_stop()) break;
    if (input.report) warn_of_import(input, arguments.json, console);
    const Problems problems = validate_in_play(input.level, console.catalog());
    ++(first_error(problems) ? invalid : valid);
    for (const Problem& problem : problems) {
      const Error error = input.locate({"", problem.path, problem.message, Error::Kind::invalid});
      if (problem.severity == Severity::error) console.fail(error);
      if (problem.severity == Severity::warning && !arguments.json) console.warn(error);
      if (!arguments.json) continue;
      Value line = json_line(input.file, problem);
      if (input.number != 0) line.set("level", input.number);
      console.print(to_json(line));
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
