#include "app/cli/inputs.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "app/cli/game_problems.hpp"
#include "app/cli/problems.hpp"
#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/language/program.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/pictures/texture_lint.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/play/faults.hpp"

namespace gridwright::cli {
namespace {

using Range = std::pair<std::size_t, std::size_t>;

std::size_t positive_number(std::string_view text) {
  text = trim(text);
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : 0;
}

Result<std::vector<Range>> parse_ranges(std::string_view text) {
  std::vector<Range> ranges;
  if (text.empty()) return ranges;
  for (const std::string_view part : split(text, ',')) {
    const std::vector<std::string_view> ends = split(part, '-');
    const Range range{positive_number(ends.front()), positive_number(ends.back())};
    if (ends.size() > 2 || range.first == 0 || range.second < range.first) {
      return Error{"--levels", "", fmt::format("\"{}\" is not a number from 1 up, or a range such as 1-100", part)};
    }
    ranges.push_back(range);
  }
  return ranges;
}

/// Deals the levels round, and knows which fall to this process.
class Shard {
 public:
  static Result<Shard> parse(std::string_view text) {
    Shard shard;
    if (text.empty()) return shard;
    const std::vector<std::string_view> parts = split(text, '/');
    shard.number_ = positive_number(parts.front());
    shard.count_ = positive_number(parts.back());
    if (parts.size() == 2 && shard.number_ >= 1 && shard.number_ <= shard.count_) return shard;
    return Error{"--shard", "", fmt::format("must be K/N with K from 1 to N, such as 3/8, not \"{}\"", text)};
  }

  bool takes_next() { return dealt_++ % count_ + 1 == number_; }

 private:
  std::size_t number_ = 1;
  std::size_t count_ = 1;
  std::size_t dealt_ = 0;
};

/// Adds the wanted levels of one argument, holding one file at a time, and returns how many it has in all.
/// A file that cannot be read counts as one level, so that numbers do not shift and only one shard tells of it.
std::size_t load_argument(const std::string& argument, const std::vector<Range>& wanted, Shard& shard,
                          const std::function<Result<LevelFile>(const std::string&, const IsWanted&)>& read,
                          const std::function<void(Input)>& take, const std::function<void(const Error&)>& fail) {
  const auto paths = is_pack(argument) ? list_pack(argument) : Result(std::vector{argument});
  if (!paths || paths->empty()) {
    const bool is_listed = is_project(argument);
    const Error none{argument, "", is_listed ? "the project lists no levels" : "the folder has no level files"};
    fail(paths ? none : paths.error().in_file(is_listed ? shown_path(paths.error().file) : paths.error().file));
    return 0;
  }
  std::size_t number = 0;
  const auto is_wanted = [&](std::size_t each) {
    const auto covers = [&](const Range& range) { return range.first <= each && each <= range.second; };
    return wanted.empty() || std::ranges::any_of(wanted, covers);
  };
  for (const std::string& path : *paths) {
    if (was_interrupted()) break;
    Result<LevelFile> file = read(path, [&](std::size_t index) { return is_wanted(number + index + 1); });
    if (!file) {
      ++number;
      if (shard.takes_next()) fail(file.error());
      continue;
    }
    const bool has_report = !file->report.kinds.empty() || !file->report.notes.empty();
    auto report = has_report ? std::make_shared<const ImportReport>(std::move(file->report)) : nullptr;
    for (std::size_t i = 0; i < file->levels.size(); ++i) {
      ++number;
      if (is_wanted(number) && shard.takes_next())
        take({path, file->levels.size() > 1 ? i + 1 : 0, std::move(file->levels[i]), file->imported,
              std::exchange(report, nullptr), std::nullopt, file->game});
    }
  }
  return number;
}

/// If a level could not be read because its project cannot, what is wrong with that.
std::optional<Error> fault_of_project(const Error& error) {
  const Result<Value> document = error.place == "/project" ? read_json_file(error.file) : Value();
  const std::string link = document ? project_link(*document) : "";
  const std::string folder = link.empty() ? "" : linked_project_folder(link, error.file);
  if (folder.empty() || !is_project(folder)) return std::nullopt;
  const auto project = load_project(folder);
  return project ? std::nullopt : std::optional(project.error().in_file(shown_path(project.error().file)));
}

void warn_of_pack(const std::string& argument, Console& console) {
  const bool has_full_paths = is_project(argument);
  for (Error& warning : pack_warnings(argument)) {
    if (has_full_paths) warning.file = shown_path(warning.file);
    if (console.is_news(warning.text())) console.warn(warning);
  }
}

/// Every game has a "Level 1".
void name_games_apart(std::vector<Input>& inputs) {
  if (std::ranges::all_of(inputs, [&](const Input& input) { return input.file == inputs.front().file; })) return;
  for (Input& input : inputs) {
    if (input.game) input.level.name.clear();
  }
}

bool is_about_unread_key(const Problem& problem, const Level& level) {
  return std::ranges::any_of(level.unread.members(),
                             [&](const Value::Member& member) { return pointer_to("", member.key) == problem.path; });
}

}  // namespace

std::string Input::name() const {
  if (!level.name.empty()) return level.name;
  const std::string stem = replace_invalid_utf8(fs::path(file).stem().string());
  return number == 0 ? stem : fmt::format("{} {}", stem, number);
}

Error Input::locate(Error error) const {
  if (game) return locate_in_game(*this, std::move(error));
  PlacedProblem placed = place_problem(level, {Severity::error, std::move(error.place), std::move(error.message)});
  error.place = std::move(placed.problem.path);
  error.message = std::move(placed.problem.message);
  error.file = number == 0 ? file : fmt::format("{}, level {}", file, number);
  if (!placed.file.empty()) error.file = shown_path(placed.file);
  return error;
}

Input Input::whole() const {
  return {file,     number, set_aside ? joined(level, set_aside->project, set_aside->link) : level,
          imported, report, std::nullopt,
          game};
}

void set_shared_part_aside(Input& input) {
  if (!input.level.membership) return;
  input.set_aside = Membership{input.level.membership->link, input.level.membership->project};
  input.level = own_part(std::move(input.level));
  input.level.components.members().shrink_to_fit();
  input.level.prefabs.shrink_to_fit();
  input.level.rules.shrink_to_fit();
}

std::vector<Option> LevelArguments::options(std::vector<Option> others) {
  others.insert(
      others.begin(),
      {{"FILE...", &files, "Level JSON, PuzzleScript, Sokoban, Tiled or LDtk files, folders of them, or projects",
        true},
       {"--levels RANGES", &ranges,
        "Which levels of each file or folder, counting from 1, such as 1-100,120 (default: all)"},
       {"--mapping FILE", &mapping_file, "A file that says what the tiles and entities of Tiled and LDtk files become"},
       {"--json", &json, "Print one JSON object a line, for scripts"}});
  return others;
}

Option LevelArguments::shard_option() {
  return {"--shard K/N", &shard, "Take every Nth level, starting with the Kth, to share the work among N machines"};
}

std::vector<Input> LevelArguments::load(Console& console, const std::function<void(const Error&)>& on_error) const {
  std::vector<Input> inputs = load_without_import_warnings(console, on_error);
  for (const Input& input : inputs) {
    if (!input.report) continue;
    for (const std::string& warning : import_warnings(*input.report)) console.warn({input.file, "", warning});
  }
  return inputs;
}

std::vector<Input> LevelArguments::load_without_import_warnings(
    Console& console, const std::function<void(const Error&)>& on_error) const {
  const auto wanted = parse_ranges(ranges);
  Result<Shard> own = Shard::parse(shard);
  if (!wanted || !own) {
    console.fail(wanted ? own.error() : wanted.error());
    return {};
  }
  const Result<Mapping> mapping = mapping_file.empty() ? Mapping{} : load_mapping(mapping_file);
  if (!mapping) {
    console.fail({mapping.error().file, mapping.error().place, mapping.error().message});
    return {};
  }
  const auto read = [&](const std::string& path, const IsWanted& is_wanted) {
    Result<LevelFile> file = load_levels(path, *mapping, console.catalog(), is_wanted);
    if (file && on_file) on_file(path, file->levels);
    return file;
  };
  const auto fail = [&](const Error& error) {
    const std::optional<Error> shared = fault_of_project(error);
    if (shared && !console.is_news(shared->text())) return;
    if (on_error) on_error(shared.value_or(error));
    console.fail(shared.value_or(error));
  };
  std::vector<Input> inputs;
  const auto take = [&](Input input) {
    if (on_input) on_input(input);
    inputs.push_back(std::move(input));
  };
  for (const std::string& argument : files) {
    if (is_pack(argument)) warn_of_pack(argument, console);
    const std::size_t earlier = inputs.size();
    const std::size_t count = load_argument(argument, *wanted, *own, read, take, fail);
    if (was_interrupted()) return {};
    const auto beyond = std::ranges::find_if(*wanted, [&](const Range& range) { return range.first > count; });
    if (count == 0 || beyond == wanted->end()) continue;
    console.fail({argument, "",
                  fmt::format("--levels asks for level {}, but it has {}", beyond->first,
                              counted(static_cast<long long>(count), "level"))});
    inputs.resize(earlier);
  }
  name_games_apart(inputs);
  // A file may be named twice, by itself and by its folder.
  std::set<std::string> reported;
  for (Input& input : inputs) {
    if (input.report && !reported.insert(input.file).second) input.report = nullptr;
  }
  return inputs;
}

void describe(std::vector<Option>& options, std::string_view flag, std::string help) {
  const auto is_it = [&](const Option& option) { return option.flags().back() == flag; };
  options.at(static_cast<std::size_t>(std::ranges::find_if(options, is_it) - options.begin())).help = std::move(help);
}

void report_problems(const Input& input, bool is_valid, Console& console) {
  // An unknown key may be a misspelt setting, which would change the result without a word.
  if (is_valid && input.level.unread.members().empty()) return;
  for (const Problem& problem : validate(input.level, console.catalog())) {
    if (problem.severity == Severity::error || is_about_unread_key(problem, input.level))
      tell_problem(input, problem, console);
  }
}

void report_caps(const Input& input, std::span<const Action> actions, Console& console) {
  if (console.must_stop() || input.level.rules.empty()) return;
  const Result<State> start = to_state(input.level, console.catalog());
  if (!start) return;
  for (const Problem& problem : cap_problems(*start, actions)) tell_problem(input, problem, console);
}

std::optional<State> start_of(const Input& input, Console& console) {
  Result<State> state = to_state(input.level, console.catalog());
  report_problems(input, static_cast<bool>(state), console);
  return state ? std::optional(*std::move(state)) : std::nullopt;
}

Option seed_option(std::string& seed) {
  return {"--seed SEED", &seed, "A number, or any text for a PuzzleScript game (default: the level's own)"};
}

bool set_seed(Input& input, const std::string& seed, Console& console) {
  if (seed.empty()) return true;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
  const bool is_number = error == std::errc() && end == seed.data() + seed.size();
  // PuzzleScript's generator takes the characters, so there "007" is not 7.
  if (!is_number || std::to_string(number) != seed) {
    const auto program = program_of(input.level, Resolver(input.level, console.catalog()));
    if (program && program->settings().as_puzzlescript) input.level.seed_text = seed;
  }
  if (is_number) input.level.seed = number;
  if (is_number || input.level.seed_text) return true;
  console.fail({"--seed", "",
                fmt::format("must be a whole number from 0 to {}, not {}: only a PuzzleScript game takes text",
                            std::numeric_limits<std::uint32_t>::max(), excerpt(seed))});
  return false;
}

Result<TextureMap> load_textures(const std::string& name_or_path, Console& console) {
  const std::string path = texture_map_path(name_or_path);
  Result<TextureMap> map = load_texture_map(path);
  if (!map) return map;
  for (const Error& warning : texture_warnings(*map, path, console.style(), console.catalog())) console.warn(warning);
  map = with_base(*std::move(map));
  return map || map.error().place != "/base" ? map : map.error().in_file(path);
}

std::optional<std::vector<Action>> actions_of(const std::string& argument, const ActionTable& table, Console& console) {
  Result<std::vector<Action>> actions = table.parse_list(argument);
  for (const Action action : {Action::use_key, Action::pick_up}) {
    if (actions && !table[action].is_offered && std::ranges::count(*actions, action) > 0)
      actions =
          Error{"", "", fmt::format("a PuzzleScript game has no {}: its fifth key is action", table.name(action))};
  }
  if (actions) return *std::move(actions);
  console.fail(actions.error().in_file("--actions"));
  return std::nullopt;
}

bool check_actions(const std::string& argument, bool has_own_rules, Console& console) {
  const Catalog& catalog = console.catalog();
  return has_own_rules || !catalog.level_rules.empty() || actions_of(argument, catalog.rules.actions(), console);
}

}  // namespace gridwright::cli
