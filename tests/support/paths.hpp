#pragma once

#include <string>

namespace gridwright::testing {

std::string source_path(const std::string& relative);
std::string built_path(const std::string& relative);

/// A file or folder under `shared`, which may lie beside the checkout. Empty if it is not there.
std::string shared_path(const std::string& relative);

/// A conformance file: from GRIDWRIGHT_CONFORMANCE, else from `shared`, else the sample kept in the project.
std::string conformance_path(const std::string& name);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  /// Makes a file in it, and returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;

 private:
  std::string path_;
};

}  // namespace gridwright::testing
