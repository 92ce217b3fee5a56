#include "engine/language/settings.hpp"

#include <algorithm>
#include <charconv>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::language {
namespace {

constexpr int kLargestScreen = 2048;

/// PuzzleScript takes any time above nothing.
std::optional<double> seconds_in(std::string_view text, bool is_lenient) {
  while (text.starts_with('0') && text.size() > 1) text.remove_prefix(1);
  const Result<Value> value =
      parse_json((text.starts_with('.') ? "0" : "") + std::string(text) + (text.ends_with('.') ? "0" : ""));
  if (value && is_lenient && value->number() > 0) return std::clamp(value->number(), 0.001, 3600.0);
  if (!value || value->number() < 0.001 || value->number() > 3600) return std::nullopt;
  return value->number();
}

std::optional<Size> screen_in(std::string_view text) {
  const auto side = [](std::string_view part) {
    const std::string_view digits = trim(part);
    int cells = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), cells);
    return cells <= kLargestScreen ? cells : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const Size size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace

std::optional<std::string> apply_setting(std::string_view name, std::string_view value, int line, Settings& settings) {
  if (name == "run_rules_on_level_start") settings.run_rules_on_level_start = line;
  if (name == "require_player_movement") settings.require_player_movement = line;
  settings.noundo |= name == "noundo";
  settings.norestart |= name == "norestart";
  settings.noaction |= name == "noaction";
  settings.as_puzzlescript |= name == "as_puzzlescript";
  if (name == "realtime_interval") {
    settings.realtime_interval = seconds_in(value, settings.as_puzzlescript);
    if (!settings.realtime_interval) return "the interval must be a number of seconds from 0.001 to 3600";
  } else if (name == "flickscreen" || name == "zoomscreen") {
    std::optional<Size>& screen = name == "flickscreen" ? settings.flickscreen : settings.zoomscreen;
    screen = screen_in(value);
    if (!screen) return "a screen's size is its width and height in cells, as in 12x8";
  }
  return std::nullopt;
}

}  // namespace gridwright::language
