#pragma once

#include "app/cli/inputs.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright {
struct TextureMap;
}  // namespace gridwright

/// What the commands that write files have in common.
namespace gridwright::cli {

Option force_option(bool& force);

/// All the files of the levels' projects.
std::vector<std::string> project_files_of(const std::vector<Input>& inputs);
/// It keeps the files that the command reads, and those.
OverwriteGuard guard_for(const LevelArguments& arguments, const std::vector<Input>& inputs, bool force);
/// The art that a picture is drawn with is an input too.
void add_images(OverwriteGuard& guard, const TextureMap& map);

}  // namespace gridwright::cli
