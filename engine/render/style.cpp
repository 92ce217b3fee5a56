#include "engine/render/style.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

struct Hue {
  std::string_view name;
  double degrees;
};

/// Neighbours in this list are far apart on the wheel.
constexpr std::array<Hue, 9> kHues{{{"yellow", 47},
                                    {"blue", 215},
                                    {"red", 2},
                                    {"green", 128},
                                    {"purple", 272},
                                    {"cyan", 180},
                                    {"orange", 26},
                                    {"pink", 322},
                                    {"lime", 84}}};

/// Counts on from a start that depends on the name's stem, by its last letter or number.
std::uint32_t ordinal_of(std::string_view group) {
  const std::string_view word = group.substr(group.rfind(' ') + 1);
  for (std::uint32_t i = 0; i < kHues.size(); ++i) {
    if (word == kHues.at(i).name) return i;
  }
  constexpr std::array<std::string_view, 3> kStrengths{"medium", "strong", "weak"};
  if (const auto strength = std::ranges::find(kStrengths, word); strength != kStrengths.end()) {
    return 1 + static_cast<std::uint32_t>(strength - kStrengths.begin());
  }
  if (word.size() == 1 && word[0] >= 'a' && word[0] <= 'z') return static_cast<std::uint32_t>(word[0] - 'a');
  const std::size_t digits = group.find_last_not_of("0123456789") + 1;
  if (digits == group.size()) {
    return group.empty() ? 0 : fnv1a(group.substr(0, digits - 1)) % 1024 + static_cast<unsigned char>(group.back());
  }
  std::uint32_t number = 0;
  for (const char digit : group.substr(digits)) number = number * 10 + static_cast<std::uint32_t>(digit - '0');
  return (group.substr(0, digits) == "cloud " ? 2 : fnv1a(group.substr(0, digits)) % 1024) + number;
}

/// A regular polygon, or a star if every other vertex is drawn in.
std::vector<Vec2> ring(int vertices, double start_degrees, double inner = 1) {
  std::vector<Vec2> points;
  for (int i = 0; i < vertices; ++i) {
    const double angle = (start_degrees + 360.0 * i / vertices) * std::numbers::pi / 180;
    points.push_back(Vec2{std::sin(angle), -std::cos(angle)} * (i % 2 == 0 ? 1 : inner));
  }
  return points;
}

}  // namespace

BoardArt draw_board_overlays(const Style& style, const State& state) {
  BoardArt art;
  for (const BoardOverlay& overlay : style.board_overlays) {
    if (overlay.component == nullptr || state.world().count(overlay.component->id) > 0) overlay.draw(state, art);
  }
  return art;
}

std::vector<Error> unknown_group_rules(const TextureMap& map, const Style& style) {
  std::vector<std::string> known;
  known.reserve(style.group_rules.size());
  for (const GroupRule& rule : style.group_rules) known.push_back(rule.name);
  std::vector<Error> errors;
  for (std::size_t i = 0; map.group_rules && i < map.group_rules->size(); ++i) {
    const std::string& name = (*map.group_rules)[i];
    if (std::ranges::count(known, name) == 0)
      errors.push_back({"", pointer_to("/group_rules", i), unknown_name("group rule", name, known)});
  }
  return errors;
}

Rgba stable_colour(std::string_view group) {
  return from_hsv(kHues.at(ordinal_of(group) % kHues.size()).degrees, 0.72, 0.96);
}

std::vector<Vec2> stable_mark(std::string_view group) {
  // Eight marks against nine hues, so that groups which share a hue seldom share a mark.
  switch (ordinal_of(group) % 8) {
    case 0: return ring(12, 0);
    case 1: return ring(3, 0);
    case 2: return ring(4, 45);
    case 3: return ring(10, 0, 0.45);
    case 4: return ring(4, 0);
    case 5: return ring(8, 45, 0.35);
    case 6: return ring(3, 180);
    default: return {{-0.95, -0.35}, {0.95, -0.35}, {0.95, 0.35}, {-0.95, 0.35}};
  }
}

}  // namespace gridwright
