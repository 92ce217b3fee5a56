#include <fmt/core.h>

#include <chrono>

#include "app/cli/junit.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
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

std::vector<CheckedCase> check_batch(std::span<const Input> inputs, const Requirements& required,
                                     const CheckArguments& arguments, Console& console) {
  std::vector<CheckedCase> cases;
  for (const Input& input : inputs) cases.push_back({input.name(), input.file, {}, CheckedCase::Kind::skipped});
  arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
    for_each_level("checking", inputs.size(), limits, &progress, [&](std::size_t i, const SolveOptions& share) {
      if (limits.monitor->cancel) return Limit::cancelled;
      const auto began = std::chrono::steady_clock::now();
      CheckResult result = check_level(inputs[i].level, required, share, console.catalog());
      const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
      // A claim that Ctrl+C left unconfirmed has not failed.
      if (result.limit != Limit::none && limits.monitor->cancel) return Limit::cancelled;
      cases[i] = {inputs[i].name(), inputs[i].file, std::move(result.problems), CheckedCase::Kind::checked,
                  took.count()};
      return result.limit;
    });
  });
  for (const Input& input : inputs) report_caps(input, input.level.solution.value_or(std::vector<Action>()), console);
  return cases;
}

std::string check_summary(const std::vector<CheckedCase>& cases) {
  const auto failed = std::ranges::count_if(cases, [](const CheckedCase& each) { return !each.problems.empty(); });
  const auto skipped = std::ranges::count(cases, CheckedCase::Kind::skipped, &CheckedCase::kind);
  return fmt::format("{} checked, {} failed{}", counted(std::ssize(cases) - skipped, "level"), failed,
                     skipped > 0 ? fmt::format(", {} not checked", skipped) : "");
}

void check_all(const CheckArguments& arguments, Console& console) {
  const Result<Requirements> required = parse_requirements(arguments.require);
  if (!required) return console.fail({"--require", "", required.error().message});
  // As in `check --junit levels/*.json`, which would replace the first level.
  if (has_level_extension(arguments.junit))
    return console.fail(
        {arguments.junit, "", "--junit needs a name for its report, such as report.xml, and not a level's"});
  std::vector<CheckedCase> cases;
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
          arguments->options({{"--junit FILE.xml", &arguments->junit, "Also write the results as JUnit XML"},
                              {"--require LIST", &arguments->require,
                               "Also demand these, with commas: solution, minimum, stars, needed, intent, or all"},
                              force_option(arguments->force),
                              arguments->shard_option()},
                             "Stop each search after this many states (default: no limit)"),
          [arguments](Console& console) { check_all(*arguments, console); },
          "check levels --timeout 60 --junit report.xml"};
}

}  // namespace gridwright::cli
