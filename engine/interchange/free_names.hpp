#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace gridwright {

/// Hands out paths in a folder that nothing has yet, whatever their case.
class FreeNames {
 public:
  explicit FreeNames(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Both are from the folder. A name that is taken gets a number.
  std::string take(const std::string& wanted);

 private:
  std::filesystem::path folder_;
  std::set<std::filesystem::path> listed_;
  std::set<std::string> taken_;
};

}  // namespace gridwright
