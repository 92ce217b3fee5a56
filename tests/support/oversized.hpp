#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gridwright::testing {

/// A file that is past one of the limits.
struct Oversized {
  std::string name;     ///< Fit for a test's name.
  std::string refusal;  ///< Part of the message.
  std::function<std::string()> bytes;
};

/// At least one for each limit of each reader, a circle of prefabs, and small files that unfold into huge levels.
const std::vector<Oversized>& oversized_files();

}  // namespace gridwright::testing
