#include "engine/base/edited_lines.hpp"

#include <map>
#include <string_view>

namespace gridwright {

std::vector<int> follow_lines(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  const auto [head, tail] = shared_ends(before, after);
  std::vector<int> moved(before.size() + 1);
  for (std::size_t line = 1; line <= head; ++line) moved[line] = static_cast<int>(line);
  for (std::size_t i = 0; i < tail; ++i) moved[before.size() - i] = static_cast<int>(after.size() - i);

  // In between, a line is known by its text.
  std::multimap<std::string_view, std::size_t> unclaimed;
  for (std::size_t line = head + 1; line + tail <= after.size(); ++line) unclaimed.emplace(after[line - 1], line);
  std::vector<bool> is_claimed(after.size() + 1);
  for (std::size_t line = head + 1; line + tail <= before.size(); ++line) {
    const auto same = unclaimed.lower_bound(before[line - 1]);
    if (same == unclaimed.end() || same->first != before[line - 1]) continue;
    moved[line] = static_cast<int>(same->second);
    is_claimed[same->second] = true;
    unclaimed.erase(same);
  }
  // One that was edited still comes after the line that it came after.
  std::size_t previous = head;
  for (std::size_t line = head + 1; line + tail <= before.size(); ++line) {
    if (moved[line] == 0 && previous + tail < after.size() && !is_claimed[previous + 1]) {
      moved[line] = static_cast<int>(previous + 1);
      is_claimed[previous + 1] = true;
    }
    if (moved[line] != 0) previous = static_cast<std::size_t>(moved[line]);
  }
  return moved;
}

int follow_line(const std::vector<std::string>& before, const std::vector<std::string>& after, int line) {
  return line >= 1 && line <= std::ssize(before) ? follow_lines(before, after)[static_cast<std::size_t>(line)] : 0;
}

}  // namespace gridwright
