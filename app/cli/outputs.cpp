#include "app/cli/outputs.hpp"

#include "engine/platform/temporaries.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::cli {

Option force_option(bool& force) {
  return {"--force", &force, "Replace files that are in the way, but never an input"};
}

OverwriteGuard guard_for(const LevelArguments& arguments, const std::vector<Input>& inputs, bool force) {
  OverwriteGuard guard(force);
  for (const std::string& file : arguments.files) guard.add_input(file);
  guard.add_input(arguments.mapping_file);
  for (const Input& input : inputs) guard.add_input(input.file);
  return guard;
}

void add_images(OverwriteGuard& guard, const TextureMap& map) {
  for (const TextureEntry& entry : map.entries) {
    guard.add_input(map.full_path(entry));
    if (!entry.is_folder) continue;
    for (const std::filesystem::path& image : folder_entries(map.full_path(entry))) guard.add_input(image);
  }
}

}  // namespace gridwright::cli
