#include "engine/pictures/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridwright {
namespace {

struct Shade {
  std::uint32_t key = 0;
  double weight = 0;

  double channel(std::size_t which) const { return (key >> (8 * which)) & 0xFFU; }
};

struct ColourGroup {
  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::size_t widest = 0;
  double error = 0;  ///< Along the widest channel.
};

std::uint32_t key_of(Rgba pixel) {
  return std::uint32_t{pixel.red} | std::uint32_t{pixel.green} << 8U | std::uint32_t{pixel.blue} << 16U;
}

ColourGroup group_of(std::span<Shade> shades) {
  ColourGroup group{shades};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    double weight = 0;
    double sum = 0;
    for (const Shade& shade : shades) {
      weight += shade.weight;
      sum += shade.weight * shade.channel(channel);
    }
    group.mean[channel] = sum / weight;
    double error = 0;
    for (const Shade& shade : shades) {
      const double gap = shade.channel(channel) - group.mean[channel];
      error += shade.weight * gap * gap;
    }
    if (error > group.error) {
      group.error = error;
      group.widest = channel;
    }
  }
  return group;
}

}  // namespace

Palette::Palette(std::span<const Rgba> pixels, std::size_t most) {
  std::unordered_map<std::uint32_t, double> counts;
  for (const Rgba pixel : pixels) ++counts[key_of(pixel)];
  std::vector<Shade> shades;
  // Whole weights keep the sums exact, and the root keeps a wide floor from crowding out a small key's colour.
  for (const auto& [key, count] : counts) shades.push_back({key, std::ceil(std::sqrt(count))});
  if (shades.empty()) return;
  std::ranges::sort(shades, {}, &Shade::key);

  std::vector<ColourGroup> groups{group_of(shades)};
  while (groups.size() < most) {
    ColourGroup& worst = *std::ranges::max_element(groups, {}, &ColourGroup::error);
    if (worst.error == 0) break;
    const std::span<Shade> whole = worst.shades;
    const auto is_low = [&](const Shade& shade) { return shade.channel(worst.widest) <= worst.mean[worst.widest]; };
    const auto low = static_cast<std::size_t>(std::partition(whole.begin(), whole.end(), is_low) - whole.begin());
    worst = group_of(whole.first(low));
    groups.push_back(group_of(whole.subspan(low)));
  }
  for (const ColourGroup& group : groups) {
    for (const Shade& shade : group.shades) indices_[shade.key] = static_cast<std::uint8_t>(colours_.size());
    const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(std::lround(group.mean[channel])); };
    colours_.push_back({mean(0), mean(1), mean(2)});
  }
}

std::uint8_t Palette::index_of(Rgba pixel) const { return indices_.at(key_of(pixel)); }

}  // namespace gridwright
