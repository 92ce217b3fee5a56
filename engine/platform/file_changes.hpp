#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/base/result.hpp"

/// Changes to several files of one folder that happen together or not at all. All of them are first written to one
/// hidden journal, so that a program that is killed halfway leaves what the next one needs to finish.
namespace gridwright {

/// A file's bytes. Null where there is no file.
using FileText = std::shared_ptr<const std::string>;
FileText file_text(std::string bytes);
bool same_text(const FileText& a, const FileText& b);
Result<FileText> read_file_if_there(const std::string& path);

struct FileChange {
  std::string file;  ///< From the folder. It must lie inside, and not be hidden.
  FileText text;     ///< Null removes it.
};

/// Refuses a file that is hidden or outside the folder, as a journal may come with someone else's project.
Result<Done> check_changeable(const std::string& folder, const std::string& file);

/// Makes missing folders. After a failure every file is as it was.
Result<Done> change_files(const std::string& folder, const std::vector<FileChange>& changes);

/// Call before reading the folder. Returns whether a change was unfinished. A file that someone has written since is
/// kept beside the new one, as NAME.conflict.
Result<bool> finish_file_changes(const std::string& folder);

}  // namespace gridwright
