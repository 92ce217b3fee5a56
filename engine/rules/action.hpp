#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"

namespace gridwright {

/// The first four are in the order of kDirections.
enum class Action : std::uint8_t { up, down, left, right, use_key, pick_up, wait };

inline constexpr std::array<Action, 7> kActions{Action::up,      Action::down,    Action::left, Action::right,
                                                Action::use_key, Action::pick_up, Action::wait};

constexpr bool is_direction(Action action) { return action <= Action::right; }

std::string_view action_name(Action action);

/// Takes a name in any letter case, or a number from 0 to 6.
Result<Action> parse_action(std::string_view text);

/// Actions separated by commas or spaces.
Result<std::vector<Action>> parse_actions(std::string_view text);
/// Their names with commas between, as `parse_actions` reads them.
std::string actions_text(std::span<const Action> actions);

}  // namespace gridwright
