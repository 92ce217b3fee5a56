#include <filesystem>

#include "engine/interchange/lifting.hpp"
#include "engine/interchange/project_checks.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/publish/project_diff.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Reads a project, writes it and reads that back, then reads its levels and lifts their definitions out again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::filesystem::path file =
      scratch_files(as_text(data, size), {"gridwright.json", "rules.txt", "textures.json", "a.json", "b.json"});
  const std::string folder = file.parent_path();
  // Only the files above, wherever the input points.
  const ProjectFiles files = [&](const std::string& name) -> Result<std::string> {
    if (name.find('/') != std::string::npos) return Error{name, "", "no such file"};
    return read_file(folder + "/" + name);
  };
  const Result<Project> read = parse_project(files, folder);
  if (!read) {
    require(!read.error().file.empty() && !read.error().message.empty(), "a refusal names file and cause");
    return 0;
  }
  const std::string written = write_project(*read);
  const Result<Project> again =
      parse_project([&](const std::string& name) { return name == kProjectFileName ? written : files(name); }, folder);
  require(again && again->definitions == read->definitions && again->levels == read->levels &&
              write_project(*again) == written,
          "a saved project is read back: " + again.error().text());
  require(diff_definitions(read->definitions, again->definitions).empty(), "a saved project is no change");

  const auto project = std::make_shared<const Project>(*read);
  shared_problems(project, standard_catalog());
  std::vector<Level> levels;
  for (const char* name : {"a.json", "b.json"}) {
    const Result<Value> document = read_json_file(folder + "/" + name);
    const Result<Level> level = document ? level_in_project(*document, project, standard_catalog()) : document.error();
    if (!level || level->size().area() > 4096) continue;
    exercise(levels.emplace_back(standalone(*level)));
  }
  const Definitions shared = lift_definitions(levels, standard_catalog()).shared;
  const auto lifted = std::make_shared<const Project>(Project{.definitions = shared});
  for (const Level& level : levels)
    require(lifted_into(level, lifted, "gridwright.json").rules == level.rules, "lifting keeps a level's rules");
  return 0;
}
