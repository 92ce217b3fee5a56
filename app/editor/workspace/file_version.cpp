#include "app/editor/workspace/file_version.hpp"

#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"

namespace gridwright::editor {

FileSighting::FileSighting(const std::string& path) : stamp(file_stamp(path)), version(read_file_version(path)) {}

FileVersion read_file_version(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return {};
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return {};
  return {checksum_of(*bytes), std::make_shared<const std::string>(commented_text(path))};
}

}  // namespace gridwright::editor
