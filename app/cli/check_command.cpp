#include <fmt/core.h>

#include <chrono>

#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/analysis/check.hpp"
#include "engine/base/files.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

/// Results are printed after this many levels, so that a long run shows its failures as it goes.
constexpr std::size_t kBatch = 1024;

struct CheckArguments : TaskArguments {
  std::string junit;
  std::string require;
};

struct Case {
  std::string name;
  std::string file;
  std::vector<std::string> problems{};
  bool is_unread = false;
  double seconds = 0;
};

/// Fit for an attribute or an element, whatever bytes it had.
std::string xml_text(const std::string& text) {
  const std::string clean = printable(text);
  std::string escaped;
  for (const std::string_view character : characters(clean)) {
    if (character == "&" || character == "<" || character == ">" || character == "\"") {
      escaped += fmt::format("&#{};", static_cast<int>(character.front()));
    } else {
      escaped += character == "\uFFFE" || character == "\uFFFF" ? "?" : character;
    }
  }
  return escaped;
}

std::string junit_text(const std::vector<Case>& cases, const std::string& suite) {
  std::string body;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;
  for (const Case& each : cases) {
    seconds += each.seconds;
    body += fmt::format(R"(    <testcase name="{}" classname="{}" time="{:.3f}")", xml_text(each.name),
                        xml_text(each.file), each.seconds);
    if (each.problems.empty()) {
      body += "/>\n";
      continue;
    }
    ++(each.is_unread ? errors : failures);
    std::vector<std::string> lines;
    for (const std::string& problem : each.problems) lines.push_back(xml_text(problem));
    body += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                        each.is_unread ? "error" : "failure", lines.front(), join(lines, "\n"));
  }
  const std::string totals =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(), failures, errors, seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      totals, xml_text(suite), body);
}

void print(const Case& result, bool as_json, Console& console) {
  if (!result.problems.empty()) console.note(ExitStatus::failed);
  if (as_json) {
    const Value problems = Value::list({result.problems.begin(), result.problems.end()});
    return console.print(to_json(Value::object(
        {{"name", result.name}, {"ok", result.problems.empty()}, {"problems", problems}, {"file", result.file}})));
  }
  if (result.is_unread) return;  // The console has told of it.
  console.print(printable(result.problems.empty() ? result.name + ": ok"
                                                  : fmt::format("{}: FAILED ({})", result.name, result.file)));
  for (const std::string& problem : result.problems) console.print("  " + printable(problem));
}

std::vector<Case> check_batch(std::span<const Input> inputs, const Requirements& required,
                              const CheckArguments& arguments, Console& console) {
  std::vector<Case> cases(inputs.size());
  arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
    for_each_level("checking", inputs.size(), limits, &progress, [&](std::size_t i, const SolveOptions& share) {
      const auto began = std::chrono::steady_clock::now();
      CheckResult result = check_level(inputs[i].level, required, share, console.catalog());
      const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
      cases[i] = {inputs[i].name(), inputs[i].file, std::move(result.problems), false, took.count()};
      return result.limit;
    });
  });
  return cases;
}

void check_all(const CheckArguments& arguments, Console& console) {
  const Result<Requirements> required = parse_requirements(arguments.require);
  if (!required) return console.fail({"--require", "", required.error().message});
  std::vector<Case> cases;
  const std::vector<Input> inputs = arguments.load(console, [&](const Error& error) {
    cases.push_back({error.file, error.file, {"valid: " + error.in_file("").text()}, true});
    print(cases.back(), arguments.json, console);
  });
  // After wrong usage, a report of no tests would pass for success.
  if (inputs.empty() && cases.empty() && console.status() != ExitStatus::done) return;
  for (std::size_t first = 0; first < inputs.size(); first += kBatch) {
    const auto batch = std::span(inputs).subspan(first, std::min(kBatch, inputs.size() - first));
    for (Case& result : check_batch(batch, *required, arguments, console)) {
      print(result, arguments.json, console);
      cases.push_back(std::move(result));
    }
  }
  const auto failed = std::ranges::count_if(cases, [](const Case& each) { return !each.problems.empty(); });
  if (!arguments.json) console.print(fmt::format("{} checked, {} failed", counted(std::ssize(cases), "level"), failed));
  if (arguments.junit.empty()) return;
  const std::string suite = "gridwright check" + (arguments.shard.empty() ? "" : " " + arguments.shard);
  if (const Result<Done> written = write_file(arguments.junit, junit_text(cases, suite)); !written)
    console.fail(written.error());
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {"check", "Check that levels are valid and that what they claim is still true",
          arguments->options({{"--junit", &arguments->junit, "Also write the results to this file as JUnit XML"},
                              {"--require", &arguments->require,
                               "Also demand these, with commas: solution, minimum, stars, needed, intent, or all"},
                              arguments->shard_option()},
                             "Stop each search after this many states"),
          [arguments](Console& console) { check_all(*arguments, console); }};
}

}  // namespace gridwright::cli
