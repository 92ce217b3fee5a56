#pragma once

#include <string>
#include <vector>

namespace gridwright::cli {

/// What `check` found of one level, or of a file that it could not read.
struct CheckedCase {
  enum class Kind { checked, unread, skipped };

  std::string name;
  std::string file;
  std::vector<std::string> problems{};
  Kind kind = Kind::checked;
  double seconds = 0;
};

/// Well-formed XML, whatever bytes the names have.
std::string junit_text(const std::vector<CheckedCase>& cases, const std::string& suite);

}  // namespace gridwright::cli
