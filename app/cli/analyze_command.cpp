#include <fmt/core.h>

#include "app/cli/analysis_report.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/overlay_picture.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/pictures.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::cli {
namespace {

struct AnalyzeArguments : TaskArguments {
  bool plot = false;
  std::string visits_picture;
  std::string dead_ends_picture;
  bool force = false;
};

Result<Done> save_heat_map(const Input& input, const State& start, const Analysis& analysis, Heat heat,
                           const std::string& path, OverwriteGuard guard, Console& console) {
  const std::vector<double> shares = heat_of(analysis, heat);
  const Rgba colour = heat == Heat::visits ? Rgba{255, 196, 0} : Rgba{240, 30, 50};
  const auto tint = [&](Cell cell) { return heat_tint(colour, shares[analysis.size.number(cell)]); };
  const Result<Image> picture = overlay_picture(input, start, tint, guard, console);
  return picture ? save_picture(*picture, path, guard) : picture.error();
}

void draw(const Input& input, const State& start, const Analysis& analysis, Heat heat, const std::string& path,
          const OverwriteGuard& guard, Console& console) {
  if (path.empty()) return;
  const Limit limit = heat == Heat::visits ? analysis.shortest.limit : analysis.census.limit;
  if (limit != Limit::none) console.warn({path, "", "the heat map is cut short by " + limit_phrase(limit)});
  if (const Result<Done> saved = save_heat_map(input, start, analysis, heat, path, guard, console); !saved)
    console.fail(saved.error());
}

std::optional<Error> check_picture(const std::string& path, std::size_t levels) {
  if (path.empty()) return std::nullopt;
  if (lower_case(fs::path(path).extension().string()) != ".png") return Error{path, "", "give a .png file"};
  if (levels <= 1) return std::nullopt;
  return Error{path, "", fmt::format("a heat map is of one level, and there are {}; --levels can pick one", levels)};
}

void tell_of_no_analysis(const Input& input, NoMinimum why, bool as_json, Console& console) {
  why.reason = with_written_lines(input.level, why.reason);
  console.print(as_json ? no_analysis_json(input, why)
                        : printable(fmt::format("{}: no minimum, and no analysis: {}", input.name(), why.reason)));
  console.note(ExitStatus::failed);
}

void analyze_all(AnalyzeArguments arguments, Console& console) {
  arguments.on_input = set_shared_part_aside;
  const std::vector<Input> inputs = arguments.load(console);
  std::vector<Output> pictures;
  for (const std::string& path : {arguments.visits_picture, arguments.dead_ends_picture}) {
    if (const std::optional<Error> error = check_picture(path, inputs.size())) return console.fail(*error);
    if (!path.empty()) pictures.push_back({path, OutputKind::picture});
  }
  const OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  if (const Result<Done> allowed = guard.check(pictures); !allowed) return console.fail(allowed.error());
  for (const Input& lean : inputs) {
    const Input input = lean.whole();
    if (console.must_stop()) return;
    const std::optional<State> start = start_of(input, console);
    if (!start) continue;
    if (const std::optional<NoMinimum> none = why_no_minimum(*start)) {
      tell_of_no_analysis(input, *none, arguments.json, console);
      continue;
    }
    Result<Analysis> result = Analysis();
    arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
      result = analyze(input.level, with_stored_win(limits, input.level), &progress, console.catalog());
    });
    if (!result) {
      console.fail(input.locate(result.error()));
      continue;
    }
    const Analysis& analysis = *result;
    console.print(
        arguments.json
            ? analysis_json(input, analysis)
            : analysis_text(input, analysis) +
                  (arguments.plot ? analysis_plots(Layout(input.level, console.catalog()), *start, analysis) : ""));
    draw(input, *start, analysis, Heat::visits, arguments.visits_picture, guard, console);
    draw(input, *start, analysis, Heat::dead_ends, arguments.dead_ends_picture, guard, console);
    if (analysis.solution.verdict != Verdict::solved) console.note(ExitStatus::failed);
  }
}

}  // namespace

Command analyze_command() {
  const auto arguments = std::make_shared<AnalyzeArguments>();
  return {"analyze", "Count solutions, states and dead ends, and find unneeded pieces and cheats",
          arguments->options({{"--plot", &arguments->plot, "Also print heat maps and a plot of states by depth"},
                              {"--visits FILE.png", &arguments->visits_picture,
                               "Draw a heat map of the cells that shortest solutions visit"},
                              {"--dead-ends FILE.png", &arguments->dead_ends_picture,
                               "Draw a heat map of the cells where the game can no longer be won"},
                              force_option(arguments->force),
                              arguments->shard_option()},
                             "Stop each search after this many states (default: no limit)"),
          [arguments](Console& console) { analyze_all(*arguments, console); }, "analyze level.json --plot"};
}

}  // namespace gridwright::cli
