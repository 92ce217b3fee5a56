#include "tests/support/paths.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "engine/platform/files.hpp"

namespace gridwright::testing {

namespace fs = std::filesystem;

std::string source_path(const std::string& relative) { return fs::path(GRIDWRIGHT_SOURCE_DIR) / relative; }
std::string built_path(const std::string& relative) { return fs::path(GRIDWRIGHT_BINARY_DIR) / relative; }

std::string shared_path(const std::string& relative) {
  const fs::path path = fs::path(source_path("../shared")) / relative;
  return fs::exists(path) ? path.lexically_normal() : "";
}

std::string conformance_path(const std::string& name) {
  if (const char* folder = std::getenv("GRIDWRIGHT_CONFORMANCE")) return fs::path(folder) / name;
  const std::string whole = shared_path("conformance/" + name);
  return whole.empty() ? source_path("tests/conformance/sample/" + name) : whole;
}

TemporaryFolder::TemporaryFolder() : path_(fs::temp_directory_path() / "gridwright-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& bytes) const {
  const fs::path file = *this / name;
  fs::create_directories(file.parent_path());
  if (const Result<Done> written = write_file(file, bytes); !written) throw std::runtime_error(written.error().text());
  return file;
}

}  // namespace gridwright::testing
