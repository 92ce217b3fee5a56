#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "app/cli/diff_report.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/data_folder.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright::cli {
namespace {

/// Someone is waiting for a diff, so its searches have a limit even if none is given.
constexpr double kUsualSeconds = 10;

struct DiffArguments : TaskArguments {
  std::string output;
  std::string textures = kDefaultTextureMap;
};

/// The levels on one side. Git names a side that has no file /dev/null.
std::optional<std::vector<Input>> load_side(const std::string& path, const DiffArguments& arguments, Console& console) {
  if (path == "/dev/null") return std::vector<Input>();
  LevelArguments side = arguments;
  side.files = {path};
  Console own(console.catalog(), console.style());
  std::vector<Input> inputs = side.load(own);
  return own.status() == ExitStatus::done ? std::optional(std::move(inputs)) : std::nullopt;
}

/// Levels of one name go together, in order. If as many are then left on each side, they are taken to be renamed.
std::vector<Comparison> pair_levels(const std::vector<Input>& before, const std::vector<Input>& after) {
  const auto key_of = [](const Input& input) {
    return input.level.name.empty() && input.number != 0 ? std::to_string(input.number) : input.name();
  };
  std::multimap<std::string, const Input*> single;
  for (const Input& input : before) single.emplace(key_of(input), &input);
  std::vector<Comparison> comparisons;
  std::vector<std::size_t> added;
  for (const Input& input : after) {
    Comparison& comparison = comparisons.emplace_back(Comparison{input.name(), {}, {&input.level}});
    const auto twin = single.lower_bound(key_of(input));
    if (twin == single.end() || twin->first != key_of(input)) {
      added.push_back(comparisons.size() - 1);
      continue;
    }
    comparison.before.level = &twin->second->level;
    single.erase(twin);
  }
  std::vector<const Input*> removed;
  for (const auto& [key, input] : single) removed.push_back(input);
  std::ranges::sort(removed);
  for (std::size_t i = 0; i < removed.size(); ++i) {
    if (removed.size() == added.size()) {
      comparisons[added[i]].before.level = &removed[i]->level;
    } else {
      comparisons.push_back({removed[i]->name(), {&removed[i]->level}, {}});
    }
  }
  return comparisons;
}

void solve_versions(std::vector<Comparison>& comparisons, const DiffArguments& arguments, Console& console) {
  std::vector<Version*> versions;
  for (Comparison& comparison : comparisons) {
    for (Version* version : {&comparison.before, &comparison.after}) {
      if (version->level != nullptr) versions.push_back(version);
    }
  }
  arguments.watch(console, [&](SolveOptions limits, Progress& progress) {
    limits.timeout_seconds = limits.timeout_seconds.value_or(kUsualSeconds);
    for_each_level("solving", versions.size(), limits, &progress, [&](std::size_t i, const SolveOptions& share) {
      const Result<State> start = to_state(*versions[i]->level, console.catalog());
      if (!start) return Limit::none;
      versions[i]->solution = solve(*start, share);
      return versions[i]->solution->limit;
    });
  });
}

Result<Done> draw(const Comparison& comparison, const DiffArguments& arguments, Console& console) {
  Result<TextureMap> map = load_textures(arguments.textures, console);
  if (!map) return map.error();
  Painter painter(*std::move(map), console.style());
  return save_png(diff_picture(comparison, painter, console.catalog()), arguments.output);
}

void compare(const std::vector<Input>& before, const std::vector<Input>& after, const DiffArguments& arguments,
             Console& console) {
  std::vector<Comparison> comparisons = pair_levels(before, after);
  const auto is_paired = [](const Comparison& each) {
    return each.before.level != nullptr && each.after.level != nullptr;
  };
  for (Comparison& each : comparisons) {
    if (console.must_stop()) return;
    if (is_paired(each)) each.changes = diff_levels(*each.before.level, *each.after.level, console.catalog());
  }
  std::size_t unchanged = 0;
  if (comparisons.size() > 1)
    unchanged =
        std::erase_if(comparisons, [&](const Comparison& each) { return is_paired(each) && each.changes.empty(); });
  if (!arguments.output.empty() && comparisons.size() != 1) {
    return console.fail(
        {arguments.output, "",
         fmt::format("a picture is of one level, and {} differ; --levels can pick one", comparisons.size())});
  }
  solve_versions(comparisons, arguments, console);
  for (const Comparison& each : comparisons) console.print(arguments.json ? diff_json(each) : diff_text(each));
  if (unchanged > 0 && !arguments.json)
    console.print(counted(static_cast<long long>(unchanged), "level") + " unchanged");
  if (arguments.output.empty()) return;
  if (const Result<Done> drawn = draw(comparisons.front(), arguments, console); !drawn) console.fail(drawn.error());
}

void diff(const DiffArguments& arguments, Console& console) {
  // Git gives a driver the path, then each version's file, hash and mode, and for a rename the new path and a note.
  // For a path that is not merged yet, it gives only the path.
  const std::vector<std::string>& words = arguments.files;
  const bool for_git = words.size() == 7 || words.size() == 9;
  if (words.size() == 1 && std::getenv("GIT_DIFF_PATH_COUNTER") != nullptr)
    return console.warn({words[0], "", "not merged yet"});
  if (words.size() != 2 && !for_git)
    return console.fail({"diff", "", "give two versions of a level or a pack: diff BEFORE AFTER"});
  if (!arguments.output.empty() && lower_case(std::filesystem::path(arguments.output).extension().string()) != ".png")
    return console.fail({arguments.output, "", "give a .png file"});

  if (for_git && !arguments.json)
    console.print(printable(words.size() == 9 ? fmt::format("diff {} -> {}", words[0], words[7]) : "diff " + words[0]));
  const auto before = load_side(words[for_git ? 1 : 0], arguments, console);
  const auto after = load_side(words[for_git ? 4 : 1], arguments, console);
  if (before && after) return compare(*before, *after, arguments, console);
  // Git would leave out all later files if its driver failed.
  if (for_git) return console.warn({words[0], "", "not compared; git diff --no-ext-diff shows it as text"});
  console.note(ExitStatus::unusable);
}

}  // namespace

Command diff_command() {
  const auto arguments = std::make_shared<DiffArguments>();
  std::vector<Option> options = arguments->options(
      {{"-o,--output FILE.png", &arguments->output, "Also draw both versions, with the changes marked"},
       {"--textures MAP", &arguments->textures,
        "The art: workshop, paper, or the path of a texture map (default: workshop)"}},
      "Give up on a minimum after this many states (default: no limit)");
  options.front().names = "BEFORE AFTER";
  options.front().help = "Two levels or two folders; or the arguments that git gives a diff driver";
  describe(options, "--timeout", "Give up on a minimum after this long (default: 10)");
  return {"diff", "Say what changed between two versions of a level", std::move(options),
          [arguments](Console& console) { diff(*arguments, console); }, "diff old.json new.json -o changes.png"};
}

}  // namespace gridwright::cli
