#include "engine/interchange/free_names.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {

std::string FreeNames::take(const std::string& wanted) {
  const fs::path path = wanted;
  const fs::path within = path.parent_path();
  if (listed_.insert(within).second) {
    for (const fs::path& entry : folder_entries(folder_ / within))
      taken_.insert(lower_case((within / entry.filename()).generic_string()));
  }
  std::string name = wanted;
  for (int number = 2; !taken_.insert(lower_case(name)).second; ++number)
    name = (within / fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string())).generic_string();
  return name;
}

}  // namespace gridwright
