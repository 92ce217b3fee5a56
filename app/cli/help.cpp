#include "app/cli/help.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

constexpr std::size_t kHelpWidth = 80;

/// A heading, and beside it text that is wrapped to start at `column` on every line.
std::string help_entry(const std::string& heading, std::string_view text, std::size_t column) {
  std::string entry;
  std::string line = "  " + heading + " ";
  line.resize(std::max(line.size(), column - 1), ' ');
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() + 1 + word.size() > kHelpWidth) entry += std::exchange(line, std::string(column - 1, ' ')) + '\n';
    line.append(" ").append(word);
  }
  return entry + line + '\n';
}

}  // namespace

std::string usage_line(const Command& command) {
  std::string line = "gridwright " + command.name;
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      line += " " + option.names;
    } else if (option.required) {
      line += fmt::format(" {} {}", option.flags().front(), option.value_name());
    }
  }
  return line + " [options]";
}

std::string option_heading(const Option& option) {
  if (option.is_positional()) return option.names;
  return std::string(trim(join(option.flags(), ", ") + " " + option.value_name()));
}

std::string program_help(const std::vector<Command>& commands) {
  std::string text =
      "Plays, solves, checks, converts and draws Gridwright levels.\n\n"
      "Usage: gridwright COMMAND FILE... [options]\n"
      "       gridwright COMMAND --help\n"
      "       gridwright --version\n\nCommands:\n";
  for (const Command& command : commands) text += help_entry(command.name, command.help, 12);
  text += "\nExit status:\n";
  text += help_entry("0", "Done", 12);
  text += help_entry("1", "A level is invalid, unsolvable or unknown, or fails a check", 12);
  text += help_entry("2", "Wrong usage, or a file cannot be read or written", 12);
  text += help_entry("130", "Stopped by Ctrl+C, with the results so far", 12);
  return text + "\nTo make and play levels in a window, run gridwright-editor.";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n\n", command.help, usage_line(command));
  for (const Option& option : command.options) text += help_entry(option_heading(option), option.help, 27);
  if (!command.example.empty()) text += fmt::format("\nExample: gridwright {}\n", command.example);
  text.pop_back();
  return text;
}

}  // namespace gridwright::cli
