#include "app/cli/options.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

/// Decimal only: CLI11's own conversion takes 010 for 8, and refuses 1e6 as a whole number.
template <class Number>
Number read_number(const std::string& text, const Option& option) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= option.minimum &&
      number <= option.maximum && (!kWhole || number == std::floor(number))) {
    return static_cast<Number>(number);
  }
  const bool is_open = option.maximum == Option::kNoMaximum && !(number > option.maximum);
  throw CLI::ValidationError(option.flags().back(),
                             fmt::format("must be a {} from {} {}, not \"{}\"", kWhole ? "whole number" : "number",
                                         option.minimum, is_open ? "up" : fmt::format("to {}", option.maximum), text));
}

/// Either would otherwise name a folder, which is never what was meant.
std::string check_path(const std::string& path) {
  if (path == "-") return "needs a path: \"-\" does not stand for standard input or output here";
  return path.empty() ? "needs a path, and this one is empty" : "";
}

bool takes_path(const Option& option) {
  const std::string value = option.value_name();
  return value.starts_with("FILE") || value == "FOLDER" || value == "PATH" || option.flags().front() == "-o";
}

void add_option(CLI::App& app, const Option& option) {
  const std::string flags = join(option.flags(), ",");
  const auto add = [&]<class T>(T* target) {
    if constexpr (std::is_same_v<T, bool>) {
      app.add_flag(flags, *target);
    } else if constexpr (requires { target->has_value(); }) {
      using Number = typename T::value_type;
      const auto store = [target, &option](const std::string& text) { *target = read_number<Number>(text, option); };
      app.add_option_function<std::string>(flags, store);
    } else {
      CLI::Option* added = app.add_option(flags, *target)->allow_extra_args(false);
      if (takes_path(option)) added->check(check_path);
    }
  };
  std::visit(add, option.target);
}

Error unknown_option(const std::string& word, const std::vector<Option>& options) {
  std::vector<std::string> flags{"--help"};
  for (const Option& option : options) {
    if (!option.is_positional()) flags.push_back(option.flags().back());
  }
  return {"", "", unknown_name("option", word.substr(0, word.find('=')), flags)};
}

/// Of the words that no flag took. CLI11 would read a folder named "[old]" as a list.
Result<Done> store_positionals(const std::vector<Option>& options, const std::vector<std::string>& words) {
  const auto positional = std::ranges::find_if(options, &Option::is_positional);
  bool takes_flags = true;
  for (const std::string& word : words) {
    if (word == "--" && std::exchange(takes_flags, false)) continue;
    if (takes_flags && word.size() > 1 && word.starts_with('-')) return unknown_option(word, options);
    if (positional == options.end()) return Error{word, "", "this command takes no files"};
    const std::string fault = word == "-" && positional->takes_standard_input ? "" : check_path(word);
    if (!fault.empty()) return Error{positional->names, "", fault};
    std::get<std::vector<std::string>*>(positional->target)->push_back(word);
  }
  return Done{};
}

/// CLI11 says "--to: 1 required TEXT missing", or "--to: At Most 1 required but received 2".
Error wrong_count(std::string_view complaint) {
  const bool is_repeated = contains_ignoring_case(complaint, "at most");
  return {std::string(complaint.substr(0, complaint.find(':'))), "", is_repeated ? "is given twice" : "needs a value"};
}

}  // namespace

std::vector<std::string> Option::flags() const {
  const std::vector<std::string_view> parts = split(std::string_view(names).substr(0, names.find(' ')), ',');
  return {parts.begin(), parts.end()};
}

std::string Option::value_name() const {
  if (is_positional() || std::holds_alternative<bool*>(target)) return "";
  const std::size_t space = names.find(' ');
  return space == std::string::npos ? "VALUE" : names.substr(space + 1);
}

Result<Done> read_options(const std::vector<Option>& options, std::span<const std::string> words) {
  CLI::App app;
  app.allow_extras()->set_help_flag();
  for (const Option& option : options) {
    if (!option.is_positional()) add_option(app, option);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ArgumentMismatch& error) {
    return wrong_count(error.what());
  } catch (const CLI::ParseError& error) {
    return Error{"", "", error.what()};
  }
  if (Result<Done> stored = store_positionals(options, app.remaining()); !stored) return stored;
  for (const Option& option : options) {
    if (!option.required) continue;
    const std::string name = option.is_positional() ? option.names : option.flags().back();
    if (option.is_positional() ? std::get<std::vector<std::string>*>(option.target)->empty() : app.count(name) == 0)
      return Error{"", "", fmt::format("{} is required: {}", name, option.help)};
  }
  return Done{};
}

}  // namespace gridwright::cli
