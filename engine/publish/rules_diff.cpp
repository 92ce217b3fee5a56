#include "engine/publish/rules_diff.hpp"

#include <algorithm>

namespace gridwright {
namespace {

using Lines = std::span<const std::string>;
using LinePair = std::pair<std::size_t, std::size_t>;

/// A longest common subsequence, as places in each. None for texts too long to compare each line with each.
std::vector<LinePair> common_lines(Lines before, Lines after) {
  constexpr std::size_t kMostPairs = 4'000'000;
  std::vector<LinePair> pairs;
  if (before.size() * after.size() > kMostPairs) return pairs;
  const std::size_t width = after.size() + 1;
  std::vector<int> lengths((before.size() + 1) * width);
  const auto length = [&](std::size_t i, std::size_t j) -> int& { return lengths[i * width + j]; };
  for (std::size_t i = before.size(); i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;)
      length(i, j) = before[i] == after[j] ? length(i + 1, j + 1) + 1 : std::max(length(i + 1, j), length(i, j + 1));
  }
  for (std::size_t i = 0, j = 0; i < before.size() && j < after.size();) {
    if (before[i] == after[j]) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
  return pairs;
}

}  // namespace

std::vector<LevelChange> diff_rules(Lines before, Lines after) {
  const auto first = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before = before.subspan(first);
  after = after.subspan(first);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  std::vector<LinePair> common = common_lines(before, after);
  common.emplace_back(before.size(), after.size());

  std::vector<LevelChange> changes;
  std::size_t i = 0;
  std::size_t j = 0;
  for (const auto& [before_end, after_end] : common) {
    while (i < before_end || j < after_end) {
      LevelChange change{.field = "rules"};
      if (i < before_end) {
        change.before = before[i];
        change.line_before = static_cast<int>(first + ++i);
      }
      if (j < after_end) {
        change.after = after[j];
        change.line_after = static_cast<int>(first + ++j);
      }
      if (change.before != change.after) changes.push_back(std::move(change));
    }
    ++i;
    ++j;
  }
  return changes;
}

}  // namespace gridwright
