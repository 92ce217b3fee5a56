#include <fmt/core.h>

#include "app/cli/command.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {
namespace {

struct NewArguments {
  std::vector<std::string> folders;
  std::string model = kDefaultTemplate;
  std::string name;
  bool lists = false;
  bool json = false;
};

void print_templates(bool as_json, Console& console) {
  for (const ProjectTemplate& each : list_templates(templates_folder())) {
    const Value line = Value::object({{"name", each.name}, {"title", each.title}, {"description", each.description}});
    console.print(as_json ? to_json(line)
                          : printable(fmt::format("{:<11} {}", each.name,
                                                  each.description.empty() ? each.title : each.description)));
  }
}

Result<std::string> find_template(const std::string& name_or_path) {
  std::vector<std::string> names;
  for (const ProjectTemplate& each : list_templates(templates_folder())) {
    if (each.name == name_or_path) return each.folder;
    names.push_back(each.name);
  }
  if (is_project(name_or_path)) return name_or_path;
  if (names.empty()) return Error{templates_folder(), "", "the templates are missing from this folder"};
  return Error{"--template", "", unknown_name("template", name_or_path, names)};
}

void make_project(const NewArguments& arguments, Console& console) {
  if (arguments.lists) return print_templates(arguments.json, console);
  if (arguments.folders.size() != 1) return console.fail({"new", "", "give one folder for the project: new FOLDER"});
  const fs::path given = arguments.folders.front();
  const std::string folder =
      given.filename() == kProjectFileName ? (given.parent_path() / "").string() : given.string();
  const Result<std::string> model = find_template(arguments.model);
  if (!model) return console.fail(model.error());
  const Result<std::string> file = new_project(folder.empty() ? "." : folder, *model, arguments.name);
  const auto project = file ? load_project(*file) : file.error();
  if (!project) return console.fail(project.error());
  const auto levels = std::ssize((*project)->levels);
  const Value made = Value::object({{"name", (*project)->name}, {"file", *file}, {"levels", levels}});
  console.print(arguments.json ? to_json(made)
                               : printable(fmt::format("made {}, with {}", *file, counted(levels, "level"))));
}

}  // namespace

Command new_command() {
  const auto arguments = std::make_shared<NewArguments>();
  return {"new",
          "Start a project from a template",
          {{"FOLDER", &arguments->folders, "Where the project goes. It is made if need be"},
           {"--template NAME", &arguments->model,
            "One that --list names, or the path of a project to copy (default: empty)"},
           {"--name TEXT", &arguments->name, "The game's name (default: the folder's)"},
           {"--list", &arguments->lists, "List the templates, and make nothing"},
           {"--json", &arguments->json, "Print one JSON object a line, for scripts"}},
          [arguments](Console& console) { make_project(*arguments, console); },
          "new orchard --template boxes"};
}

}  // namespace gridwright::cli
