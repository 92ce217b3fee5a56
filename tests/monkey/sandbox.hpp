#pragma once

#include <functional>
#include <string>

#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// A scratch folder, and a child process that the kernel's Landlock keeps to it: the child can change nothing outside
/// the folder and can start no program. The folder is its home, its working folder and its copy of the editor's data.
class Sandbox {
 public:
  struct Ending {
    bool is_clean = false;  ///< No crash, hang, leak, sanitizer's report or failed expectation.
    std::string log;        ///< What the child gave to `note`, however it ended.
    double cpu_seconds = 0;
  };

  /// Whether this kernel has Landlock. Without it, `run` runs nothing and fails.
  static bool is_possible();

  Sandbox();
  const std::string& path() const { return path_; }
  Ending run(const std::function<void()>& body) const;

  /// In the child: adds a line to the log. A child that notes nothing for two minutes counts as hung.
  static void note(const std::string& line);
  /// In the child: fails it if memory has leaked, in a build that can tell.
  static void check_for_leaks();

 private:
  TemporaryFolder around_;
  std::string path_;
};

}  // namespace gridwright::testing
