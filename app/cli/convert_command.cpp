#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/cli/convert_game.hpp"
#include "app/cli/convert_project.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/level_art.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/problems.hpp"
#include "app/common/data_folder.hpp"
#include "app/common/image_copies.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::cli {
namespace {

constexpr const char* kGameFormat = "puzzlescript";

struct ConvertArguments : LevelArguments {
  std::string output;
  std::string format;
  std::string textures;
  std::string name;
  bool force = false;
};

/// Where each level goes.
struct Plan {
  std::string format;
  bool to_folder = false;
  std::vector<std::string> paths{};

  bool is_sokoban() const { return format != "json" && format != "tmj"; }
};

/// Whether the level's own file is in the folder, and named as `convert` would name it but for the number.
bool is_numbered_in(const Input& input, const std::string& folder) {
  const fs::path file = input.file;
  const std::string name = file.filename();
  const std::size_t digits = name.find_first_not_of("0123456789");
  std::error_code error;
  return !input.imported && digits > 0 && digits != std::string::npos &&
         name.substr(digits) == "-" + safe_file_stem(input.level.name) + ".json" &&
         fs::equivalent(fs::path(folder) / name, file, error);
}

/// Whether a .txt file of them is PuzzleScript: it is for a game's levels and, unless Sokoban text was asked for, for
/// any with rules of their own.
bool has_rules(const std::vector<Input>& inputs, bool counts_own, const Catalog& catalog) {
  return std::ranges::any_of(inputs, [&](const Input& input) {
    return counts_own ? !check_fits_sokoban(input.level, catalog)
                      : puzzlescript::is_game(join(input.level.rules, "\n"));
  });
}

Result<Plan> plan_output(const std::vector<Input>& inputs, const ConvertArguments& arguments, const Catalog& catalog) {
  const std::vector<std::string> formats{"json", "tmj", "xsb", "sok", "txt", kGameFormat};
  const std::string& output = arguments.output;
  const std::string extension = lower_case(fs::path(output).extension().string());
  Plan plan{arguments.format, names_a_folder(output)};
  if (!plan.format.empty() && std::ranges::count(formats, plan.format) == 0)
    return Error{"--to", "", unknown_name("format", plan.format, formats)};
  if (plan.format.empty()) plan.format = plan.to_folder ? "json" : extension.substr(1);
  if (std::ranges::count(formats, plan.format) == 0) {
    return Error{
        output, "",
        fmt::format("cannot write {} files: give a .json, .tmj, .xsb, .sok or .txt file, or a folder ending in /",
                    extension)};
  }
  if (plan.format == "txt" && has_rules(inputs, arguments.format.empty(), catalog)) plan.format = kGameFormat;
  if (plan.format == kGameFormat) return plan;
  if (!plan.to_folder && !plan.is_sokoban() && inputs.size() > 1) {
    return Error{output, "",
                 fmt::format("{} levels need a folder{}; --levels can pick one", inputs.size(),
                             plan.format == "tmj" ? " and --to tmj" : "")};
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string name = plan.format == "json" && is_numbered_in(inputs[i], output)
                                 ? fs::path(inputs[i].file).filename().string()
                                 : numbered_stem(i, inputs.size(), inputs[i].level.name) + "." + plan.format;
    plan.paths.push_back(plan.to_folder ? (fs::path(output) / name).string() : output);
  }
  return plan;
}

/// Its images are copied only once it is known that the file may be written.
Result<Output> level_file_output(const Input& input, const std::string& path, const OverwriteGuard& guard,
                                 Copying copying, const Catalog& catalog) {
  // Only a level file may be rewritten in place, since only that loses nothing.
  const std::string own_file = input.imported ? "" : input.file;
  const auto output_of = [&](const Result<std::optional<Level>>& with_copies) -> Result<Output> {
    if (!with_copies) return with_copies.error();
    Result<std::string> json =
        text_to_save(with_copies->value_or(input.level), path, catalog, commented_text(own_file));
    if (!json) return json.error();
    return Output{path, OutputKind::editable, *std::move(json), own_file};
  };
  const Result<std::optional<Level>> planned = with_images_copied(input.level, path, Copying::planned);
  Result<Output> output = output_of(planned);
  if (!output || !planned->has_value() || copying == Copying::planned) return output;
  if (const Result<Done> allowed = guard.check({*output}); !allowed) return allowed.error();
  return output_of(with_images_copied(input.level, path));
}

/// Adds a level's files to `outputs`. Sokoban text goes on in the last one, unless each level has a file of its own.
Result<Losses> add_outputs(const Input& input, const std::string& path, const Plan& plan, std::optional<LevelArt>& art,
                           OverwriteGuard& guard, const Catalog& catalog, std::vector<Output>& outputs,
                           Copying copying = Copying::done) {
  if (plan.format == "json") {
    Result<Output> file = level_file_output(input, path, guard, copying, catalog);
    if (!file) return file.error();
    outputs.push_back(*std::move(file));
    return Losses{};
  }
  if (art) {
    const Result<std::shared_ptr<Painter>> painter = art->painter_for(input.level, guard);
    if (!painter) return painter.error();
    Result<TiledFiles> files = write_tiled(input.level, path, **painter, catalog);
    if (!files) return files.error();
    art->warn_of_missing(**painter, input.file);
    std::ranges::move(files->sheets, std::back_inserter(outputs));
    outputs.push_back(std::move(files->map));
    return std::move(files->losses);
  }

  SokobanText puzzle = write_sokoban(standalone(input.level), catalog);
  if (plan.to_folder || outputs.empty()) outputs.push_back({path, OutputKind::editable, ""});
  *outputs.back().bytes += puzzle.text;
  return std::move(puzzle.losses);
}

/// Before any of a folder's files is written. Only those that are there already are made, to see if they would differ.
Result<Done> check_folder_outputs(const std::vector<Input>& inputs, const Plan& plan, OverwriteGuard& guard,
                                  std::optional<LevelArt>& art, const Console& console) {
  std::vector<Output> outputs;
  for (std::size_t i = 0; i < inputs.size() && !console.must_stop(); ++i) {
    const std::string& path = plan.paths[i];
    if (file_stamp(path) == 0) {
      if (plan.format == "tmj") outputs.push_back({tile_sheet_path(path), OutputKind::tile_sheet});
      outputs.push_back({path});
    } else if (const Result<Losses> made =
                   add_outputs(inputs[i], path, plan, art, guard, console.catalog(), outputs, Copying::planned);
               !made) {
      return made.error();
    }
  }
  return guard.check(outputs);
}

/// An entry for each level that was written.
Result<std::vector<Losses>> write_levels(const std::vector<Input>& inputs, const Plan& plan,
                                         const ConvertArguments& arguments, Console& console) {
  const bool is_sokoban = plan.format != "json" && plan.format != "tmj";
  for (std::size_t i = 0; is_sokoban && i < inputs.size(); ++i) {
    if (const Result<Done> fits = check_fits_sokoban(inputs[i].level, console.catalog()); !fits)
      return inputs[i].locate(fits.error());
  }
  std::optional<LevelArt> art;
  if (plan.format == "tmj") {
    Result<LevelArt> opened = LevelArt::open(arguments.textures, console);
    if (!opened) return opened.error();
    art = *std::move(opened);
  }
  OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  if (const Result<Done> free = plan.to_folder ? check_folder_outputs(inputs, plan, guard, art, console) : Done{};
      !free)
    return free.error();
  std::vector<Losses> losses;
  std::vector<Output> outputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // One file of many levels is written whole or not at all.
    if (console.must_stop()) return plan.to_folder ? losses : std::vector<Losses>();
    Result<Losses> lost = add_outputs(inputs[i], plan.paths[i], plan, art, guard, console.catalog(), outputs);
    if (!lost) return lost.error();
    losses.push_back(*std::move(lost));
    if (!plan.to_folder && i + 1 < inputs.size()) continue;
    const Result<Done> written = guard.write(std::exchange(outputs, {}), plan.to_folder ? arguments.output : "");
    if (!written) return written.error();
  }
  return losses;
}

/// Each game's are told with the first of its levels that leaves it.
void add_losses_of_games(const std::vector<Input>& inputs, const Plan& plan, std::vector<Losses>& losses) {
  std::set<std::string> told;
  for (std::size_t i = 0; i < losses.size(); ++i) {
    const Input& input = inputs[i];
    const std::optional<Membership>& membership = input.level.membership;
    if (membership && plan.format == "json" && placed_at(input.level, plan.paths[i]).membership) continue;
    if (told.insert(membership ? membership->project->folder : input.file).second)
      std::ranges::move(lost_with_game(input), std::back_inserter(losses[i]));
  }
}

Value texts(const std::vector<std::string>& lines) { return Value::list(Value::List(lines.begin(), lines.end())); }

void print_report(const Input& input, Console& console) {
  console.print(printable(input.file) + ":");
  for (const ImportReport::Kind& kind : input.report->kinds) {
    const bool is_unknown = kind.basis == ImportReport::Basis::unknown;
    console.print(printable(fmt::format("{:>7}  {:<24} {}{}{}", kind.count, kind.name, kind.becomes,
                                        is_unknown ? " (unknown)" : "",
                                        kind.basis == ImportReport::Basis::mapping ? " (mapped)" : "")));
  }
}

Value json_line(const Input& input, const std::string& path, const Losses& losses) {
  Value line = Value::object({{"name", input.name()}, {"file", path}});
  if (!losses.empty()) line.set("lost", texts(losses));
  if (!input.report) return line;
  Value::List kinds;
  for (const ImportReport::Kind& kind : input.report->kinds) {
    kinds.push_back(Value::object({{"name", kind.name},
                                   {"count", kind.count},
                                   {"becomes", kind.becomes},
                                   {"known", kind.basis != ImportReport::Basis::unknown}}));
  }
  line.set("kinds", Value::list(std::move(kinds)));
  line.set("notes", texts(input.report->notes));
  return line;
}

void convert(const ConvertArguments& arguments, Console& console) {
  const auto project_options = [&] {
    return ProjectOptions{arguments.name, arguments.textures.empty() ? "" : texture_map_path(arguments.textures),
                          textures_folder()};
  };
  if (arguments.format.empty() && names_a_project(arguments.output))
    return convert_to_project(arguments, arguments.output, project_options(), console);
  const std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done) return;
  if (arguments.format.empty() && names_a_folder(arguments.output)) {
    const auto game = game_of(inputs, console.catalog());
    if (!game) return console.fail(game.error());
    const std::string output = fs::path(arguments.output) / kProjectFileName;
    if (*game) return convert_game_to_project(arguments, **game, output, project_options(), console);
  }
  if (!arguments.name.empty())
    return console.fail({"--name", "", "it is for a project, as in -o game/gridwright.json"});
  const Result<Plan> plan = plan_output(inputs, arguments, console.catalog());
  if (!plan) return console.fail(plan.error());
  if (plan->format == kGameFormat)
    return convert_to_game(arguments, inputs, arguments.output, arguments.textures, arguments.force, console);
  for (const Input& input : inputs) {
    if (console.must_stop()) return;
    // It is written all the same, so that it can be mended in the editor.
    if (const auto error = first_error(validate(input.level, console.catalog())))
      tell_problem(input, {Severity::warning, error->place, error->message}, console);
  }
  auto losses = write_levels(inputs, *plan, arguments, console);
  if (!losses) return console.fail(losses.error());
  add_losses_of_games(inputs, *plan, *losses);
  for (std::size_t i = 0; i < losses->size(); ++i) {
    for (const std::string& loss : (*losses)[i])
      console.warn(inputs[i].locate({"", "", fmt::format(".{} cannot carry: {}", plan->format, loss)}));
    if (arguments.json) {
      console.print(to_json(json_line(inputs[i], plan->paths[i], (*losses)[i])));
    } else if (inputs[i].report && !inputs[i].report->kinds.empty()) {
      print_report(inputs[i], console);
    }
  }
  if (!arguments.json)
    console.print(printable(fmt::format("wrote {} to {}", counted(std::ssize(*losses), "level"), arguments.output)));
}

}  // namespace

Command convert_command() {
  const auto arguments = std::make_shared<ConvertArguments>();
  return {"convert", "Write levels as level files, a project, Tiled maps, Sokoban text or PuzzleScript",
          arguments->options({
              {"-o,--output PATH", &arguments->output,
               "A .json, .tmj, .xsb, .sok or .txt file, a folder for many levels, or FOLDER/gridwright.json for a new "
               "project. A PuzzleScript game makes a project in a folder too",
               true},
              {"--to FORMAT", &arguments->format,
               "json, tmj, xsb, sok, txt or puzzlescript (default: by the output's extension, or json; a .txt file of "
               "levels with rules is puzzlescript)"},
              {"--textures MAP", &arguments->textures,
               "For a Tiled map, PuzzleScript or a new project: workshop, paper, or the path of a texture map "
               "(default: the "
               "project's or the folder's own, else workshop)"},
              {"--name TEXT", &arguments->name, "For a new project: the game's name (default: the folder's)"},
              force_option(arguments->force),
          }),
          [arguments](Console& console) { convert(*arguments, console); },
          "convert puzzles.xsb --levels 1-20 -o puzzles/"};
}

}  // namespace gridwright::cli
