#include "app/cli/diff_pairing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {
namespace {

using Keys = std::vector<std::string>;
using Entries = std::vector<DiffSide::Entry>;

/// Which of the old version's levels each of the new version's is.
struct Partners {
  std::vector<std::optional<std::size_t>> of_new;
  std::vector<bool> is_taken;

  Partners(std::size_t before, std::size_t after) : of_new(after), is_taken(before) {}

  /// Pairs, in order, those that are still single and have the same key.
  void match(const Keys& before, const Keys& after) {
    std::multimap<std::string_view, std::size_t> single;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (!is_taken[i]) single.emplace(before[i], i);
    }
    for (std::size_t i = 0; i < after.size(); ++i) {
      const auto twin = single.lower_bound(after[i]);
      if (of_new[i] || twin == single.end() || twin->first != after[i]) continue;
      of_new[i] = twin->second;
      is_taken[twin->second] = true;
      single.erase(twin);
    }
  }
};

/// The longest run of levels that are still in their old order has stayed, and the others have moved.
OrderChange order_change(Keys before, Keys after, const Partners& partners) {
  const auto& old_place = partners.of_new;
  std::vector<std::size_t> run_ends;  // For each length, where the run that ends lowest does.
  std::vector<std::optional<std::size_t>> previous(after.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (!old_place[i]) continue;
    const auto end =
        std::ranges::lower_bound(run_ends, *old_place[i], {}, [&](std::size_t j) { return *old_place[j]; });
    if (end != run_ends.begin()) previous[i] = *(end - 1);
    (end == run_ends.end() ? run_ends.emplace_back() : *end) = i;
  }
  std::vector<bool> stays(after.size());
  for (auto i = run_ends.empty() ? std::nullopt : std::optional(run_ends.back()); i; i = previous[*i]) stays[*i] = true;

  OrderChange order{std::move(before), std::move(after)};
  for (std::size_t i = 0; i < stays.size(); ++i) {
    if (old_place[i] && !stays[i]) order.moves.push_back({order.after[i], *old_place[i] + 1, i + 1});
  }
  return order;
}

/// From the surest sign that two levels are one to the weakest.
std::array<Keys, 5> pairing_keys(const Entries& entries) {
  std::array<Keys, 5> keys;
  for (const DiffSide::Entry& entry : entries) {
    const std::string content = std::to_string(entry.content);
    const bool is_numbered = !entry.has_own_name && entry.number != 0;
    const std::string name = is_numbered ? std::to_string(entry.number) : entry.name;
    const std::string both = content + " " + (is_numbered ? "" : name);
    keys[0].push_back(fmt::format("{} {}", keys[0].size(), both));
    keys[1].push_back(both);
    keys[2].push_back(fs::path(entry.file).filename().string() + "/" + name);
    keys[3].push_back(name);
    keys[4].push_back(content);
  }
  return keys;
}

/// The share of cells that are the same, from the top left corner.
double likeness_of(const Board& a, const Board& b) {
  const Size both{std::max(a.size().width, b.size().width), std::max(a.size().height, b.size().height)};
  unsigned same = 0;
  for (unsigned i = 0; i < both.area(); ++i) same += a.at(both.cell(i)) == b.at(both.cell(i)) ? 1U : 0U;
  return static_cast<double>(same) / both.area();
}

/// A game's maps have no names, and their numbers shift, so one that was edited is known by its looks.
void match_alike(const Entries& before, const Entries& after, Partners& partners) {
  constexpr double kLeastLikeness = 0.7;
  constexpr std::size_t kMostCompared = 10'000;
  const auto singles = static_cast<std::size_t>(std::ranges::count(partners.is_taken, false));
  if (singles * (singles + after.size() - std::min(before.size(), after.size())) > kMostCompared) return;
  std::vector<std::tuple<double, std::size_t, std::size_t>> candidates;
  for (std::size_t i = 0; i < after.size(); ++i) {
    for (std::size_t old = 0; old < before.size() && !partners.of_new[i]; ++old) {
      const double likeness = partners.is_taken[old] ? 0 : likeness_of(before[old].level->board, after[i].level->board);
      if (likeness >= kLeastLikeness) candidates.emplace_back(-likeness, i, old);
    }
  }
  std::ranges::sort(candidates);
  for (const auto& [unlikeness, i, old] : candidates) {
    if (partners.of_new[i] || partners.is_taken[old]) continue;
    partners.of_new[i] = old;
    partners.is_taken[old] = true;
  }
}

Keys level_names(const Entries& entries) {
  Keys names;
  for (const DiffSide::Entry& entry : entries) names.push_back(entry.name);
  return names;
}

}  // namespace

Pairing pair_levels(const DiffSide& old_side, const DiffSide& new_side) {
  const Entries& before = old_side.levels;
  const Entries& after = new_side.levels;
  const auto old_keys = pairing_keys(before);
  const auto new_keys = pairing_keys(after);
  Partners partners(before.size(), after.size());
  const bool are_games = old_side.is_game && new_side.is_game;
  for (std::size_t i = 0; i < old_keys.size(); ++i) {
    const bool is_by_name = i == 2 || i == 3;
    if (!are_games || !is_by_name) partners.match(old_keys.at(i), new_keys.at(i));
  }
  if (are_games) match_alike(before, after, partners);
  // What is paired from here on is a guess, and so says nothing of the order.
  Pairing pairing{{}, order_change(level_names(before), level_names(after), partners)};
  if (before.size() == after.size()) partners.match(Keys(before.size()), Keys(after.size()));

  for (std::size_t i = 0; i < after.size(); ++i) {
    const std::optional<std::size_t> old = partners.of_new[i];
    pairing.pairs.emplace_back(old ? &before[*old] : nullptr, &after[i]);
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!partners.is_taken[i]) pairing.pairs.emplace_back(&before[i], nullptr);
  }
  return pairing;
}

OrderChange order_of_files(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  Partners partners(before.size(), after.size());
  partners.match(before, after);
  OrderChange order = order_change(before, after, partners);
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (!partners.of_new[i]) order.moves.push_back({after[i], 0, i + 1});
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!partners.is_taken[i]) order.moves.push_back({before[i], i + 1, 0});
  }
  return order;
}

}  // namespace gridwright::cli
