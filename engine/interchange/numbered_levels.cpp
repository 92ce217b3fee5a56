#include "engine/interchange/numbered_levels.hpp"

#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright {

Result<std::vector<std::string>> save_numbered(const std::vector<Level>& levels, const std::string& folder,
                                               const Catalog& catalog, const OverwriteGuard& guard) {
  std::vector<std::string> paths;
  std::vector<Output> outputs;
  for (const Level& level : levels) {
    paths.push_back(fs::path(folder) / (numbered_stem(paths.size(), levels.size(), level.name) + ".json"));
    Result<std::string> json = text_to_save(level, paths.back(), catalog);
    if (!json) return json.error();
    outputs.push_back({paths.back(), OutputKind::editable, *std::move(json)});
  }
  if (const Result<Done> written = guard.write(outputs, levels.empty() ? "" : folder); !written) return written.error();
  return paths;
}

}  // namespace gridwright
