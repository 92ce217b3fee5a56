#include <fmt/core.h>

#include <filesystem>

#include "app/cli/inputs.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"

namespace gridwright::cli {
namespace {

struct Arguments : LevelArguments {
  std::string output;
};

Result<std::vector<std::string>> write_levels(const std::vector<Level>& levels, const std::string& output,
                                              const Catalog& catalog) {
  std::error_code error;
  const std::string extension = lower_case(std::filesystem::path(output).extension().string());
  if (extension.empty() || std::filesystem::is_directory(output, error)) return save_numbered(levels, output, catalog);
  if (extension != ".json") {
    return Error{output, "",
                 fmt::format("cannot write {} files: give a .json file, or a folder ending in /", extension)};
  }
  if (levels.size() > 1) {
    return Error{output, "", fmt::format("{} levels need a folder; --levels can pick one", levels.size())};
  }
  if (const auto saved = save_level(levels.front(), output, catalog); !saved) return saved.error();
  return std::vector{output};
}

void convert(const Arguments& arguments, Console& console) {
  const std::vector<Input> inputs = arguments.load(console);
  if (console.status() != ExitStatus::done) return;
  std::vector<Level> levels;
  for (const Input& input : inputs) {
    // It is written all the same, so that it can be mended in the editor.
    if (const auto error = first_error(validate(input.level, console.catalog()))) console.warn(input.locate(*error));
    levels.push_back(input.level);
  }
  const auto paths = write_levels(levels, arguments.output, console.catalog());
  if (!paths) return console.fail(paths.error());
  if (!arguments.json) {
    return console.print(
        printable(fmt::format("wrote {} to {}", counted(std::ssize(levels), "level"), arguments.output)));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    console.print(to_json(Value::object({{"name", inputs[i].name()}, {"file", (*paths)[i]}})));
  }
}

}  // namespace

Command convert_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"convert", "Write levels as editable level files",
          arguments->options({{"-o,--output", &arguments->output, "A .json file, or a folder for many levels", true}}),
          [arguments](Console& console) { convert(*arguments, console); }};
}

}  // namespace gridwright::cli
