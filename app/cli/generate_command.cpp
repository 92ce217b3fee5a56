#include <fmt/core.h>

#include "app/cli/new_levels.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/state_json.hpp"
#include "app/cli/tasks.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/generate/generator.hpp"

namespace gridwright::cli {
namespace {

struct GenerateArguments : TaskArguments {
  std::string output;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> seed;
  std::vector<std::string> place;
  std::string area;
  bool maze = false;
  std::string minimum = "1..";
  std::string require;
  std::optional<std::int64_t> attempts;
  bool force = false;
};

Result<Recipe> recipe_of(const GenerateArguments& arguments) {
  Recipe recipe{.count = static_cast<int>(arguments.count.value_or(1)),
                .seed = static_cast<std::uint32_t>(arguments.seed.value_or(0)),
                .maze = arguments.maze};
  for (const std::string& text : arguments.place) {
    const Result<Scatter> scatter = parse_scatter(text);
    if (!scatter) return scatter.error().in_file("--place");
    recipe.place.push_back(*scatter);
  }
  const Result<CountRange> minimum = parse_count_range(arguments.minimum);
  if (!minimum) return minimum.error().in_file("--minimum");
  recipe.minimum = *minimum;
  const Result<bool> any_win = requires_only_a_win(arguments.require);
  if (!any_win) return any_win.error();
  recipe.any_win = *any_win;
  if (arguments.attempts) recipe.attempts = static_cast<int>(*arguments.attempts);
  if (arguments.max_states) recipe.max_states = static_cast<std::uint64_t>(*arguments.max_states);
  return recipe;
}

Result<Done> save_generated(const Input& pattern, const std::vector<Level>& levels, const GenerateArguments& arguments,
                            const OverwriteGuard& guard, Console& console) {
  std::vector<std::string> comments;
  comments.reserve(levels.size());
  for (const Level& level : levels) {
    comments.push_back(fmt::format("{} {}", level.minimum ? "minimum" : "solvable in", level.solution->size()));
  }
  const auto paths = save_new_levels(pattern, levels, comments, arguments.output, guard, console.catalog());
  if (!paths) return paths.error();
  const bool is_one_file = is_game_output(pattern, arguments.output);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::string& path = (*paths)[i];
    Value line =
        Value::object({{"name", levels[i].name}, {"file", path}, {"minimum", value_or_null(levels[i].minimum)}});
    if (!levels[i].minimum)
      line.set("best_found", best_found_value(*levels[i].solution, rules_for(levels[i], console.catalog())->actions()));
    if (is_one_file) line.set("level", i + 1);
    const std::string place = is_one_file ? fmt::format("{}, level {}", path, i + 1) : path;
    console.print(arguments.json ? to_json(line) : fmt::format("wrote {}, {}", printable(place), comments[i]));
  }
  return Done{};
}

void generate(const GenerateArguments& arguments, Console& console) {
  Result<Recipe> recipe = recipe_of(arguments);
  if (!recipe) return console.fail(recipe.error());
  std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done || inputs.empty()) return;
  Input& pattern = inputs.front();
  if (inputs.size() > 1) {
    return console.fail(
        {pattern.file, "",
         fmt::format("a template is one level, and there are {}; --levels can pick one", inputs.size())});
  }
  Result<std::vector<Cell>> area = parse_area(arguments.area, pattern.level.size());
  if (!area) return console.fail(area.error());
  recipe->area = *std::move(area);
  const OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  if (const Result<Done> allowed = check_new_levels(pattern, arguments.output, guard); !allowed)
    return console.fail(allowed.error());
  pattern.level.name = pattern.game ? pattern.game->project->name : pattern.name();

  Result<Generated> made = Generated{};
  arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
    made = generate_levels(pattern.level, *recipe, limits, &progress, console.catalog());
  });
  if (!made) return console.fail(pattern.locate(made.error()));
  if (const Result<Done> saved = save_generated(pattern, made->levels, arguments, guard, console); !saved)
    return console.fail(saved.error());
  if (std::ssize(made->levels) < recipe->count && made->limit != Limit::cancelled) {
    const std::string advice = made->limit == Limit::none ? " Widen --minimum or the area, or raise --attempts." : "";
    return console.fail(pattern.locate({"", "", made->summary + advice, Error::Kind::invalid}));
  }
  if (!arguments.json) console.print(made->summary);
}

}  // namespace

Command generate_command() {
  const auto arguments = std::make_shared<GenerateArguments>();
  std::vector<Option> options = arguments->options(
      {{"-o,--output PATH", &arguments->output,
        "A folder for the levels, or a .txt file for a PuzzleScript game with them as its maps", true},
       {"--count N", &arguments->count, "How many levels (default: 1)", false, 1, 100'000},
       {"--seed N", &arguments->seed, "The same seed gives the same files (default: 0)", false, 0, 4294967295.0},
       {"--place PIECES", &arguments->place,
        "Pieces to add to the area, such as wall=3..8 or box+exit=2. May be repeated"},
       {"--area COLUMNS,ROWS", &arguments->area,
        "Change these cells, counting from 0, such as 2..6,1..4 (default: the marked ones, else all inside the walls)"},
       {"--maze", &arguments->maze, "Carve the area into a maze first"},
       {"--minimum RANGE", &arguments->minimum,
        "Keep levels whose minimum is in this range, such as 20..40 or 20.. (default: any)"},
       {"--require WHAT", &arguments->require,
        "A proved minimum, or solvable alone: a win, and proof that the minimum is in range (default: minimum)"},
       {"--attempts N", &arguments->attempts, "Give up after this many attempts (default: 500 a level, at least 2000)",
        false, 1, 1e9},
       force_option(arguments->force)},
      "Drop an attempt after this many states (default: 200000)");
  options.front().names = "TEMPLATE";
  options.front().help = "A level to start from. Its \"vary\" pieces mark the area to change";
  describe(options, "--timeout", "Stop after this long, and keep the levels so far (default: no limit)");
  return {"generate", "Vary a template, and keep the levels that are solvable and distinct", std::move(options),
          [arguments](Console& console) { generate(*arguments, console); },
          "generate template.json --place wall=3..8 --count 5 -o made"};
}

}  // namespace gridwright::cli
