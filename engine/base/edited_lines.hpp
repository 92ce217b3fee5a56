#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace gridwright {

/// How many items two sequences share at their starts, and then at their ends.
template <class Sequence>
std::pair<std::size_t, std::size_t> shared_ends(const Sequence& a, const Sequence& b) {
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t head = 0;
  while (head < most && a[head] == b[head]) ++head;
  std::size_t tail = 0;
  while (head + tail < most && a[a.size() - 1 - tail] == b[b.size() - 1 - tail]) ++tail;
  return {head, tail};
}

/// Where each of the lines of one text is in an edited text, or 0 if it is gone. Lines count from 1, so the first entry
/// means nothing.
std::vector<int> follow_lines(const std::vector<std::string>& before, const std::vector<std::string>& after);
/// The same for one line, which need not exist.
int follow_line(const std::vector<std::string>& before, const std::vector<std::string>& after, int line);

}  // namespace gridwright
