#include "engine/interchange/new_project.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/file_changes.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

Result<Done> add_template_files(const fs::path& root, const fs::path& within, std::vector<FileChange>& changes) {
  for (const fs::path& path : folder_entries(root / within)) {
    if (path.filename().string().starts_with('.')) continue;
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(path, error))) {
      if (Result<Done> added = add_template_files(root, within / path.filename(), changes); !added) return added;
      continue;
    }
    Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    changes.push_back({(within / path.filename()).generic_string(), file_text(*std::move(bytes))});
  }
  return Done{};
}

}  // namespace

std::vector<ProjectTemplate> list_templates(const std::string& templates) {
  const Result<Value> read = read_json_file(fs::path(templates) / "index.json");
  const Value index = read ? *read : Value();
  std::vector<std::string> names;
  for (const Value::Member& member : index.members()) names.push_back(member.key);
  for (const fs::path& path : folder_entries(templates)) {
    if (index.find(path.filename().string()) == nullptr) names.push_back(path.filename());
  }
  std::vector<ProjectTemplate> found;
  for (const std::string& name : names) {
    const std::string folder = fs::path(templates) / name;
    if (!is_project(folder)) continue;
    const auto project = load_project(folder);
    found.push_back({name, project && !(*project)->name.empty() ? (*project)->name : name, index[name].text(), folder});
  }
  return found;
}

std::string name_of_folder(const std::string& folder) {
  std::error_code error;
  const fs::path full = (fs::absolute(folder, error) / "").lexically_normal();
  return replace_invalid_utf8(full.parent_path().filename().string());
}

Result<Done> check_new_project_folder(const std::string& folder) {
  std::error_code error;
  if (folder.empty()) return Error{"", "", "a project needs a folder"};
  if (!fs::exists(folder, error)) return Done{};
  if (!fs::is_directory(folder, error)) return Error{folder, "", "this is a file, and a project needs a folder"};
  if (is_project(folder)) return Error{folder, "", "there is a project here already"};
  // A project has only the levels that it lists, so these would drop out of sight.
  const Result<std::vector<std::string>> files = list_pack(folder);
  const auto is_level = [](const std::string& path) {
    return static_cast<bool>(load_levels(path, {}, standard_catalog()));
  };
  if (files && std::ranges::any_of(*files, is_level))
    return Error{folder, "", "it holds levels: make a project of those, or choose another folder"};
  return Done{};
}

Result<std::string> new_project(const std::string& folder, const std::string& template_folder,
                                const std::string& name) {
  if (const Result<Done> free = check_new_project_folder(folder); !free) return free.error();
  const auto model = load_project(template_folder);
  if (!model) return model.error();
  std::vector<FileChange> changes;
  if (const Result<Done> added = add_template_files((*model)->folder, "", changes); !added) return added.error();
  Project project = **model;
  project.name = name.empty() ? name_of_folder(folder) : replace_invalid_utf8(name);
  for (FileChange& change : changes) {
    const fs::path wanted = fs::path(folder) / change.file;
    const std::string path = file_named(wanted.parent_path(), wanted.filename().string());
    if (std::error_code error; fs::exists(fs::symlink_status(path, error)))
      return Error{path, "", "the file is there already, so nothing was written; choose another folder"};
    if (lower_case(change.file) == kProjectFileName)
      change = {std::string(kProjectFileName), file_text(write_project(project, *change.text))};
  }
  if (const Result<Done> written = change_files(folder, changes); !written) return written.error();
  return (fs::path(folder) / kProjectFileName).string();
}

}  // namespace gridwright
