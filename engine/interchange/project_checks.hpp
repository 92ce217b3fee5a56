#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"
#include "engine/render/style.hpp"

/// What is wrong with a project's files, whatever its levels hold.
namespace gridwright {

/// Each names its file by its full path. It reads the levels' files, but leaves it to their loading to tell of one
/// that is missing or broken.
std::vector<PlacedProblem> check_project(const Project& project, const std::string& bundled_textures,
                                         const Style& style, const Catalog& catalog);

/// What is wrong with the shared definitions in a level that has none of its own.
std::vector<PlacedProblem> shared_problems(const std::shared_ptr<const Project>& project, const Catalog& catalog);

/// The full paths of its own file, its rules, its texture map, its images and its levels.
std::vector<std::string> files_of(const Project& project);

}  // namespace gridwright
