#pragma once

#include <string_view>

namespace gridwright {

/// Under Judge::submove, judges what has happened since the last Arrival. It is left out where nothing can have.
inline constexpr std::string_view kVerdictSystem = "verdict";
inline constexpr std::string_view kWinSystem = "win";
inline constexpr std::string_view kLoseSystem = "lose";

}  // namespace gridwright
