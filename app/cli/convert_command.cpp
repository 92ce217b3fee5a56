#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "app/cli/inputs.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/files.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/other_formats.hpp"
#include "engine/level/validate.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::cli {
namespace {

namespace fs = std::filesystem;

struct ConvertArguments : LevelArguments {
  std::string output;
  std::string format;
  std::string textures = kDefaultTextureMap;
};

/// Where each level goes.
struct Plan {
  std::string format;
  bool to_folder = false;
  std::vector<std::string> paths{};

  bool is_sokoban() const { return format != "json" && format != "tmj"; }
};

Result<Plan> plan_output(const std::vector<Input>& inputs, const ConvertArguments& arguments) {
  const std::vector<std::string> formats{"json", "tmj", "xsb", "sok", "txt"};
  const std::string& output = arguments.output;
  const std::string extension = lower_case(fs::path(output).extension().string());
  std::error_code error;
  Plan plan{arguments.format, extension.empty() || fs::is_directory(output, error)};
  if (!plan.format.empty() && std::ranges::count(formats, plan.format) == 0)
    return Error{"--to", "", unknown_name("format", plan.format, formats)};
  if (plan.format.empty()) plan.format = plan.to_folder ? "json" : extension.substr(1);
  if (std::ranges::count(formats, plan.format) == 0) {
    return Error{
        output, "",
        fmt::format("cannot write {} files: give a .json, .tmj, .xsb, .sok or .txt file, or a folder ending in /",
                    extension)};
  }
  if (!plan.to_folder && !plan.is_sokoban() && inputs.size() > 1) {
    return Error{output, "",
                 fmt::format("{} levels need a folder{}; --levels can pick one", inputs.size(),
                             plan.format == "tmj" ? " and --to tmj" : "")};
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string name = numbered_stem(i, inputs.size(), inputs[i].level.name) + "." + plan.format;
    plan.paths.push_back(plan.to_folder ? (fs::path(output) / name).string() : output);
  }
  return plan;
}

/// Only a level file may be rewritten in place, since only that loses nothing.
Result<Done> check_sources_are_safe(const std::vector<Input>& inputs, const Plan& plan) {
  std::set<fs::path> sources;
  std::error_code error;
  for (const Input& input : inputs) {
    if (input.imported || plan.format != "json") sources.insert(fs::canonical(input.file, error));
  }
  for (const std::string& path : plan.paths) {
    if (const fs::path target = fs::canonical(path, error); !error && sources.contains(target))
      return Error{path, "", "not replaced, as it is the file being converted: choose another name"};
  }
  return Done{};
}

/// An entry for each level that was written.
Result<std::vector<Losses>> write_levels(const std::vector<Input>& inputs, const Plan& plan,
                                         const ConvertArguments& arguments, Console& console) {
  Result<TextureMap> textures =
      plan.format == "tmj" ? load_textures(arguments.textures, console) : Result(TextureMap{});
  if (!textures) return textures.error();
  Painter painter(*std::move(textures), console.style());
  if (const Result<Done> made = plan.to_folder ? make_folder(arguments.output) : Done{}; !made) return made.error();
  std::vector<Losses> losses;
  std::string text;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // One file of many levels is written whole or not at all.
    if (console.must_stop()) return plan.to_folder ? losses : std::vector<Losses>();
    const std::string& path = plan.paths[i];
    if (plan.format == "json") {
      const std::string commented = inputs[i].imported ? "" : inputs[i].file;
      if (const auto saved = save_with_comments(inputs[i].level, path, commented, console.catalog()); !saved)
        return saved.error();
      losses.emplace_back();
    } else if (plan.format == "tmj") {
      Result<Losses> saved = save_tiled(inputs[i].level, path, painter, console.catalog());
      if (!saved) return saved.error();
      losses.push_back(*std::move(saved));
    } else {
      SokobanText puzzle = write_sokoban(inputs[i].level, console.catalog());
      text += puzzle.text;
      losses.push_back(std::move(puzzle.losses));
      if (!plan.to_folder && i + 1 < inputs.size()) continue;
      if (const Result<Done> saved = write_file(path, std::exchange(text, "")); !saved) return saved.error();
    }
  }
  return losses;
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
  const std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done) return;
  const Result<Plan> plan = plan_output(inputs, arguments);
  if (!plan) return console.fail(plan.error());
  if (const Result<Done> safe = check_sources_are_safe(inputs, *plan); !safe) return console.fail(safe.error());
  for (const Input& input : inputs) {
    if (console.must_stop()) return;
    // It is written all the same, so that it can be mended in the editor.
    if (const auto error = first_error(validate(input.level, console.catalog()))) console.warn(input.locate(*error));
  }
  const auto losses = write_levels(inputs, *plan, arguments, console);
  if (!losses) return console.fail(losses.error());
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
  return {"convert", "Write levels as editable level files, Tiled maps or Sokoban text",
          arguments->options({
              {"-o,--output PATH", &arguments->output,
               "A .json, .tmj, .xsb, .sok or .txt file, or a folder for many levels", true},
              {"--to FORMAT", &arguments->format,
               "json, tmj, xsb, sok or txt (default: by the output's extension, or json)"},
              {"--textures MAP", &arguments->textures,
               "For a Tiled map: workshop, paper, or the path of a texture map (default: workshop)"},
          }),
          [arguments](Console& console) { convert(*arguments, console); },
          "convert puzzles.xsb --levels 1-20 -o puzzles/"};
}

}  // namespace gridwright::cli
