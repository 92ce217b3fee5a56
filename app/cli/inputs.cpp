#include "app/cli/inputs.hpp"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"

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

/// The levels of one argument. A file that cannot be read leaves a gap, so that numbers do not shift.
std::vector<std::optional<Input>> load_argument(const std::string& argument,
                                                const std::function<void(const Error&)>& fail) {
  const auto paths = is_pack(argument) ? list_pack(argument) : Result(std::vector{argument});
  if (!paths || paths->empty()) {
    fail(paths ? Error{argument, "", "the folder has no level files"} : paths.error());
    return {};
  }
  std::vector<std::optional<Input>> inputs;
  for (const std::string& path : *paths) {
    Result<LevelFile> file = load_levels(path);
    if (!file) {
      fail(file.error());
      inputs.emplace_back();
      continue;
    }
    for (std::size_t i = 0; i < file->levels.size(); ++i) {
      inputs.emplace_back(Input{path, file->levels.size() > 1 ? i + 1 : 0, std::move(file->levels[i])});
    }
  }
  return inputs;
}

bool is_about_unread_key(const Problem& problem, const Level& level) {
  return std::ranges::any_of(level.unread.members(),
                             [&](const Value::Member& member) { return pointer_to("", member.key) == problem.path; });
}

}  // namespace

std::string Input::name() const {
  if (!level.name.empty()) return level.name;
  const std::string stem = std::filesystem::path(file).stem();
  return number == 0 ? stem : fmt::format("{} {}", stem, number);
}

Error Input::locate(Error error) const {
  error.file = number == 0 ? file : fmt::format("{}, level {}", file, number);
  return error;
}

std::vector<Option> LevelArguments::options(std::vector<Option> others) {
  others.insert(others.begin(),
                {{"files", &files, "Level JSON, Sokoban text, or folders of them", true},
                 {"--levels", &ranges, "Which levels of each file or folder, counting from 1, such as 1-100,120"},
                 {"--json", &json, "Print JSON Lines, for programs"}});
  return others;
}

std::vector<Input> LevelArguments::load(Console& console, const std::function<void(const Error&)>& on_error) const {
  const auto wanted = parse_ranges(ranges);
  if (!wanted) {
    console.fail(wanted.error());
    return {};
  }
  const auto fail = [&](const Error& error) {
    if (on_error) on_error(error);
    console.fail(error);
  };
  std::vector<Input> inputs;
  for (const std::string& argument : files) {
    std::vector<std::optional<Input>> all = load_argument(argument, fail);
    for (const Range& range : *wanted) {
      if (all.empty() || range.first <= all.size()) continue;
      console.fail(
          {argument, "",
           fmt::format("--levels asks for level {}, but it has {}", range.first, counted(std::ssize(all), "level"))});
      all.clear();
    }
    for (std::size_t number = 1; number <= all.size(); ++number) {
      const auto covers = [&](const Range& range) { return range.first <= number && number <= range.second; };
      if (all[number - 1] && (wanted->empty() || std::ranges::any_of(*wanted, covers)))
        inputs.push_back(std::move(*all[number - 1]));
    }
  }
  return inputs;
}

void report_problems(const Input& input, bool is_valid, Console& console) {
  // An unknown key may be a misspelt setting, which would change the result without a word.
  if (is_valid && input.level.unread.members().empty()) return;
  for (const Problem& problem : validate(input.level, console.catalog())) {
    const Error error = input.locate({"", problem.path, problem.message, Error::Kind::invalid});
    if (problem.severity == Severity::error) {
      console.fail(error);
    } else if (is_about_unread_key(problem, input.level)) {
      console.warn(error);
    }
  }
}

std::optional<State> start_of(const Input& input, Console& console) {
  Result<State> state = to_state(input.level, console.catalog());
  report_problems(input, static_cast<bool>(state), console);
  return state ? std::optional(*std::move(state)) : std::nullopt;
}

std::optional<std::vector<Action>> actions_of(const std::string& argument, Console& console) {
  Result<std::vector<Action>> actions = parse_actions(argument);
  if (actions) return *std::move(actions);
  console.fail(actions.error().in_file("--actions"));
  return std::nullopt;
}

}  // namespace gridwright::cli
