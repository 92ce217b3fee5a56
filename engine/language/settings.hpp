#pragma once

#include "engine/language/syntax.hpp"

namespace gridwright::language {

/// Takes note of a setting on this line, if it is one of `Settings`. Gives what is wrong with its value.
std::optional<std::string> apply_setting(std::string_view name, std::string_view value, int line, Settings& settings);

}  // namespace gridwright::language
