#include "engine/base/spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kLongestCompared = 64;

std::string compared_form(std::string_view name) { return lower_case(name.substr(0, kLongestCompared)); }

/// Two letters that have changed places count as one edit. Gives `enough` for that or more.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t enough) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= enough) return enough;
  std::array<std::array<std::uint8_t, kLongestCompared + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    std::size_t least = row[0] = static_cast<std::uint8_t>(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      int edits = std::min({above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        edits = std::min(edits, rows[(i + 1) % 3][j - 2] + 1);
      row[j] = static_cast<std::uint8_t>(edits);
      least = std::min<std::size_t>(least, row[j]);
    }
    if (least >= enough) return enough;
  }
  return std::min<std::size_t>(rows[a.size() % 3][b.size()], enough);
}

}  // namespace

const std::string* nearest_name(std::string_view name, const std::vector<std::string>& valid) {
  const std::string wanted = compared_form(name);
  const std::string* nearest = nullptr;
  std::size_t least = 3 * kLongestCompared;
  for (const std::string& candidate : valid) {
    const std::string known = compared_form(candidate);
    // An abbreviation is nearer than any misspelling, however many letters it lacks.
    const std::size_t handicap = !wanted.empty() && known.starts_with(wanted) ? 0 : kLongestCompared;
    if (handicap >= least) continue;
    const std::size_t distance = handicap + edit_distance(wanted, known, least - handicap);
    if (distance < least) {
      nearest = &candidate;
      least = distance;
    }
  }
  return nearest;
}

std::optional<std::string> likely_slip(std::string_view kind, std::string_view name,
                                       const std::vector<std::string>& valid) {
  if (name.size() < 3 || std::ranges::count(valid, name) > 0) return std::nullopt;
  const std::string wanted = compared_form(name);
  const std::size_t too_many = name.size() < 8 ? 2 : 3;
  for (const std::string& candidate : valid) {
    if (edit_distance(wanted, compared_form(candidate), too_many) < too_many)
      return unknown_name(kind, name, {candidate});
  }
  return std::nullopt;
}

std::optional<Error> unknown_key(const Value& object, const std::string& path, const std::vector<std::string>& known) {
  for (const Value::Member& member : object.members()) {
    if (std::ranges::count(known, member.key) == 0)
      return Error{"", pointer_to(path, member.key), unknown_name("key", member.key, known)};
  }
  return std::nullopt;
}

}  // namespace gridwright
