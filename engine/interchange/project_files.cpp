#include "engine/interchange/project_files.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/platform/file_changes.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

/// With links followed in its folder, so that one place has one name.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error);
  const fs::path folder = fs::weakly_canonical(full.parent_path(), error);
  return ((error ? full.parent_path() : folder) / full.filename()).lexically_normal();
}

std::string path_from(const std::string& folder, const std::string& file) {
  return file == kProjectFileName ? file_named(folder, file) : (fs::path(folder) / file).lexically_normal().string();
}

class RememberedProjects {
 public:
  Result<std::shared_ptr<const Project>> load(const std::string& folder) {
    const std::scoped_lock lock(mutex_);
    const auto is_fresh = [](const auto& file) { return file_stamp(file.first) == file.second; };
    for (const Entry& entry : entries_) {
      if (entry.project->folder == folder && std::ranges::all_of(entry.stamps, is_fresh)) return entry.project;
    }
    Entry entry;
    const ProjectFiles files = [&](const std::string& file) {
      const std::string path = path_from(folder, file);
      entry.stamps.emplace_back(path, file_stamp(path));
      return read_file(path);
    };
    Result<Project> project = read_within_memory([&] { return parse_project(files, folder); });
    if (!project)
      return project.error().file.empty() ? project.error().in_file(entry.stamps.back().first) : project.error();
    entry.project = std::make_shared<const Project>(*std::move(project));
    entries_.push_front(entry);
    if (entries_.size() > kMost) entries_.pop_back();
    return entry.project;
  }

 private:
  static constexpr std::size_t kMost = 4;
  struct Entry {
    std::shared_ptr<const Project> project;
    std::vector<std::pair<std::string, std::int64_t>> stamps;
  };

  std::mutex mutex_;
  std::deque<Entry> entries_;
};

fs::path linked_file(const std::string& link, const std::string& level_path) {
  return real_path(level_path).parent_path() / tidy_path(link);
}

}  // namespace

bool is_project(const std::string& path) {
  std::error_code error;
  const bool is_folder = fs::is_directory(path, error);
  if (!is_folder && lower_case(fs::path(path).filename().string()) != kProjectFileName) return false;
  // A project's first files may be all that a killed program has yet to write.
  if (is_folder && !finish_file_changes(path)) return true;
  const std::string file = is_folder ? file_named(path, kProjectFileName) : path;
  if (!fs::is_regular_file(file, error)) return false;
  const Result<std::string> bytes = read_file(file);
  if (!bytes) return true;
  std::string text = *bytes;
  std::erase(text, '\0');
  return text.find(kProjectFormat) != std::string::npos;
}

std::string project_folder(const std::string& folder_or_file) {
  std::error_code error;
  if (!fs::is_directory(folder_or_file, error)) return real_path(folder_or_file).parent_path();
  return real_path(fs::path(folder_or_file) / kProjectFileName).parent_path();
}

Result<std::shared_ptr<const Project>> load_project(const std::string& folder_or_file) {
  static RememberedProjects remembered;
  const std::string folder = project_folder(folder_or_file);
  if (const Result<bool> finished = finish_file_changes(folder); !finished) return finished.error();
  return remembered.load(folder);
}

std::string path_in(const Project& project, const std::string& file) { return path_from(project.folder, file); }

std::string file_in(const Project& project, const std::string& path) {
  return real_path(path).lexically_relative(project.folder).generic_string();
}

std::string link_from(const Project& project, const std::string& file) {
  const fs::path from = (fs::path(project.folder) / file).lexically_normal().parent_path();
  return (fs::path(project.folder) / kProjectFileName).lexically_relative(from).generic_string();
}

std::string linked_project_folder(const std::string& link, const std::string& level_path) {
  return project_folder(linked_file(link, level_path));
}

std::vector<std::string> unlisted_files(const Project& project) {
  std::set<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(project.folder, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::error_code unreadable;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(entry->path().extension().string()) == ".json" && entry->is_regular_file(unreadable) &&
               entry->path().stem().extension().string() != ".playtest" && !entry->is_symlink(unreadable)) {
      files.insert(entry->path().lexically_relative(project.folder).generic_string());
    }
  }
  for (const ListedLevel& level : project.levels) files.erase(level.file);
  return {files.begin(), files.end()};
}

Result<Level> level_from_file_value(const Value& document, const std::string& path, const Catalog& catalog,
                                    const std::shared_ptr<const Project>& edited) {
  const std::string link = document["format"] == kLevelFormat ? project_link(document) : "";
  if (link.empty() || path.empty()) return with_art_located(level_from_value(document, catalog), path);
  const fs::path file = linked_file(link, path);
  if (lower_case(file.filename().string()) != kProjectFileName)
    return Error{"", "/project", "must be the path of a " + std::string(kProjectFileName) + ", not " + excerpt(link)};
  if (edited != nullptr && edited->folder == project_folder(file))
    return with_art_located(level_in_project(document, edited, catalog), path);
  const Result<bool> was_unfinished = finish_file_changes(project_folder(file));
  if (was_unfinished && *was_unfinished) {
    const Result<Value> finished = read_json_file(path);
    return finished ? level_from_file_value(*finished, path, catalog) : finished.error();
  }
  const auto project = load_project(file);
  if (!project) return Error{"", "/project", "its project cannot be read: " + project.error().text()};
  return with_art_located(level_in_project(document, *project, catalog), path);
}

Level placed_at(Level level, const std::string& path) {
  if (!level.membership) return with_art_from(std::move(level), path);
  const Project& project = *level.membership->project;
  const std::string file = file_in(project, path);
  if (file.starts_with("../") && std::ranges::count(project.levels, file, &ListedLevel::file) == 0)
    return with_art_from(standalone(with_project_art(std::move(level))), path);
  level = with_art_from(std::move(level), path);
  if (project_folder(linked_file(level.membership->link, path)) != project.folder)
    level.membership->link = link_from(project, file);
  return level;
}

std::vector<Error> project_warnings(const Project& project) {
  std::vector<Error> warnings;
  for (const Value::Member& member : project.unread.members()) {
    if (member.key == "$schema" || member.key == kPuzzleScriptKey) continue;
    warnings.push_back({path_in(project, std::string(kProjectFileName)), pointer_to("", member.key),
                        unknown_name("key", member.key, project_keys())});
  }
  if (project.art_error) warnings.push_back(*project.art_error);
  return warnings;
}

}  // namespace gridwright
