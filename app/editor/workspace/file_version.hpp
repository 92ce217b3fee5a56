#pragma once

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

}  // namespace gridwright::editor
