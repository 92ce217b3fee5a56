#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/formats/project_json.hpp"

/// Projects on disk.
namespace gridwright {

/// The bundled texture map under a new project's own art.
inline constexpr const char* kUsualBase = "workshop";

/// Whether the path is a gridwright.json, or a folder with one. A level file may have that name too, and is not.
bool is_project(const std::string& path);
/// The full path of the folder, from either.
std::string project_folder(const std::string& folder_or_file);

/// Takes the folder or its gridwright.json, and first finishes any change that a killed program left. It opens no
/// level. The last few projects are remembered while their files stay the same, so reading many levels costs no more.
Result<std::shared_ptr<const Project>> load_project(const std::string& folder_or_file);

/// The full path of one of its files.
std::string path_in(const Project& project, const std::string& file);
/// The reverse. It starts with ".." for a file outside the folder.
std::string file_in(const Project& project, const std::string& path);
/// What a level in this file writes as its `project`.
std::string link_from(const Project& project, const std::string& file);

/// The reverse: the full path of the folder that a level's `project` leads to.
std::string linked_project_folder(const std::string& link, const std::string& level_path);

/// The JSON files in and under its folder that it does not list. Some may be levels that name it.
std::vector<std::string> unlisted_files(const Project& project);

/// Reads a level's document, which came from `path`, with the project that it names, if any. If that is the one that
/// `edited` is a version of, it gets `edited`.
Result<Level> level_from_file_value(const Value& document, const std::string& path, const Catalog& catalog,
                                    const std::shared_ptr<const Project>& edited = nullptr);
/// The level as it has to be written at `path`. Outside its project's folder it stands alone, with the project's art as
/// its own, unless it is listed.
Level placed_at(Level level, const std::string& path);

/// Unknown keys, and a texture map that cannot be read.
std::vector<Error> project_warnings(const Project& project);

}  // namespace gridwright
