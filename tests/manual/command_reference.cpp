#include <fmt/core.h>

#include "app/cli/help.hpp"
#include "tests/manual/references.hpp"

namespace gridwright::testing {
namespace {

constexpr std::string_view kCommandsIntroduction = R"(
Every command and flag of `gridwright`, as `gridwright COMMAND --help` gives them. [Command line](../command-line.md) has
the exit statuses and the JSON keys.
)";

std::string command_section(const cli::Command& command) {
  std::string text =
      fmt::format("\n## {}\n\n{}.\n\n```text\n{}\n```\n", command.name, command.help, cli::usage_line(command));
  text += table_heading({"Argument", "Meaning"});
  for (const cli::Option& option : command.options)
    text += table_row({fmt::format("`{}`", cli::option_heading(option)), option.help});
  return text + fmt::format("\nExample: `gridwright {}`\n", command.example);
}

}  // namespace

std::string command_reference() {
  std::string index = table_heading({"Command", "Use it to"});
  std::string sections;
  for (const cli::Command& command : cli::all_commands()) {
    index += table_row({fmt::format("[`{0}`](#{0})", command.name), command.help});
    sections += command_section(command);
  }
  return page_heading("Command reference") + std::string(kCommandsIntroduction) + index + sections;
}

}  // namespace gridwright::testing
