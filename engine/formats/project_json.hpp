#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/formats/level_json.hpp"
#include "engine/level/project.hpp"

namespace gridwright {

inline constexpr std::string_view kProjectFormat = "gridwright-project";
/// What a project keeps of the game that it was made from. It is among the `unread` keys, as only converting reads it.
inline constexpr std::string_view kPuzzleScriptKey = "puzzlescript";

/// The keys that its file may have.
const std::vector<std::string>& project_keys();

/// Gives the bytes of a file by its path from the project's folder, or says why it cannot, naming the file.
using ProjectFiles = std::function<Result<std::string>(const std::string& file)>;

/// Reads gridwright.json, its rules and its texture map. It opens no level. `folder` is for messages and for finding
/// images later.
Result<Project> parse_project(const ProjectFiles& files, const std::string& folder);

/// The text of gridwright.json, with the comments of `commented`, an earlier one.
std::string write_project(const Project& project, std::string_view commented = "");
/// The text of a file of rules, with the line ends of `earlier`.
std::string write_rules_file(const std::vector<std::string>& rules, std::string_view earlier = "");

/// How a level's document names its project. Empty if it has none.
std::string project_link(const Value& level_document);
/// Reads a level whose `project_link` led to `project`, which is null for a level in none.
Result<Level> level_in_project(const Value& document, std::shared_ptr<const Project> project, const Catalog& catalog);

/// With "/" between its parts, and no "." or needless "..".
std::string tidy_path(std::string_view path);

}  // namespace gridwright
