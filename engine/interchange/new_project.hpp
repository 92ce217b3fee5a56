#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"

/// Starting a project as a copy of a small one.
namespace gridwright {

inline constexpr const char* kDefaultTemplate = "empty";

struct ProjectTemplate {
  std::string name;  ///< Of its folder, as `--template` takes it.
  std::string title;
  std::string description;  ///< A sentence. May be empty.
  std::string folder;
};

/// The projects in a folder such as `templates_folder()`: those that its index.json describes, then the rest by name.
std::vector<ProjectTemplate> list_templates(const std::string& templates);

/// Why `new_project` would refuse this folder whatever the template, for a dialog to say early.
Result<Done> check_new_project_folder(const std::string& folder);

/// Copies the template's files into `folder`, which is made if need be: all of them, or none if one is in the way.
/// Without a `name`, the project has its folder's. Returns the path of its gridwright.json.
Result<std::string> new_project(const std::string& folder, const std::string& template_folder,
                                const std::string& name = "");

/// The last part of the folder's path, however that is spelt.
std::string name_of_folder(const std::string& folder);

}  // namespace gridwright
