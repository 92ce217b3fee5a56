#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace gridwright::editor {

/// What is remembered of a level's file, which may since have changed or gone. Cheap to copy.
struct FileVersion {
  std::string checksum;  ///< Empty if there was no file, or it is not known.
  std::shared_ptr<const std::string> commented =
      std::make_shared<const std::string>();  ///< Its text, if that has comments.
};

FileVersion read_file_version(const std::string& path);

/// A file's stamp and then its version, taken before its level is read, so that a change in between is noticed.
struct FileSighting {
  explicit FileSighting(const std::string& path);

  std::int64_t stamp;
  FileVersion version;
};

}  // namespace gridwright::editor
