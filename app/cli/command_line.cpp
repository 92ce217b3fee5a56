#include <CLI/CLI.hpp>

#include <cmath>

#include "app/cli/command.hpp"
#include "app/common/data_folder.hpp"

namespace gridwright::cli {
namespace {

CLI::Validator number_within(double minimum, double maximum) {
  const auto check = [=](const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && number >= minimum && number <= maximum) return std::string();
    std::ostringstream complaint;
    complaint << "must be a number from " << minimum << " to " << maximum << ", not " << text;
    return complaint.str();
  };
  return {check, ""};
}

void add_option(CLI::App& app, const Option& option) {
  const auto add = [&]<class T>(T* target) {
    if constexpr (std::is_same_v<T, bool>) {
      app.add_flag(option.names, *target, option.help);
    } else if constexpr (requires { target->has_value(); }) {
      using Number = typename T::value_type;
      app.add_option_function<Number>(
             option.names, [target](const Number& number) { *target = number; }, option.help)
          ->check(number_within(option.minimum, option.maximum));
    } else {
      app.add_option(option.names, *target, option.help)->required(option.required);
    }
  };
  std::visit(add, option.target);
}

}  // namespace

int run_command_line(int argc, const char* const* argv, const Catalog& catalog) {
  const std::vector<Command> commands{run_command(),     solve_command(),  validate_command(),
                                      convert_command(), render_command(), trace_command()};

  CLI::App app("Plays, solves, checks, converts and draws Gridwright levels.", "gridwright");
  app.set_version_flag("--version", std::string("gridwright ") + version());
  app.footer("Exit status: 0 done; 1 a level failed what was asked; 2 wrong usage, or a file that cannot be read.");
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.help);
    for (const Option& option : command.options) add_option(subcommand, option);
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

  Console console(catalog);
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
