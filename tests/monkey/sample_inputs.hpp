#pragma once

#include <string>
#include <vector>

#include "engine/mechanisms/random.hpp"

/// What the monkey is given to open and to type.
namespace gridwright::testing {

template <class List>
const auto& one_of(const List& list, Mulberry32& random) {
  return *(std::begin(list) + random.below(static_cast<std::uint32_t>(std::size(list))));
}

/// Writes files of every kind into the working folder, sound and unsound, and returns their paths.
std::vector<std::string> write_sample_inputs(Mulberry32& random);

/// Often one that trips up a format string, an ImGui label or a file name.
std::string any_name(Mulberry32& random);
/// Often at or past the end of some range.
std::string any_number(Mulberry32& random);
std::string any_filter(Mulberry32& random);
/// A line of rules, sound or half typed.
std::string any_rule(Mulberry32& random);
std::string any_recipe(Mulberry32& random);

}  // namespace gridwright::testing
