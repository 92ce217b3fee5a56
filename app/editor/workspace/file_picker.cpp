#include "app/editor/workspace/file_picker.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {

using Kind = FileRequest::Kind;

FilePicker::FilePicker(const FileRequest& request)
    : name(request.name), kind_(request.kind), extensions_(request.extensions) {
  std::error_code error;
  folder_ = fs::current_path(error);
  go_to(fs::is_directory(request.folder, error) ? request.folder : ".");
}

std::string resolve_typed_path(const std::string& path, const std::string& folder) {
  const std::optional<std::string> home = home_folder();
  const bool from_home = home && (path == "~" || fs::path(path).string().starts_with("~/"));
  const fs::path full = (fs::path(folder) / (from_home ? *home + path.substr(1) : path)).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

void FilePicker::go_to(const std::string& path) {
  const std::string folder = resolve(path);
  std::error_code error;
  fs::directory_iterator entry(folder, error);
  would_replace.clear();
  complaint = error ? "Cannot open " + folder + ": " + error.message() : "";
  if (error) return;
  folder_ = folder;
  entries_.clear();
  several.clear();
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    std::error_code unreadable;
    const Entry found{entry->path().filename(), entry->is_directory(unreadable), entry->file_size(unreadable)};
    const bool is_wanted =
        found.is_folder || std::ranges::count(extensions_, lower_case(entry->path().extension().string())) > 0;
    if (shows_all_ || (is_wanted && !found.name.starts_with('.'))) entries_.push_back(found);
  }
  std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
    return a.is_folder != b.is_folder ? a.is_folder : natural_less(a.name, b.name);
  });
}

void FilePicker::make_subfolder(const std::string& subfolder) {
  const Result<Done> made = make_folder(resolve(subfolder));
  if (made) return go_to(subfolder);
  complaint = made.error().text();
}

void FilePicker::toggle(const std::string& file) {
  if (std::error_code error; several.empty() && name != file && fs::is_regular_file(resolve(name), error))
    several.push_back(resolve(name));
  name.clear();
  const std::string path = resolve("./" + file);
  if (std::erase(several, path) == 0) several.push_back(path);
}

void FilePicker::show_all(bool all) {
  shows_all_ = all;
  go_to(".");
}

std::optional<std::string> FilePicker::accept() {
  const auto complain = [this](std::string text) {
    complaint = std::move(text);
    return std::nullopt;
  };
  std::error_code error;
  std::string path = resolve(name);
  complaint.clear();
  if (kind_ == Kind::new_folder) {
    if (name.empty()) return complain("Type a name for the new folder.");
    if (fs::exists(path, error) && !fs::is_empty(path, error))
      return complain("That name is taken. Choose a new or an empty folder.");
    return path;
  }
  if (fs::is_directory(path, error)) {
    if (kind_ == Kind::open_folder || (kind_ == Kind::open_file_or_folder && name.empty())) return path;
    if (name.empty()) return complain(kind_ == Kind::save_file ? "Type a name." : "Choose a file.");
    go_to(std::exchange(name, ""));
    return std::nullopt;
  }
  if (kind_ == Kind::open_folder) return complain("There is no folder " + path);
  if (kind_ != Kind::save_file)
    return fs::exists(path, error) ? std::optional(path) : complain("There is no file " + path);

  if (std::ranges::count(extensions_, lower_case(fs::path(path).extension().string())) == 0)
    path += extensions_.front();
  if (!fs::is_directory(fs::path(path).parent_path(), error))
    return complain("There is no folder " + fs::path(path).parent_path().string());
  if (fs::exists(path, error) && std::exchange(would_replace, path) != path) return std::nullopt;
  return path;
}

}  // namespace gridwright::editor
