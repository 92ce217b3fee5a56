#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "app/cli/outputs.hpp"
#include "app/cli/playtest_output.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/pictures.hpp"
#include "app/common/web_export.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/platform/streams.hpp"
#include "engine/playtest/matching.hpp"

namespace gridwright::cli {
namespace {

struct PlaytestsArguments : LevelArguments {
  bool attempts = false;
  std::string heat_map;
  std::string title;
  std::optional<std::int64_t> max_states;
  bool force = false;

  playtest::ReportOptions limits() const {
    playtest::ReportOptions options;
    if (!max_states) return options;
    const std::uint64_t searches = options.max_total_states / options.max_states;
    options.max_states = static_cast<std::uint64_t>(*max_states);
    options.max_total_states = std::max(options.max_total_states, searches * options.max_states);
    options.max_memory_bytes = default_memory_bytes();
    return options;
  }
};

playtest::Reading read_pasted_playtests(const Console& console) {
  std::string text;
  while (!console.must_stop() && text.size() <= playtest::kLargestFileBytes) {
    const std::optional<std::string> more = read_standard_input(kInterruptCheckMs);
    if (!more) break;
    text += *more;
  }
  return playtest::parse_playtests(text, "standard input");
}

playtest::Collection collect_playtests(std::span<const std::string> paths, Console& console) {
  playtest::Collection collection;
  for (const std::string& path : paths) {
    if (!console.must_stop())
      collection.add(path == "-" ? read_pasted_playtests(console) : playtest::load_playtests(path));
  }
  return collection;
}

/// The places of the levels that --levels picks. Attempts are matched among all, or some would go to the wrong one.
std::vector<std::size_t> picked_places(const LevelArguments& game, const std::vector<Input>& inputs, Console& console) {
  std::set<std::pair<std::string, std::size_t>> picked;
  if (!game.ranges.empty()) {
    for (const Input& input : game.load_without_import_warnings(console, {})) picked.emplace(input.file, input.number);
  }
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (game.ranges.empty() || picked.contains({inputs[i].file, inputs[i].number})) places.push_back(i);
  }
  return places;
}

std::string title_of_game(const PlaytestsArguments& arguments, const std::vector<Input>& inputs) {
  if (!arguments.title.empty()) return arguments.title;
  const Input first = inputs.front().whole();
  ExportOptions options;
  describe_game(options, {first.level}, {first.file});
  if (first.game) options.name = first.game->project->name;
  const bool is_one_level = !first.game && first.number == 0 && !is_pack(arguments.files.front());
  return usual_page_title(is_one_level && options.name.empty() ? first.level.name : options.name,
                          arguments.files.front());
}

/// Where the editor keeps the game's playtests.
std::string own_playtests(const std::string& game, const Input& first) {
  std::error_code error;
  const fs::path path = game;
  if (fs::is_directory(path, error)) return (path / "playtests").string();
  const fs::path beside = path.parent_path() / "playtests";
  if (is_pack(game)) return beside.string();
  if (first.game || first.number > 0) return (beside / path.stem()).string();
  const std::optional<Membership> membership = first.whole().level.membership;
  return (membership ? fs::path(membership->project->folder) / "playtests" : beside).string();
}

void warn_of_strays(const playtest::Matching& matching, Console& console) {
  std::map<std::pair<std::string, std::string>, int> counts;
  for (const playtest::SharedAttempt& attempt : matching.of_other_games)
    ++counts[{attempt->file, fmt::format("of another game, {} (see --title)", excerpt(attempt->game))}];
  for (const playtest::SharedAttempt& attempt : matching.of_no_level)
    ++counts[{attempt->file, fmt::format("of {}, which is not a level of this game", excerpt(attempt->level))}];
  for (const auto& [key, count] : counts)
    console.warn({key.first, "", fmt::format("left out {} {}", counted(count, "attempt"), key.second)});
}

/// Writes the heat maps: one to a .png file, or each played level's into a folder.
class HeatMapWriter {
 public:
  HeatMapWriter(const PlaytestsArguments& arguments, const std::vector<Input>& inputs)
      : path_(arguments.heat_map), levels_(inputs.size()), guard_(guard_for(arguments, inputs, arguments.force)) {}

  Result<Done> check(std::size_t played) const {
    if (path_.empty() || is_folder()) return Done{};
    if (extension() != ".png") return Error{path_, "", "give a .png file, or a folder ending in /"};
    if (played == 0) return Error{path_, "", "nobody has played the level, so there is no heat map"};
    if (played > 1) return Error{path_, "", fmt::format("{} levels need a folder; --levels can pick one", played)};
    return guard_.check({{path_, OutputKind::picture}});
  }

  Result<Done> write(const Input& input, std::size_t place, const State& start, const playtest::HeatMap& heat,
                     Console& console) {
    if (path_.empty()) return Done{};
    const Result<Image> picture = playtest_picture(input, start, heat, guard_, console);
    if (!picture) return picture.error();
    if (!is_folder()) return save_picture(*picture, path_, guard_);
    if (Result<Done> made = make_folder(path_); !made) return made;
    const std::string name = numbered_stem(place, levels_, input.name()) + ".png";
    return save_picture(*picture, (fs::path(path_) / name).string(), guard_);
  }

 private:
  std::string extension() const { return lower_case(fs::path(path_).extension().string()); }
  bool is_folder() const {
    std::error_code error;
    return extension().empty() || fs::is_directory(path_, error);
  }

  std::string path_;
  std::size_t levels_;
  OverwriteGuard guard_;
};

/// Nothing if it fails or is interrupted.
std::optional<playtest::LevelReport> watched_report(const Input& input,
                                                    std::span<const playtest::SharedAttempt> attempts,
                                                    playtest::ReportOptions options, Console& console) {
  Result<playtest::LevelReport> report = playtest::LevelReport();
  watch_task({}, console, [&](const SolveOptions& limits, Progress& progress) {
    options.monitor = limits.monitor;
    options.progress = &progress;
    report = playtest::report_level(input.level, attempts, options, console.catalog());
  });
  if (!report) console.fail(input.locate(report.error()));
  if (!report || report->is_cancelled) return std::nullopt;
  for (const Error& problem : report->problems) console.fail(problem);
  return *std::move(report);
}

void tell_of_levels(const PlaytestsArguments& arguments, const std::vector<Input>& inputs,
                    const std::vector<std::size_t>& places, const playtest::Collection& collection, Console& console) {
  std::vector<playtest::LevelKey> keys;
  for (const Input& input : inputs) {
    keys.push_back(playtest::key_of(input.whole().level, static_cast<int>(keys.size() + 1), console.catalog()));
    keys.back().name = input.name();
  }
  const playtest::Matching matching = match_attempts(collection.attempts(), keys, title_of_game(arguments, inputs),
                                                     own_playtests(arguments.files.front(), inputs.front()));
  warn_of_strays(matching, console);
  if (matching.of_no_level.size() + matching.of_other_games.size() == collection.attempts().size())
    return console.fail({arguments.files.front(), "", "no attempt is of this game", Error::Kind::invalid});
  HeatMapWriter heat_maps(arguments, inputs);
  const auto is_played = [&](std::size_t place) { return !matching.levels[place].current.empty(); };
  const auto played = static_cast<std::size_t>(std::ranges::count_if(places, is_played));
  if (const Result<Done> allowed = heat_maps.check(played); !allowed) return console.fail(allowed.error());

  for (const std::size_t place : places) {
    if (console.must_stop()) return;
    const Input input = inputs[place].whole();
    const playtest::LevelAttempts& attempts = matching.levels[place];
    const bool has_attempts = is_played(place) || !attempts.older.empty();
    const std::optional<State> start = has_attempts ? start_of(input, console) : std::nullopt;
    const auto report =
        start && is_played(place) ? watched_report(input, attempts.current, arguments.limits(), console) : std::nullopt;
    if (!report && (is_played(place) || !(has_attempts || arguments.json))) continue;
    const PlayedLevel level{&input, keys[place].number, report ? &*report : nullptr, attempts.older, &collection};
    console.print(arguments.json ? playtest_json(level) : playtest_text(level, arguments.attempts) + "\n");
    const Result<Done> saved = report ? heat_maps.write(input, place, *start, report->heat, console) : Done{};
    if (!saved) console.fail(saved.error());
  }
  if (arguments.json) return;
  const std::size_t repeats = collection.duplicates();
  console.print(fmt::format("{}{}. Levels played: {} of {}.", playtest::tally_text(matching.levels),
                            repeats > 0 ? fmt::format(", without {} saved twice", repeats) : "", played,
                            places.size()));
}

void report_playtests(const PlaytestsArguments& arguments, Console& console) {
  if (arguments.files.empty() || arguments.files.front() == "-")
    return console.fail({"", "", "give the game, and then its playtests: files, folders, or - for pasted text"});
  LevelArguments game{.files = {arguments.files.front()},
                      .ranges = "",
                      .mapping_file = arguments.mapping_file,
                      .on_input = set_shared_part_aside};
  const std::vector<Input> inputs = game.load(console);
  if (inputs.empty()) return;
  game.ranges = arguments.ranges;
  const std::vector<std::size_t> places = picked_places(game, inputs, console);
  if (places.empty()) return;
  std::vector<std::string> paths(arguments.files.begin() + 1, arguments.files.end());
  if (paths.empty()) {
    paths.push_back(own_playtests(arguments.files.front(), inputs.front()));
    if (file_stamp(paths.front()) == 0)
      return console.fail({paths.front(), "", "there is no such folder: give the game, and then its playtests"});
  }
  const playtest::Collection collection = collect_playtests(paths, console);
  if (console.must_stop()) return;
  for (const Error& problem : collection.problems()) console.fail(problem);
  if (!collection.attempts().empty()) tell_of_levels(arguments, inputs, places, collection, console);
}

}  // namespace

Command playtests_command() {
  const auto arguments = std::make_shared<PlaytestsArguments>();
  std::vector<Option> options = arguments->options(
      {{"--attempts", &arguments->attempts, "Also list each attempt, with every move that left no win"},
       {"--heat-map PATH", &arguments->heat_map, "Draw where players went: a .png file, or a folder for many levels"},
       {"--title TEXT", &arguments->title, "The title that the page was exported with (default: the game's name)"},
       {"--max-states N", &arguments->max_states,
        fmt::format("Stop each search after this many states (default: {})", playtest::ReportOptions().max_states),
        false, 1, 1e12},
       force_option(arguments->force)});
  options.front().names = "GAME PLAYTEST...";
  options.front().help =
      "A project, folder or file of levels; then playtests, transcripts, folders, or - to paste (default: its "
      "playtests folder)";
  options.front().takes_standard_input = true;
  describe(options, "--levels", "Which levels to report on, counting from 1, such as 1-100,120 (default: all)");
  return {"playtests", "Replay players' attempts, and find the moves that made a level unwinnable", std::move(options),
          [arguments](Console& console) { report_playtests(*arguments, console); },
          "playtests my-game inbox --heat-map maps/"};
}

}  // namespace gridwright::cli
