#include "app/cli/diff_sides.hpp"

#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {
namespace {

/// As a level of a project, so that a change to the game's text is told once. Its name is only its number.
Level as_member(Level map, const puzzlescript::Game& game) {
  Level own;
  own.message = std::move(map.message);
  own.board = map.board;
  return joined(std::move(own), game.project, "");
}

DiffSide::Entry entry_of(Input input, bool keeps_level, const Catalog& catalog) {
  DiffSide::Entry entry{input.name(), input.file, input.number, !input.game && !input.level.name.empty()};
  if (input.game) input.level = as_member(std::move(input.level), *input.game);
  if (input.level.membership) entry.project = input.level.membership->project;
  entry.has_own_art = input.level.art.get() != nullptr;
  if (keeps_level) entry.level = std::make_shared<const Level>(input.level);
  input.level.name.clear();
  entry.content = std::hash<std::string>()(write_level(input.level, catalog));
  return entry;
}

/// Null for anything but a regular file of JSON, as a pipe can be read only once.
Value document_in(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return {};
  Result<Value> document = read_json_file(path);
  return document ? *std::move(document) : Value();
}

std::optional<Level> level_away_from(const std::string& path, const std::string& home, const Catalog& catalog) {
  const Value document = document_in(path);
  const std::string link = project_link(document);
  if (link.empty() || is_project(linked_project_folder(link, path))) return std::nullopt;
  Result<Level> level = level_from_file_value(document, home, catalog);
  return level ? std::optional(*std::move(level)) : std::nullopt;
}

}  // namespace

std::optional<DiffSide> load_side(const std::string& path, const std::string& home, const LevelArguments& arguments,
                                  const Console& console) {
  DiffSide side;
  if (path == "/dev/null") return side;
  if (std::optional<Level> level = level_away_from(path, home, console.catalog())) {
    side.levels.push_back(entry_of({path, 0, *std::move(level)}, true, console.catalog()));
  } else {
    LevelArguments one = arguments;
    one.files = {path};
    const bool is_folder = is_pack(path);
    one.on_input = [&](Input& input) {
      side.levels.push_back(entry_of(input, input.imported || !is_folder, console.catalog()));
      side.is_game = !is_folder && input.game;
      input.level = {};
    };
    Console own(console.catalog(), console.style());
    const auto project = is_folder && is_project(path) ? load_project(path) : Error{};
    if (!project || !(*project)->levels.empty()) one.load(own);
    if (own.status() != ExitStatus::done) return std::nullopt;
    if (project) side.project = *project;
    side.is_whole_project = side.project != nullptr;
  }
  if (side.project == nullptr && !side.levels.empty()) side.project = side.levels.front().project;
  return side;
}

Result<std::shared_ptr<const Level>> level_of(const DiffSide::Entry& entry, const Catalog& catalog) {
  if (entry.level) return entry.level;
  Result<LevelFile> file = load_levels(entry.file, {}, catalog);
  if (!file) return file.error();
  return std::make_shared<const Level>(std::move(file->levels.front()));
}

std::optional<Project> lone_project(const std::string& path, const std::string& home) {
  if (path == "/dev/null") return Project{};
  if (document_in(path)["format"] != kProjectFormat) return std::nullopt;
  const std::string folder = project_folder(home);
  const ProjectFiles files = [&](const std::string& file) -> Result<std::string> {
    if (file == kProjectFileName) return read_file(path);
    const Result<std::string> bytes = read_file(fs::path(folder) / file);
    return bytes ? *bytes : "";
  };
  Result<Project> project = parse_project(files, folder);
  return project ? std::optional(*std::move(project)) : std::nullopt;
}

}  // namespace gridwright::cli
