#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/workspace/dialogs.hpp"

namespace gridwright::editor {

/// The absolute form of a path that is absolute, starts with "~", or starts from `folder`.
std::string resolve_typed_path(const std::string& path, const std::string& folder);

/// The file dialog without its drawing.
class FilePicker {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t bytes = 0;
  };

  explicit FilePicker(const FileRequest& request);

  const std::string& folder() const { return folder_; }
  /// Folders first, then the files of the wanted kinds.
  const std::vector<Entry>& entries() const { return entries_; }
  /// Takes a path from the present folder, an absolute one, or one that starts with "~".
  void go_to(const std::string& path);
  /// The absolute form of such a path.
  std::string resolve(const std::string& path) const { return resolve_typed_path(path, folder_); }
  void make_subfolder(const std::string& subfolder);
  void show_all(bool all);
  /// Adds a file of this folder to `several`, with the one already chosen, or takes it out.
  void toggle(const std::string& file);
  bool shows_all() const { return shows_all_; }

  /// Acts on `name` as Enter would. Returns the chosen path; or enters a folder, sets `complaint`, or sets
  /// `would_replace`, in which case accepting the same name again confirms.
  std::optional<std::string> accept();

  std::string name;
  std::vector<std::string> several;  ///< The paths of the files chosen together, where the request allows that.
  std::string complaint;
  std::string would_replace;

 private:
  FileRequest::Kind kind_;
  std::vector<std::string> extensions_;
  std::string folder_;
  std::vector<Entry> entries_;
  bool shows_all_ = false;
};

}  // namespace gridwright::editor
