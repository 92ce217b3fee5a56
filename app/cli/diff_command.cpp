#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "app/cli/diff_pairing.hpp"
#include "app/cli/diff_report.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/data_folder.hpp"
#include "app/common/pictures.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::cli {
namespace {

/// Someone is waiting for a diff, so its searches have a limit even if none is given.
constexpr double kUsualSeconds = 10;

struct DiffArguments : TaskArguments {
  std::string output;
  std::string textures = kDefaultTextureMap;
  bool force = false;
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

Result<Done> draw(const Comparison& comparison, const DiffArguments& arguments, OverwriteGuard guard,
                  Console& console) {
  Result<TextureMap> map = load_textures(arguments.textures, console);
  if (!map) return map.error();
  add_images(guard, *map);
  Painter painter(*std::move(map), console.style());
  return save_picture(diff_picture(comparison, painter, console.catalog()), arguments.output, guard);
}

void print_order(const OrderChange& order, const DiffArguments& arguments, Console& console) {
  if (!order.moves.empty()) console.print(arguments.json ? order_json(order) : order_text(order));
}

/// The file names that a pack's index lists. Nothing for any other file.
std::optional<std::vector<std::string>> listed_in(const std::string& path) {
  std::vector<std::string> names;
  if (path == "/dev/null") return names;
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
  const Result<Value> index = read_json_file(path);
  if (!index || !check_pack_index(*index)) return std::nullopt;
  for (const Value& name : (*index)["levels"].items()) names.push_back(name.text());
  return names;
}

/// Git hands over an index by itself, away from its levels. Returns false if the paths are not two such files.
bool compare_indexes(const std::string& old_path, const std::string& new_path, const DiffArguments& arguments,
                     Console& console) {
  const auto has_levels = [](const std::string& path) {
    if (!is_pack(path)) return false;
    const Result<std::vector<std::string>> files = list_pack(path);
    return files && !files->empty();
  };
  const auto before = listed_in(old_path);
  const auto after = before ? listed_in(new_path) : std::nullopt;
  if (!before || !after) return false;
  const bool for_git = arguments.files.size() > 2;
  if (!for_git && (has_levels(old_path) || old_path == "/dev/null") &&
      (has_levels(new_path) || new_path == "/dev/null"))
    return false;
  const OrderChange order = order_of_files(*before, *after);
  print_order(order, arguments, console);
  if (order.moves.empty() && !arguments.json) console.print("order: unchanged");
  return true;
}

void compare(const std::vector<Input>& before, const std::vector<Input>& after, const DiffArguments& arguments,
             Console& console) {
  OverwriteGuard guard = guard_for(arguments, after, arguments.force);
  for (const Input& input : before) guard.add_input(input.file);
  if (const Result<Done> allowed =
          arguments.output.empty() ? Done{} : guard.check({{arguments.output, OutputKind::picture}});
      !allowed)
    return console.fail(allowed.error());
  Pairing pairing = pair_levels(before, after, console.catalog());
  std::vector<Comparison>& comparisons = pairing.comparisons;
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
  print_order(pairing.order, arguments, console);
  if (unchanged > 0 && !arguments.json)
    console.print(counted(static_cast<long long>(unchanged), "level") + " unchanged");
  if (arguments.output.empty()) return;
  if (const Result<Done> drawn = draw(comparisons.front(), arguments, guard, console); !drawn)
    console.fail(drawn.error());
}

void diff(const DiffArguments& arguments, Console& console) {
  // Git gives a driver the path, then each version's file, hash and mode, and for a rename the new path and a note.
  // For a path that is not merged yet, it gives only the path.
  const std::vector<std::string>& words = arguments.files;
  const bool for_git = words.size() == 7 || words.size() == 9;
  if (words.size() == 1 && environment_variable("GIT_DIFF_PATH_COUNTER"))
    return console.warn({words[0], "", "not merged yet"});
  if (words.size() != 2 && !for_git)
    return console.fail({"diff", "", "give two versions of a level or a pack: diff BEFORE AFTER"});
  if (!arguments.output.empty() && lower_case(std::filesystem::path(arguments.output).extension().string()) != ".png")
    return console.fail({arguments.output, "", "give a .png file"});

  if (for_git && !arguments.json)
    console.print(printable(words.size() == 9 ? fmt::format("diff {} -> {}", words[0], words[7]) : "diff " + words[0]));
  if (compare_indexes(words[for_git ? 1 : 0], words[for_git ? 4 : 1], arguments, console)) return;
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
        "The art: workshop, paper, or the path of a texture map (default: workshop)"},
       force_option(arguments->force)},
      "Give up on a minimum after this many states (default: no limit)");
  options.front().names = "BEFORE AFTER";
  options.front().help = "Two levels or two folders; or the arguments that git gives a diff driver";
  describe(options, "--timeout", "Give up on a minimum after this long (default: 10)");
  return {"diff", "Say what changed between two versions of a level", std::move(options),
          [arguments](Console& console) { diff(*arguments, console); }, "diff old.json new.json -o changes.png"};
}

}  // namespace gridwright::cli
