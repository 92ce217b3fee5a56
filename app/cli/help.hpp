#pragma once

#include <string>
#include <vector>

#include "app/cli/command.hpp"

namespace gridwright::cli {

/// Such as "gridwright convert FILE... -o PATH [options]".
std::string usage_line(const Command& command);
/// Such as "-o, --output PATH".
std::string option_heading(const Option& option);

/// What `--help` prints, with no line end after the last line.
std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace gridwright::cli
