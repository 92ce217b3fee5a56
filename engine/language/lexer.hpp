#pragma once

#include "engine/language/syntax.hpp"

namespace gridwright::language {

/// The tokens of each line, comments included.
std::vector<std::vector<Token>> tokenize(std::span<const std::string> lines, Diagnostics& diagnostics);

}  // namespace gridwright::language
