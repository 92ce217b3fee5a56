#pragma once

#include <string>
#include <vector>

namespace gridwright::cli {

/// What `check` found of one level, of a file that it could not read, or of one of a project's own files.
struct CheckedCase {
  enum class Kind { checked, unread, skipped, project };

  std::string name;
  std::string file;
  std::vector<std::string> problems{};
  Kind kind = Kind::checked;
  double seconds = 0;
  std::string why_skipped = "interrupted";
};

/// Well-formed XML, whatever bytes the names have.
std::string junit_text(const std::vector<CheckedCase>& cases, const std::string& suite);

}  // namespace gridwright::cli
