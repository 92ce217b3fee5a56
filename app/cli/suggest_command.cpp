#include <fmt/core.h>

#include "app/cli/new_levels.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/tasks.hpp"
#include "engine/analysis/suggestions.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::cli {
namespace {

constexpr std::int64_t kUsualMaxStates = 1'000'000;

struct SuggestArguments : TaskArguments {
  std::string goal;
  std::string area;
  std::optional<std::int64_t> count;
  std::string output;
  bool force = false;
};

Result<SuggestionGoal> parse_goal(const std::string& text) {
  const std::vector<std::string> names{"solvable", "longer", "unique"};
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) return Error{"--goal", "", unknown_name("goal", text, names)};
  return static_cast<SuggestionGoal>(found - names.begin());
}

Value suggestion_value(const Suggestion& suggestion, const Catalog& catalog) {
  constexpr std::array<std::string_view, 4> kNames{"remove_wall", "add_wall", "move_piece", "remove_piece"};
  const Value win = actions_value(suggestion.actions, rules_for(suggestion.level, catalog)->actions());
  Value value = Value::object({{"edit", kNames.at(static_cast<std::size_t>(suggestion.kind))},
                               {"at", cell_value(suggestion.cell)},
                               {"to", suggestion.to ? cell_value(*suggestion.to) : Value()},
                               {"text", suggestion.text},
                               {"minimum", suggestion.is_shortest ? Value(suggestion.actions.size()) : Value()},
                               {"actions", suggestion.is_shortest ? win : Value()}});
  if (!suggestion.is_shortest) value.set("best_found", win);
  return value;
}

std::string json_line(const Input& input, const Suggestions& found, const std::vector<std::string>& paths,
                      const Catalog& catalog) {
  Value::List items;
  for (std::size_t i = 0; i < found.best.size(); ++i) {
    items.push_back(suggestion_value(found.best[i], catalog));
    if (i < paths.size()) items.back().set("file", paths[i]);
  }
  return to_json(Value::object({{"name", input.name()},
                                {"summary", found.summary},
                                {"edits", found.edits},
                                {"found", found.found},
                                {"undecided", found.undecided},
                                {"limit", found.limit == Limit::none ? Value() : Value(limit_name(found.limit))},
                                {"suggestions", Value::list(items)}}));
}

std::string for_people(const Input& input, const Suggestions& found, const std::vector<std::string>& paths) {
  std::string text = fmt::format("{}: {}", printable(input.name()), found.summary);
  for (std::size_t i = 0; i < found.best.size(); ++i)
    text += fmt::format("\n{:4}. {}", i + 1, printable(found.best[i].text + (i < paths.size() ? " " + paths[i] : "")));
  return text;
}

void suggest_for(const Input& input, const SuggestionRequest& request, const SuggestArguments& arguments,
                 Console& console) {
  const OverwriteGuard guard = guard_for(arguments, {input}, arguments.force);
  if (const Result<Done> allowed = check_new_levels(input, arguments.output, guard); !allowed)
    return console.fail(allowed.error());
  Result<Suggestions> found = Suggestions{};
  arguments.watch(console, [&](const SolveOptions& limits, Progress& progress) {
    found = suggest_edits(input.level, request, with_stored_win(limits, input.level), &progress, console.catalog());
  });
  if (!found) return console.fail(input.locate(found.error()));
  found->summary = with_written_lines(input.level, found->summary);
  std::vector<Level> levels;
  std::vector<std::string> comments;
  for (const Suggestion& suggestion : found->best) {
    if (!arguments.output.empty()) levels.push_back(suggestion.level);
    comments.push_back(suggestion.text);
  }
  const auto paths = save_new_levels(input, levels, comments, arguments.output, guard, console.catalog());
  if (!paths) return console.fail(paths.error());
  console.print(arguments.json ? json_line(input, *found, *paths, console.catalog())
                               : for_people(input, *found, *paths));
  if (found->best.empty()) console.note(ExitStatus::failed);
}

void suggest_all(SuggestArguments arguments, Console& console) {
  const Result<SuggestionGoal> goal = parse_goal(arguments.goal);
  if (!goal) return console.fail(goal.error());
  arguments.on_input = set_shared_part_aside;
  const std::vector<Input> inputs = arguments.load(console);
  if (!arguments.output.empty() && inputs.size() > 1)
    return console.fail({arguments.output, "", "-o takes the edits of one level; --levels can pick one"});
  for (const Input& lean : inputs) {
    const Input input = lean.whole();
    if (console.must_stop()) return;
    if (!start_of(input, console)) continue;
    const Result<std::vector<Cell>> area = parse_area(arguments.area, input.level.size());
    if (!area) return console.fail(area.error());
    suggest_for(input, {*goal, *area, static_cast<std::size_t>(arguments.count.value_or(10))}, arguments, console);
  }
}

}  // namespace

Command suggest_command() {
  const auto arguments = std::make_shared<SuggestArguments>();
  arguments->max_states = kUsualMaxStates;
  return {"suggest", "Find single edits that make a level solvable, longer or unique",
          arguments->options(
              {{"--goal GOAL", &arguments->goal, "What an edit must make the level: solvable, longer or unique", true},
               {"--area COLUMNS,ROWS", &arguments->area,
                "Edit only these cells, counting from 0, such as 2..6,1..4 (default: the whole board)"},
               {"--count N", &arguments->count, "How many of the best to give (default: 10)", false, 1, 10000},
               {"-o,--output PATH", &arguments->output,
                "Also save the edited levels in this folder, or as the maps of this PuzzleScript .txt file"},
               force_option(arguments->force)},
              "Leave an edit undecided after this many states (default: 1000000)"),
          [arguments](Console& console) { suggest_all(*arguments, console); },
          "suggest level.json --goal longer --count 3"};
}

}  // namespace gridwright::cli
