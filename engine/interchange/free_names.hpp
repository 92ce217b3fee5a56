#pragma once

#include <set>
#include <string>

#include "engine/platform/filesystem.hpp"

namespace gridwright {

/// Hands out paths in a folder that nothing has yet, whatever their case.
class FreeNames {
 public:
  explicit FreeNames(fs::path folder) : folder_(std::move(folder)) {}

  /// Both are from the folder. A name that is taken gets a number.
  std::string take(const std::string& wanted);

 private:
  fs::path folder_;
  std::set<fs::path> listed_;
  std::set<std::string> taken_;
};

}  // namespace gridwright
