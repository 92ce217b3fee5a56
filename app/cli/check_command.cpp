#include <fmt/core.h>

#include <chrono>

#include "app/cli/junit.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/problems.hpp"
#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/publish/check.hpp"

namespace gridwright::cli {
namespace {

/// Results are printed after this many levels, so that a long run shows its failures as it goes.
constexpr std::size_t kBatch = 1024;

struct CheckArguments : TaskArguments {
  std::string junit;
  std::string require;
  bool force = false;
};

void print(const CheckedCase& result, bool as_json, Console& console) {
  if (result.kind == CheckedCase::Kind::skipped) return;
  if (!result.problems.empty()) console.note(ExitStatus::failed);
  if (as_json) {
    const Value problems = Value::list({result.problems.begin(), result.problems.end()});
    return console.print(to_json(Value::object(
        {{"name", result.name}, {"ok", result.problems.empty()}, {"problems", problems}, {"file", result.file}})));
  }
  if (result.kind == CheckedCase::Kind::unread) return;  // The console has told of it.
  console.print(printable(result.problems.empty() ? result.name + ": ok"
                                                  : fmt::format("{}: FAILED ({})", result.name, result.file)));
  for (const std::string& problem : result.problems) console.print("  " + printable(problem));
}

/// The errors of one of a project's files make one case.
void add_project_error(const Error& error, std::vector<CheckedCase>& cases) {
  if (cases.empty() || cases.back().kind != CheckedCase::Kind::project || cases.back().file != error.file)
    cases.push_back({"project", error.file, {}, CheckedCase::Kind::project});
  cases.back().problems.push_back("valid: " + error.in_file("").text());
}

/// Adds the case of a level in a project, after any new errors of the project's, which are not the level's failures.
void add_placed(const Input& input, CheckedCase found, std::vector<CheckedCase>& cases, Console& console) {
  if (found.problems.empty() || !found.problems.front().starts_with("valid: ")) {
    for (std::string& problem : found.problems) problem = with_written_lines(input.level, problem);
    return cases.push_back(std::move(found));
  }
  found.problems.clear();
  for (const Problem& problem : validate(input.level, console.catalog())) {
    const auto news = problem.severity == Severity::error ? news_of(input, problem, console) : std::nullopt;
    if (!news) continue;
    if (news->is_levels) {
      found.problems.push_back("valid: " + (news->is_in_project ? news->error : news->error.in_file("")).text());
    } else {
      add_project_error(news->error, cases);
    }
  }
  if (found.problems.empty()) {
    found.kind = CheckedCase::Kind::skipped;
    found.why_skipped = "its project has errors";
  }
  cases.push_back(std::move(found));
}

std::vector<CheckedCase> check_batch(std::span<const Input> inputs, const Requirements& required,
                                     const CheckArguments& arguments, Console& console) {
  std::vector<CheckedCase> cases;
  for (const Input& input : inputs) cases.push_back({input.name(), input.file, {}, CheckedCase::Kind::skipped});
  arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
    for_each_level("checking", inputs.size(), limits, &progress, [&](std::size_t i, const SolveOptions& share) {
      if (limits.monitor->cancel) return Limit::cancelled;
      const auto began = std::chrono::steady_clock::now();
      CheckResult result = check_level(inputs[i].whole().level, required, share, console.catalog());
      const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
      // A claim that Ctrl+C left unconfirmed has not failed.
      if (result.limit != Limit::none && limits.monitor->cancel) return Limit::cancelled;
      cases[i] = {inputs[i].name(), inputs[i].file, std::move(result.problems), CheckedCase::Kind::checked,
                  took.count()};
      return result.limit;
    });
  });
  std::vector<CheckedCase> placed;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Input input = inputs[i].whole();
    for (const FoundProblem& found : art_problems(input, console)) console.warn(found.error);
    report_caps(input, input.level.solution.value_or(std::vector<Action>()), console);
    input.level.membership || input.game ? add_placed(input, std::move(cases[i]), placed, console)
                                         : placed.push_back(std::move(cases[i]));
  }
  return placed;
}

std::string check_summary(const std::vector<CheckedCase>& cases) {
  const auto failed = std::ranges::count_if(cases, [](const CheckedCase& each) { return !each.problems.empty(); });
  const auto skipped = std::ranges::count(cases, CheckedCase::Kind::skipped, &CheckedCase::kind);
  const auto shared = std::ranges::count(cases, CheckedCase::Kind::project, &CheckedCase::kind);
  return fmt::format("{} checked, {} failed{}{}", counted(std::ssize(cases) - skipped - shared, "level"),
                     failed - shared, skipped > 0 ? fmt::format(", {} not checked", skipped) : "",
                     shared > 0 ? "; the project has errors" : "");
}

void check_all(CheckArguments arguments, Console& console) {
  const Result<Requirements> required = parse_requirements(arguments.require);
  if (!required) return console.fail({"--require", "", required.error().message});
  // As in `check --junit levels/*.json`, which would replace the first level.
  if (has_level_extension(arguments.junit))
    return console.fail(
        {arguments.junit, "", "--junit needs a name for its report, such as report.xml, and not a level's"});
  std::vector<CheckedCase> cases;
  for (const FoundProblem& found : check_projects(arguments.files, console))
    found.severity == Severity::error ? add_project_error(found.error, cases) : console.warn(found.error);
  for (const CheckedCase& each : cases) print(each, arguments.json, console);
  arguments.on_input = set_shared_part_aside;
  const std::vector<Input> inputs = arguments.load(console, [&](const Error& error) {
    cases.push_back({error.file, error.file, {"valid: " + error.in_file("").text()}, CheckedCase::Kind::unread});
    print(cases.back(), arguments.json, console);
  });
  // After wrong usage, a report of no tests would pass for success.
  if (inputs.empty() && cases.empty() && console.status() != ExitStatus::done) return;
  const OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  Output report{arguments.junit, OutputKind::report};
  if (const Result<Done> allowed = report.path.empty() ? Done{} : guard.check({report}); !allowed)
    return console.fail(allowed.error());
  for (std::size_t first = 0; first < inputs.size(); first += kBatch) {
    const auto batch = std::span(inputs).subspan(first, std::min(kBatch, inputs.size() - first));
    for (CheckedCase& result : check_batch(batch, *required, arguments, console)) {
      print(result, arguments.json, console);
      cases.push_back(std::move(result));
    }
  }
  if (!arguments.json) console.print(check_summary(cases));
  if (arguments.junit.empty()) return;
  const std::string suite = "gridwright check" + (arguments.shard.empty() ? "" : " " + arguments.shard);
  report.bytes = marked_as(report.kind, junit_text(cases, suite));
  if (const Result<Done> written = guard.write({report}); !written) console.fail(written.error());
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {"check", "Check that levels are valid and that what they claim is still true",
          arguments->options(
              {{"--junit FILE.xml", &arguments->junit, "Also write the results as JUnit XML"},
               {"--require LIST", &arguments->require,
                "Also demand these, with commas: solvable, solution, minimum, stars, needed, intent, or all"},
               force_option(arguments->force),
               arguments->shard_option()},
              "Stop each search after this many states (default: no limit)"),
          [arguments](Console& console) { check_all(*arguments, console); },
          "check levels --timeout 60 --junit report.xml"};
}

}  // namespace gridwright::cli
