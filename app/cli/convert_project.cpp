#include "app/cli/convert_project.hpp"

#include <fmt/core.h>

#include <map>

#include "app/cli/convert_game.hpp"
#include "app/cli/problems.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {
namespace {

bool is_whole_folder(const LevelArguments& arguments, const std::string& folder) {
  return arguments.files.size() == 1 && arguments.ranges.empty() && is_pack(arguments.files.front()) &&
         project_folder(arguments.files.front()) == folder;
}

std::vector<SourceLevel> sources_of(std::vector<Input> inputs) {
  std::map<const Project*, std::map<std::string, std::string>> chapters;
  std::vector<SourceLevel> sources;
  for (Input& input : inputs) {
    std::string chapter;
    if (input.level.membership) {
      const Project& project = *input.level.membership->project;
      const auto [known, is_new] = chapters.try_emplace(&project);
      for (std::size_t i = 0; is_new && i < project.levels.size(); ++i)
        known->second.emplace(project.levels[i].file, project.levels[i].chapter);
      chapter = known->second[file_in(project, input.file)];
    }
    if (input.imported) input.level.name = input.name();
    sources.push_back({std::move(input.level), input.imported ? "" : input.file, std::move(chapter)});
  }
  return sources;
}

Value plan_value(const PlannedProject& plan, const std::string& output) {
  const Definitions& shared = plan.project.definitions;
  Value::List levels;
  Value::List components;
  Value::List prefabs;
  for (const ListedLevel& level : plan.project.levels) levels.emplace_back(level.file);
  for (const Value::Member& component : shared.components.members()) components.emplace_back(component.key);
  for (const Prefab& prefab : shared.prefabs) prefabs.emplace_back(prefab.name);
  return Value::object({{"name", plan.project.name},
                        {"file", output},
                        {"levels", Value::list(std::move(levels))},
                        {"components", Value::list(std::move(components))},
                        {"prefabs", Value::list(std::move(prefabs))},
                        {"rules", shared.rules.size()},
                        {"notes", Value::list({plan.notes.begin(), plan.notes.end()})}});
}

Error project_in_the_way(const std::string& output) {
  return {output, "", "there is a project here already; the editor can import levels into it"};
}

void write_plan(const Result<PlannedProject>& plan, const LevelArguments& arguments, const std::string& output,
                Console& console) {
  if (!plan) return console.fail(plan.error().in_file(shown_path(plan.error().file)));
  if (console.must_stop()) return;
  if (const Result<Done> written = change_files(project_folder(output), plan->changes); !written)
    return console.fail(written.error());
  for (const std::string& warning : plan->warnings) console.warn({"", "", warning});
  if (arguments.json) return console.print(to_json(plan_value(*plan, output)));
  console.print(printable(fmt::format("made {}, with {}", output, counted(std::ssize(plan->project.levels), "level"))));
  for (const std::string& line : plan->summary()) console.print("  " + printable(line));
}

}  // namespace

bool names_a_project(const std::string& output) {
  return lower_case(fs::path(output).filename().string()) == kProjectFileName &&
         (is_project(output) || !load_level(output));
}

void convert_to_project(const LevelArguments& arguments, const std::string& output, ProjectOptions options,
                        Console& console) {
  const std::string folder = project_folder(output);
  if (is_project(output)) return console.fail(project_in_the_way(output));
  if (is_whole_folder(arguments, folder)) {
    Result<Mapping> mapping = arguments.mapping_file.empty() ? Mapping{} : load_mapping(arguments.mapping_file);
    if (!mapping) return console.fail({mapping.error().file, mapping.error().place, mapping.error().message});
    options.mapping = *std::move(mapping);
    return write_plan(plan_project_from_folder(shown_path(folder), options, console.catalog()), arguments, output,
                      console);
  }
  std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done) return;
  const auto game = game_of(inputs, console.catalog());
  if (!game) return console.fail(game.error());
  if (*game) return convert_game_to_project(arguments, **game, output, options, console);
  if (const std::string& first = arguments.files.front();
      options.textures.empty() && is_pack(first) && !is_project(first)) {
    const Result<std::string> found = find_texture_map(shown_path(project_folder(first)));
    if (!found) return console.fail(found.error());
    options.textures = *found;
  }
  write_plan(plan_project(folder, sources_of(std::move(inputs)), options, console.catalog()), arguments, output,
             console);
}

void convert_game_to_project(const LevelArguments& arguments, const puzzlescript::Game& game, const std::string& output,
                             const ProjectOptions& options, Console& console) {
  if (is_project(output)) return console.fail(project_in_the_way(output));
  if (!options.textures.empty())
    return console.fail({"--textures", "", "a PuzzleScript game's project has the game's own sprites"});
  Result<PlannedProject> plan =
      puzzlescript::plan_project_of_game(project_folder(output), game, options.name, console.catalog());
  if (!plan && plan.error().file.empty()) plan = plan.error().in_file(arguments.files.front());
  write_plan(plan, arguments, output, console);
}

}  // namespace gridwright::cli
