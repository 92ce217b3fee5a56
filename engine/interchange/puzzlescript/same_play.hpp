#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/language/program.hpp"

namespace gridwright::puzzlescript {

/// From each prefab that counts to the one that stands for it in another program.
using Renaming = std::map<std::string, std::string>;

/// The first line of `before` that `after` does not play alike, or 0 if they differ elsewhere. Nothing if they are the
/// same but for names and line numbers. For programs without braces and components.
std::optional<int> first_difference(const language::Program& before, const language::Program& after,
                                    const Renaming& renaming);

}  // namespace gridwright::puzzlescript
