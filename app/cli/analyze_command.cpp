#include <fmt/core.h>

#include "app/cli/analysis_report.hpp"
#include "app/cli/level_art.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/pictures.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/text.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/settled.hpp"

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
  Result<LevelArt> art = LevelArt::open("", console);
  const Result<std::shared_ptr<Painter>> found = art ? art->painter_for(input.level, guard) : art.error();
  if (!found) return found.error();
  Painter& painter = **found;
  const Headings none;
  const std::vector<double> shares = heat_of(analysis, heat);
  const Size size = analysis.size;
  const State drawn = as_drawn(start);
  const auto draw_cell = [&](Cell cell) {
    DrawList list = painter.draw_cell(drawn, cell, none);
    const double share = shares[size.number(cell)];
    Rgba colour = heat == Heat::visits ? Rgba{255, 196, 0} : Rgba{240, 30, 50};
    colour.alpha = static_cast<std::uint8_t>(30 + 150 * share);
    if (share > 0)
      list.push_back({.points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .colour = colour, .depth = kAboveTheBoard});
    return list;
  };
  const int cell_pixels = crisp_cell_pixels(painter.map(), std::min(64, 4096 / std::max(size.width, size.height)));
  const Image picture = render_board(size, cell_pixels, draw_cell,
                                     {margins_for(size, cell_pixels, draw_cell), &painter, input.level.decoration});
  art->warn_of_missing(painter, input.file);
  return save_picture(picture, path, guard);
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
