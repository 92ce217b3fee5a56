#include "app/cli/outputs.hpp"

#include "engine/interchange/project_checks.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::cli {

Option force_option(bool& force) {
  return {"--force", &force, "Replace files that are in the way, but never an input"};
}

std::vector<std::string> project_files_of(const std::vector<Input>& inputs) {
  std::set<const Project*> seen;
  std::vector<std::string> files;
  for (const Input& input : inputs) {
    const std::optional<Membership>& membership = input.set_aside ? input.set_aside : input.level.membership;
    if (!membership || !seen.insert(membership->project.get()).second) continue;
    for (std::string& file : files_of(*membership->project)) files.push_back(std::move(file));
  }
  return files;
}

OverwriteGuard guard_for(const LevelArguments& arguments, const std::vector<Input>& inputs, bool force) {
  OverwriteGuard guard(force);
  for (const std::string& file : arguments.files) guard.add_input(file);
  guard.add_input(arguments.mapping_file);
  for (const Input& input : inputs) guard.add_input(input.file);
  for (const std::string& file : project_files_of(inputs)) guard.add_input(file);
  return guard;
}

void add_images(OverwriteGuard& guard, const TextureMap& map) {
  for (const std::string& file : image_files_of(map)) guard.add_input(file);
}

}  // namespace gridwright::cli
