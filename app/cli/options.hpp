#pragma once

#include <span>

#include "app/cli/command.hpp"

namespace gridwright::cli {

/// Stores the words after a command's name in the targets of its options, or says what is wrong with them.
Result<Done> read_options(const std::vector<Option>& options, std::span<const std::string> words);

}  // namespace gridwright::cli
