#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "app/cli/command.hpp"
#include "app/common/data_folder.hpp"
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
  throw CLI::ValidationError(option.names,
                             fmt::format("must be a {} from {} to {}, not \"{}\"", kWhole ? "whole number" : "number",
                                         option.minimum, option.maximum, text));
}

/// Either would otherwise name a folder, which is never what was meant.
std::string check_path(const std::string& path) {
  if (path == "-") return "needs a path: \"-\" does not stand for standard input or output here";
  return path.empty() ? "needs a path, and this one is empty" : "";
}

void add_option(CLI::App& app, const Option& option) {
  const auto add = [&]<class T>(T* target) {
    if constexpr (std::is_same_v<T, bool>) {
      app.add_flag(option.names, *target, option.help);
    } else if constexpr (requires { target->has_value(); }) {
      using Number = typename T::value_type;
      const auto store = [target, &option](const std::string& text) { *target = read_number<Number>(text, option); };
      app.add_option_function<std::string>(option.names, store, option.help)->type_name("NUMBER");
    } else {
      CLI::Option* added = app.add_option(option.names, *target, option.help)->required(option.required);
      if (option.required) added->check(check_path);
    }
  };
  std::visit(add, option.target);
}

std::optional<Error> unknown_command(std::string_view word, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  if (word.starts_with('-') || std::ranges::count(names, word) > 0) return std::nullopt;
  return Error{"", "", unknown_name("command", word, names) + ". Run with --help for the list"};
}

}  // namespace

int run_command_line(int argc, const char* const* argv, const Catalog& catalog, const Style& style) {
  const std::vector<Command> commands{run_command(),      solve_command(),    analyze_command(), suggest_command(),
                                      generate_command(), validate_command(), convert_command(), render_command(),
                                      trace_command(),    replay_command(),   env_command(),     eval_command(),
                                      export_command(),   check_command(),    diff_command(),    schema_command()};

  CLI::App app("Plays, solves, checks, converts and draws Gridwright levels.", "gridwright");
  app.set_version_flag("--version", std::string("gridwright ") + version());
  app.footer("Exit status: 0 done; 1 a level failed what was asked; 2 wrong usage, or a file that cannot be read.");
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.help);
    for (const Option& option : command.options) add_option(subcommand, option);
  }
  Console console(catalog, style);
  if (const auto error = argc > 1 ? unknown_command(argv[1], commands) : std::nullopt) {
    console.fail(*error);
    return static_cast<int>(console.status());
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(ExitStatus::unusable);
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return static_cast<int>(ExitStatus::unusable);
  }

  try {
    for (const Command& command : commands) {
      if (app.got_subcommand(command.name)) command.run(console);
    }
  } catch (const std::bad_alloc&) {
    console.fail({"", "", "out of memory"});
  }
  console.clear_progress();
  return static_cast<int>(console.status());
}

}  // namespace gridwright::cli
