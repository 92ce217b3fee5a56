#include "engine/interchange/tiled/tiled_project.hpp"

#include <algorithm>

#include "engine/interchange/foreign/readers.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::foreign {
namespace {

using Paths = std::vector<fs::path>;

/// By name. A large folder's are remembered, so that reading all of its maps does not list it once for each.
Paths projects_in(const fs::path& folder) {
  constexpr std::size_t kLargeFolder = 500;
  thread_local std::map<fs::path, std::pair<std::int64_t, Paths>> remembered;
  const std::int64_t stamp = file_stamp(folder);
  if (const auto known = remembered.find(folder); known != remembered.end() && known->second.first == stamp)
    return known->second.second;
  Paths projects;
  std::size_t entries = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    ++entries;
    std::error_code unreadable;
    // Names that start with a dot are what other systems leave beside a copied file.
    if (entry->path().extension() == ".tiled-project" && !entry->path().filename().string().starts_with('.') &&
        entry->is_regular_file(unreadable))
      projects.push_back(entry->path());
  }
  std::ranges::sort(projects);
  if (entries >= kLargeFolder) remembered[folder] = {stamp, projects};
  return projects;
}

bool lists_folder(const Value& project, const std::string& path, const fs::path& folder) {
  const Value::List& listed = project["folders"].items();
  return listed.empty() || std::ranges::any_of(listed, [&](const Value& each) {
           const fs::path way = folder.lexically_relative(fs::path(path_from(path, each.text())).lexically_normal());
           return !way.empty() && *way.begin() != "..";
         });
}

}  // namespace

const Value* TiledProject::find(const std::string& name) {
  if (name.empty()) return nullptr;
  if (!std::exchange(is_loaded_, true) && !map_path_.empty()) load();
  const auto found = types_.find(name);
  return found == types_.end() ? nullptr : &found->second;
}

const Value* TiledProject::find_class(const std::string& name, std::string_view use) {
  const Value* type = find(name);
  if (type != nullptr && (*type)["type"] == "class" &&
      (!(*type)["useAs"].is_list() || std::ranges::count((*type)["useAs"].items(), Value(use)) > 0))
    return type;
  const auto old = object_types_.find(name);
  return old != object_types_.end() && (use == "object" || use == "tile") ? &old->second : nullptr;
}

/// The nearest project, in the map's folder or above, that lists the map's folder. Failing that, one beside the map.
void TiledProject::load() {
  std::error_code error;
  const fs::path home = fs::absolute(map_path_, error).lexically_normal().parent_path();
  std::vector<std::pair<std::string, Value>> beside;
  std::vector<std::pair<std::string, Value>> found;
  for (fs::path folder = home; found.empty(); folder = folder.parent_path()) {
    for (const fs::path& path : projects_in(folder)) {
      Value project;
      try {
        project = read_tiled_part(*file_, path, "project");
      } catch (const Refusal& refusal) {
        // Only one beside the map is surely the map's own.
        if (folder == home) throw;
        file_->notes.add("a Tiled project in a folder above is passed over", refusal.what());
        continue;
      }
      const bool is_listed = lists_folder(project, path, home);
      if (is_listed || folder == home) (is_listed ? found : beside).emplace_back(path, std::move(project));
    }
    if (folder == folder.parent_path()) break;
  }
  if (found.empty()) found = std::move(beside);
  if (found.empty()) return;
  const auto& [path, project] = found.front();
  if (found.size() > 1) {
    file_->notes.add("the map is in several Tiled projects, and its types are taken from the first",
                     fs::path(path).filename());
  }
  add_types(project, path);
}

void TiledProject::add_types(const Value& project, const std::string& path) {
  for (const Value& type : project["propertyTypes"].items()) types_.try_emplace(type["name"].text(), type);
  const std::string& named = project["objectTypesFile"].text();
  if (named.empty()) return;
  if (file_stamp(path_from(path, named)) == 0)
    return file_->notes.add("the defaults of object types are left out, as the project's file of them is missing",
                            named);
  const Value old = read_tiled_part(*file_, path_from(path, named), "file of object types");
  for (const Value& type : (old.is_list() ? old : old["objecttypes"]).items())
    object_types_.try_emplace(type["name"].text(), Value::object({{"members", type["properties"]}}));
}

}  // namespace gridwright::foreign
