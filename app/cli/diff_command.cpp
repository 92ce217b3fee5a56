#include <fmt/core.h>

#include <cstdlib>
#include <map>

#include "app/cli/diff_pairing.hpp"
#include "app/cli/diff_report.hpp"
#include "app/cli/level_art.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/pictures.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_checks.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/publish/project_diff.hpp"
#include "engine/solver/memory_limit.hpp"

namespace gridwright::cli {
namespace {

/// Someone is waiting for a diff, so its searches have a limit even if none is given.
constexpr double kUsualSeconds = 10;

struct DiffArguments : TaskArguments {
  std::string output;
  std::string textures;
  bool force = false;
};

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
      versions[i]->solution = after_second_attempt(versions[i]->solution.value_or(Solution{}),
                                                   solve(*start, with_stored_win(share, *versions[i]->level)));
      versions[i]->actions = start->actions();
      return versions[i]->solution->limit;
    });
  });
}

Result<Done> draw(const Comparison& comparison, const DiffArguments& arguments, OverwriteGuard guard,
                  Console& console) {
  Result<LevelArt> art = LevelArt::open(arguments.textures, console);
  if (!art) return art.error();
  std::array<std::shared_ptr<Painter>, 2> painters;
  for (std::size_t side = 0; side < painters.size(); ++side) {
    const Level* level = (side == 0 ? comparison.before : comparison.after).level;
    if (level == nullptr) continue;
    Result<std::shared_ptr<Painter>> painter = art->painter_for(*level, guard);
    if (!painter) return painter.error();
    painters.at(side) = *std::move(painter);
  }
  const Image picture = diff_picture(comparison, painters[0].get(), painters[1].get(), console.catalog());
  for (const std::shared_ptr<Painter>& painter : painters) {
    if (painter) art->warn_of_missing(*painter, arguments.output);
  }
  return save_picture(picture, arguments.output, guard);
}

void print_order(const OrderChange& order, const DiffArguments& arguments, Console& console) {
  if (!order.moves.empty()) console.print(arguments.json ? order_json(order) : order_text(order));
}

/// The file names that a pack's index lists. Nothing for any other file.
std::optional<std::vector<std::string>> listed_in(const std::string& path) {
  std::vector<std::string> names;
  if (path == "/dev/null") return names;
  if (std::error_code error; !fs::is_regular_file(path, error)) return std::nullopt;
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

/// The same for a gridwright.json, which git hands over without its levels.
bool compare_project_files(const std::string& old_path, const std::string& new_path, const DiffArguments& arguments,
                           Console& console) {
  const bool for_git = arguments.files.size() > 2;
  const auto has_levels = [](const std::string& path) {
    const auto files = is_project(path) ? list_pack(path) : Error{};
    return path == "/dev/null" || (files && (files->empty() || std::ranges::any_of(*files, file_stamp)));
  };
  if (!for_git && has_levels(old_path) && has_levels(new_path)) return false;
  const std::string home = for_git ? arguments.files.front() : has_levels(old_path) ? old_path : new_path;
  const std::optional<Project> before = lone_project(old_path, home);
  const std::optional<Project> after = before ? lone_project(new_path, home) : std::nullopt;
  if (!before || !after) return false;
  const auto listed = [](const Project& project) {
    std::vector<std::string> files;
    for (const ListedLevel& level : project.levels) files.push_back(level.file);
    return files;
  };
  const std::vector<LevelChange> changes = diff_projects(*before, *after);
  const OrderChange order = order_of_files(listed(*before), listed(*after));
  if (!changes.empty() || (order.moves.empty() && !arguments.json))
    console.print(arguments.json ? project_json(changes) : project_text(changes));
  print_order(order, arguments, console);
  return true;
}

std::vector<LevelChange> shared_changes(const DiffSide& before, const DiffSide& after) {
  if (before.is_whole_project || after.is_whole_project)
    return diff_projects(before.project ? *before.project : Project{}, after.project ? *after.project : Project{});
  if (!before.project || !after.project) return {};
  return diff_definitions(before.project->definitions, after.project->definitions);
}

/// Goes through the pairs, holding only a few levels at a time.
class Comparer {
 public:
  Comparer(const DiffArguments& arguments, Console& console) : arguments_(&arguments), console_(&console) {}

  /// A pair that is `alone` is told of even if nothing has changed.
  Result<Done> add(const LevelPair& pair, bool alone) {
    const auto [before, after] = pair;
    if (!alone && before != nullptr && after != nullptr && !after->has_own_art && is_same(*before, *after)) {
      ++unchanged_;
      return Done{};
    }
    const auto old_level = before != nullptr ? level_of(*before, console_->catalog()) : SharedLevel();
    const auto new_level = after != nullptr ? level_of(*after, console_->catalog()) : SharedLevel();
    if (!old_level || !new_level) return old_level ? new_level.error() : old_level.error();
    Comparison comparison{(after != nullptr ? after : before)->name, {old_level->get()}, {new_level->get()}};
    if (*old_level && *new_level) {
      OwnChanges own = diff_in_projects(**old_level, **new_level, console_->catalog());
      if (!alone && own.changes.empty() && !own.is_affected) {
        ++unchanged_;
        return Done{};
      }
      comparison.changes = std::move(own.changes);
      comparison.is_affected = own.is_affected;
      comparison.loses_solution = own.is_affected && solution_wins(**old_level) && !solution_wins(**new_level);
    }
    // For a picture there may be just one, so the rest are only counted.
    if (++differing_ > 1 && !arguments_->output.empty()) return Done{};
    batch_.push_back(std::move(comparison));
    held_.insert(held_.end(), {*old_level, *new_level});
    if (batch_.size() == kBatch) flush(false);
    return Done{};
  }

  std::size_t differing() const { return differing_; }
  const Comparison& first() const { return batch_.front(); }

  /// Solves and prints what is held, and lets go of it unless it is the last.
  void flush(bool is_last) {
    solve_versions(batch_, *arguments_, *console_);
    for (const Comparison& each : batch_) {
      if (arguments_->json) {
        console_->print(diff_json(each));
      } else if (each.is_affected && !each.has_other_result()) {
        affected_.push_back(each.name);
      } else {
        console_->print(diff_text(each));
      }
    }
    if (is_last) return;
    batch_.clear();
    held_.clear();
  }

  void print_counts() const {
    if (!affected_.empty()) console_->print(affected_text(affected_));
    if (unchanged_ > 0 && !arguments_->json) console_->print(counted(unchanged_, "level") + " unchanged");
  }

 private:
  using SharedLevel = std::shared_ptr<const Level>;
  static constexpr std::size_t kBatch = 32;

  bool is_same(const DiffSide::Entry& before, const DiffSide::Entry& after) {
    if (before.content != after.content || before.name != after.name || before.has_own_name != after.has_own_name)
      return false;
    if (!before.project || !after.project) return before.project == after.project;
    const auto [known, is_new] = have_same_definitions_.try_emplace({before.project.get(), after.project.get()});
    if (is_new) known->second = before.project->definitions == after.project->definitions;
    return known->second;
  }

  bool solution_wins(const Level& level) const {
    const Result<State> start = level.solution ? to_state(level, console_->catalog()) : Error{};
    return start && wins_with(*start, *level.solution);
  }

  const DiffArguments* arguments_;
  Console* console_;
  std::vector<Comparison> batch_;
  std::vector<SharedLevel> held_;  ///< What `batch_` points to.
  std::vector<std::string> affected_;
  std::map<std::pair<const Project*, const Project*>, bool> have_same_definitions_;
  std::size_t differing_ = 0;
  long long unchanged_ = 0;
};

OverwriteGuard guard_for_sides(const DiffSide& before, const DiffSide& after, const DiffArguments& arguments) {
  OverwriteGuard guard = guard_for(arguments, {}, arguments.force);
  for (const DiffSide* side : {&before, &after}) {
    for (const DiffSide::Entry& entry : side->levels) guard.add_input(entry.file);
    for (const std::string& file : side->project ? files_of(*side->project) : std::vector<std::string>())
      guard.add_input(file);
  }
  return guard;
}

void compare(const DiffSide& before, const DiffSide& after, const DiffArguments& arguments, Console& console) {
  const bool draws = !arguments.output.empty();
  const OverwriteGuard guard = draws ? guard_for_sides(before, after, arguments) : OverwriteGuard();
  if (const Result<Done> allowed = draws ? guard.check({{arguments.output, OutputKind::picture}}) : Done{}; !allowed)
    return console.fail(allowed.error());
  if (const std::vector<LevelChange> shared = shared_changes(before, after); !shared.empty())
    console.print(arguments.json ? project_json(shared)
                                 : project_text(shared, before.is_game && after.is_game ? "game" : "project"));
  const Pairing pairing = pair_levels(before, after);
  Comparer comparer(arguments, console);
  for (const LevelPair& pair : pairing.pairs) {
    if (console.must_stop()) break;
    if (const Result<Done> added = comparer.add(pair, pairing.pairs.size() == 1); !added)
      return console.fail(added.error());
  }
  if (draws && comparer.differing() != 1) {
    return console.fail(
        {arguments.output, "",
         fmt::format("a picture is of one level, and {} differ; --levels can pick one", comparer.differing())});
  }
  const bool is_whole = !console.must_stop();
  comparer.flush(true);
  print_order(pairing.order, arguments, console);
  if (is_whole) comparer.print_counts();
  if (const Result<Done> drawn = draws ? draw(comparer.first(), arguments, guard, console) : Done{}; !drawn)
    console.fail(drawn.error());
}

/// The shell of Git for Windows puts "nul" for /dev/null.
std::string side_path(const std::string& word) {
  std::error_code error;
  return lower_case(word) == "nul" && fs::is_other(word, error) ? "/dev/null" : word;
}

void diff(const DiffArguments& arguments, Console& console) {
  // Git gives a driver the path, then each version's file, hash and mode, and for a rename the new path and a note.
  // For a path that is not merged yet, it gives only the path.
  const std::vector<std::string>& words = arguments.files;
  const bool for_git = words.size() == 7 || words.size() == 9;
  if (words.size() == 1 && environment_variable("GIT_DIFF_PATH_COUNTER"))
    return console.warn({words[0], "", "not merged yet"});
  if (words.size() != 2 && !for_git)
    return console.fail({"diff", "", "give two versions of a level, a pack or a project: diff BEFORE AFTER"});
  if (!arguments.output.empty() && lower_case(fs::path(arguments.output).extension().string()) != ".png")
    return console.fail({arguments.output, "", "give a .png file"});

  if (for_git && !arguments.json)
    console.print(printable(words.size() == 9 ? fmt::format("diff {} -> {}", words[0], words[7]) : "diff " + words[0]));
  const std::string old_path = side_path(words[for_git ? 1 : 0]);
  const std::string new_path = side_path(words[for_git ? 4 : 1]);
  if (compare_indexes(old_path, new_path, arguments, console) ||
      compare_project_files(old_path, new_path, arguments, console))
    return;
  const auto before = load_side(old_path, for_git ? words[0] : new_path, arguments, console);
  const auto after = load_side(new_path, words[words.size() == 9 ? 7 : 0], arguments, console);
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
       textures_option(arguments->textures),
       force_option(arguments->force)},
      "Give up on a minimum after this many states (default: no limit)");
  options.front().names = "BEFORE AFTER";
  options.front().help = "Two levels, folders or projects; or the arguments that git gives a diff driver";
  describe(options, "--timeout", "Give up on a minimum after this long (default: 10)");
  return {"diff", "Say what changed between two versions of a level or a project", std::move(options),
          [arguments](Console& console) { diff(*arguments, console); }, "diff old.json new.json -o changes.png"};
}

}  // namespace gridwright::cli
