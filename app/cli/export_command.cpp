#include <fmt/core.h>

#include "app/cli/outputs.hpp"
#include "app/cli/problems.hpp"
#include "app/cli/tasks.hpp"
#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "app/common/web_export.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/export.hpp"

namespace gridwright::cli {
namespace {

struct ExportArguments : TaskArguments {
  std::string output;
  std::string allow;
  std::string require;
  bool web = false;
  std::string title;
  bool atlas = false;
  bool no_art = false;
  std::string textures;
  bool force = false;
};

bool names_a_folder(const std::string& path) {
  std::error_code error;
  return !fs::path(path).has_filename() || fs::is_directory(path, error);
}

bool wants_pack(const ExportArguments& arguments, std::size_t levels) {
  if (names_a_folder(arguments.output)) return true;
  if (lower_case(fs::path(arguments.output).extension().string()) == ".json") return false;
  return levels > 1 || arguments.atlas || std::ranges::any_of(arguments.files, is_pack);
}

Result<ExportOptions> options_of(const ExportArguments& arguments) {
  ExportOptions options{.destination = arguments.output, .force = arguments.force};
  for (const std::string_view part : split(arguments.allow, ',')) {
    const std::string_view kind = trim(part);
    const std::vector<std::string> kinds{"invalid", "unsolvable", "unknown"};
    if (!kind.empty() && std::ranges::count(kinds, kind) == 0)
      return Error{"--allow", "", unknown_name("kind", kind, kinds)};
    options.allow_invalid |= kind == "invalid";
    options.allow_unsolvable |= kind == "unsolvable";
    options.allow_unknown |= kind == "unknown";
  }
  options.requires_minimum = arguments.require == "minimum";
  if (!options.requires_minimum && !arguments.require.empty())
    return Error{"--require", "", unknown_name("requirement", arguments.require, {"minimum"})};
  if (!arguments.atlas && !arguments.web && !arguments.textures.empty())
    return Error{"--textures", "", "it is for --atlas or --web"};
  if (arguments.no_art && !arguments.textures.empty()) return Error{"--no-art", "", "it cannot go with --textures"};
  if (!arguments.web && !arguments.title.empty()) return Error{"--title", "", "it is for --web"};
  if (arguments.web && options.allow_invalid) return Error{"--allow", "", "a page cannot play an invalid level"};
  if (arguments.atlas && arguments.no_art) return Error{"--no-art", "", "it cannot go with --atlas"};
  options.carries_art = !arguments.no_art;
  return options;
}

/// The pack of a project that has art gets its atlas unasked.
Result<Done> choose_atlas(const ExportArguments& arguments, const Project* project, ExportOptions& options,
                          Console& console) {
  const bool has_art = project != nullptr && !project->textures.empty() && arguments.textures.empty();
  if (!arguments.atlas && !(has_art && options.is_pack && !arguments.no_art)) return Done{};
  if (has_art && project->art_error) return *project->art_error;
  const std::string chosen = arguments.textures.empty() ? kDefaultTextureMap : arguments.textures;
  Result<TextureMap> map = has_art ? *project->art.get() : load_textures(chosen, console);
  // That has told of its warnings, but has laid it over its base.
  if (map && !has_art) map = load_texture_map(texture_map_path(chosen));
  if (map) map = art_for_atlas(*std::move(map), project);
  if (!map) return map.error();
  options.atlas = *std::move(map);
  return Done{};
}

Result<Done> choose_page(const ExportArguments& arguments, const std::vector<Input>& inputs, const Input& last,
                         std::vector<Level>& levels, const std::vector<std::string>& files, ExportOptions& options,
                         Console& console) {
  const std::string textures = arguments.textures.empty() ? kDefaultTextureMap : arguments.textures;
  Result<TextureMap> map = load_textures(textures, console);
  if (map) map = load_texture_map(texture_map_path(textures));
  if (!map) return map.error();
  const std::string& first = arguments.files.front();
  const bool is_one_path = arguments.files.size() == 1;
  const PageRequest request{.source = is_one_path ? first : (fs::path(first).parent_path() / ".").string(),
                            .title = std::string(trim(arguments.title)),
                            .textures = *std::move(map),
                            .is_chosen = !arguments.textures.empty(),
                            .is_one_level = is_one_path && !is_pack(first) && last.number == 0 && !inputs.front().game,
                            .has_last_level = inputs.back().file == last.file && inputs.back().number == last.number};
  return prepare_page(request, levels, files, options);
}

void describe_source(ExportOptions& options, const std::vector<Input>& inputs, const std::vector<Level>& levels,
                     const std::vector<std::string>& files, const Catalog& catalog) {
  const auto& game = inputs.front().game;
  if (!game || std::ranges::count(inputs, game, &Input::game) != std::ssize(inputs))
    return describe_game(options, levels, files);
  options.name = game->project->name;
  options.details = GameDetails::of_game(*game, levels.front(), catalog);
}

std::string way_round(const ExportOutcome& refused, const std::string& verdict, bool requires_minimum) {
  if (refused.verdict != Verdict::unknown) return "see --allow " + verdict;
  const bool can_search = !means_no_minimum(refused.limit);
  if (requires_minimum) return fmt::format("{}leave out --require minimum", can_search ? "raise the limit, or " : "");
  return fmt::format("win it in the editor and store the play, {}or see --allow unknown",
                     can_search ? "raise the limit, " : "");
}

void report(const Input& input, const ExportOutcome& outcome, const ExportArguments& arguments, Console& console) {
  const std::string verdict(outcome.verdict ? verdict_name(*outcome.verdict) : "invalid");
  if (arguments.web && !outcome.verdict) {
    report_problems(input, false, console);
  } else if (outcome.is_refused && !outcome.verdict && input.level.membership) {
    report_problems(input, false, console);
    if (console.is_news("--allow invalid")) console.warn({"", "", "invalid levels are refused (see --allow invalid)"});
  } else if (!outcome.verdict && input.level.membership) {
    if (const auto error = first_error(validate(input.level, console.catalog())))
      tell_problem(input, {Severity::warning, error->place, error->message}, console);
    if (console.is_news("no claim")) console.warn({"", "", "invalid levels carry no claim"});
  } else if (outcome.is_refused) {
    const std::string advice = way_round(outcome, verdict, !arguments.require.empty());
    console.fail(
        input.locate({"", "", fmt::format("refused, as {} ({})", outcome.remark, advice), Error::Kind::invalid}));
  } else if (!outcome.remark.empty()) {
    const char* lack = outcome.stars ? "it ships with its best known win, as " : "it carries no claim, as ";
    if (arguments.web) lack = outcome.stars ? "it goes in with its own stars, as " : "it goes in without stars, as ";
    const char* advice = outcome.limit == Limit::work ? " (for a longer search, see --timeout)" : "";
    console.warn(input.locate({"", "", outcome.minimum ? outcome.remark : lack + outcome.remark + advice}));
  }
  if (!arguments.json) return;
  Value line = Value::object({{"name", input.name()},
                              {"verdict", verdict},
                              {"minimum", Value()},
                              {"stars", Value()},
                              {"refused", outcome.is_refused},
                              {"reason", Value()},
                              {"file", Value()}});
  if (outcome.minimum) line.set("minimum", *outcome.minimum);
  if (outcome.stars) line.set("stars", stars_value(*outcome.stars));
  if (outcome.verdict == Verdict::unknown)
    line.set("best_found", best_found_value(outcome.best_found, rules_for(input.level, console.catalog())->actions()));
  if (!outcome.minimum) line.set("reason", outcome.remark);
  if (!outcome.file.empty()) line.set("file", outcome.file);
  if (!outcome.removals.empty())
    line.set("removals", Value::list(Value::List(outcome.removals.begin(), outcome.removals.end())));
  console.print(to_json(line));
}

/// Where the levels that were taken stand among all that were read.
PackPart part_of(const std::vector<Input>& taken, const std::vector<Input>& all) {
  PackPart part;
  for (const Input& input : all) {
    const std::size_t next = part.places.size();
    if (next < taken.size() && taken[next].file == input.file && taken[next].number == input.number)
      part.places.push_back(part.names.size());
    part.names.push_back(input.name());
  }
  return part;
}

void summarise(const std::vector<ExportOutcome>& outcomes, const ExportOptions& options, bool is_json,
               Console& console) {
  const ExportOutcome& first = outcomes.front();
  for (const Error& missing : first.missing_images)
    console.warn({missing.file, missing.place, missing.message + "; a placeholder is packed for it"});
  if (options.is_pack && !first.file.empty() && std::ranges::any_of(outcomes, ships_without_minimum))
    console.warn(
        {"", "", "the pack is version 2, which release 0.1 cannot read, as a level has a solution and no minimum"});
  if (is_json) return;
  if (first.file.empty()) return console.print("nothing was written");
  for (const std::string& removal : first.removals) console.print(printable(removal));
  const std::string claim = options.is_pack || options.page || !first.stars ? "" : ": " + claims_text(first);
  console.print(printable(
      fmt::format("exported {} to {}{}", counted(std::ssize(outcomes), "level"), options.destination, claim)));
}

void export_all(ExportArguments arguments, Console& console) {
  arguments.web = arguments.web || (is_page_name(arguments.output) && !names_a_folder(arguments.output));
  if (arguments.web) arguments.output = page_path(arguments.output);
  Result<ExportOptions> options = options_of(arguments);
  if (!options) return console.fail(options.error());
  std::vector<Input> all;
  arguments.on_file = [&](const std::string& path, const std::vector<Level>& levels) {
    options->sources.push_back(path);
    for (std::size_t i = 0; i < levels.size(); ++i)
      all.emplace_back(Input{path, levels.size() > 1 ? i + 1 : 0, {}}).level.name = levels[i].name;
  };
  const std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done) return;
  for (std::string& file : project_files_of(inputs)) options->sources.push_back(std::move(file));
  options->is_pack = !arguments.web && wants_pack(arguments, inputs.size());
  const bool is_loose = std::ranges::none_of(arguments.files, is_pack) &&
                        std::ranges::all_of(all, [](const Input& input) { return input.number == 0; });
  if (options->is_pack && (is_loose || !arguments.ranges.empty())) {
    options->part = part_of(inputs, all);
    options->part->is_loose = is_loose;
  }
  std::vector<Level> levels;
  std::vector<std::string> files;
  for (const Input& input : inputs) {
    files.push_back(input.file);
    levels.push_back(input.level);
    if (options->is_pack || arguments.web) levels.back().name = input.name();
  }
  if (inputs.empty()) return console.fail({arguments.output, "", "there is no level to export"});
  describe_source(*options, inputs, levels, files, console.catalog());
  const Result<Done> chosen = arguments.web
                                  ? choose_page(arguments, inputs, all.back(), levels, files, *options, console)
                                  : choose_atlas(arguments, common_project(levels), *options, console);
  if (!chosen) return console.fail(chosen.error());

  Result<std::vector<ExportOutcome>> outcomes = Error{};
  arguments.watch(console, [&](SolveOptions limits, Progress& progress) {
    if (!arguments.timeout_seconds && !arguments.max_states && !arguments.max_memory_mb)
      limits.max_work_after_win = kUsualExportWork;
    outcomes = export_levels(std::move(levels), *options, limits, &progress, console.catalog());
  });
  if (!outcomes) return console.fail(outcomes.error());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if ((*outcomes)[i].verdict) report_problems(inputs[i], true, console);
    report(inputs[i], (*outcomes)[i], arguments, console);
  }
  summarise(*outcomes, *options, arguments.json, console);
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  return {
      "export", "Solve levels, and write them in the shipping form or as a web page",
      arguments->options(
          {{"-o,--output PATH", &arguments->output, "A file for one level or a page, or a folder for a pack", true},
           {"--web", &arguments->web, "Write the game as one web page. An output that ends in .html does so anyway"},
           {"--title TEXT", &arguments->title, "Of the page (default: the name of the game, or of its file or folder)"},
           {"--allow KINDS", &arguments->allow, "Export these too, with no claim: any of invalid,unsolvable,unknown"},
           {"--require minimum", &arguments->require,
            "Treat a level that is solvable but has no proved minimum as unknown"},
           {"--atlas", &arguments->atlas, "Add a sprite atlas to the pack. A project with art gets one anyway"},
           {"--no-art", &arguments->no_art, "Leave out the art of the project and of its levels"},
           {"--textures MAP", &arguments->textures,
            "For the atlas or the page: workshop, paper, or the path of a texture map (default: the project's art, or "
            "workshop)"},
           force_option(arguments->force)},
          "Give up on a level after this many states (default: no limit)"),
      [arguments](Console& console) { export_all(*arguments, console); }, "export levels -o pack --atlas"};
}

}  // namespace gridwright::cli
