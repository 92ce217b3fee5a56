#include <CLI/CLI.hpp>

#include "app/common/data_folder.hpp"
#include "app/common/pictures.hpp"
#include "app/editor/model/tags.hpp"
#include "app/editor/platform/desktop.hpp"
#include "app/editor/shell/application.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/playtests/playtest_actions.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright::editor {
namespace {

constexpr int kUnusable = 2;

struct Arguments {
  std::vector<std::string> files;
  std::string screenshot;
  std::string report;
  std::vector<int> size;
  bool example = false;
  bool no_guide = false;
  bool force = false;
};

int fail(const std::string& message) {
  std::fprintf(stderr, "error: %s\n", message.c_str());
  return kUnusable;
}

int launch(const Arguments& arguments, const Catalog& catalog, const Style& style) {
  OverwriteGuard guard(arguments.force);
  for (const std::string& file : arguments.files) guard.add_input(file);
  std::vector<Output> outputs;
  if (!arguments.screenshot.empty()) outputs.push_back({arguments.screenshot, OutputKind::picture});
  if (!arguments.report.empty()) outputs.push_back({arguments.report, OutputKind::report});
  if (const Result<Done> allowed = guard.check(outputs); !allowed) return fail(allowed.error().text());

  // The window goes last, because the editor's threads wake it.
  std::unique_ptr<Window> window;
  const Host host{user_settings_folder() + "/gridwright", user_state_folder() + "/gridwright", Window::read_clipboard,
                  Window::write_clipboard, Window::wake};
  Editor editor(host, catalog, style);
  auto opened =
      Window::open(arguments.size.empty() ? editor.settings.window : Size{arguments.size[0], arguments.size[1]});
  if (!opened) {
    show_start_failure(opened.error().text());
    return fail(opened.error().text());
  }
  window = *std::move(opened);
  if (Result<Image> icon = load_image(data_folder() + "/assets/icon.png")) window->set_icon(*std::move(icon));

  int status = 0;
  std::vector<std::string> files = arguments.files;
  const std::vector<std::string> playtests = take_playtests(files);
  for (const std::string& file : files) {
    if (!open_path(editor, file)) status = fail(std::get<Question>(editor.dialogs.back()).text);
  }
  if (!add_playtests(editor, playtests)) status = fail(std::get<Question>(editor.dialogs.back()).text);
  if (const std::vector<std::string> examples = example_paths();
      arguments.example && arguments.files.empty() && !examples.empty())
    open_example(editor, examples.front());

  Application application(*window, editor);
  if (!arguments.screenshot.empty()) {
    const Result<Done> saved = save_picture(application.screenshot(), arguments.screenshot, guard);
    return saved ? status : fail(saved.error().text());
  }
  randomise_tags();
  offer_recovery(editor);
  if (!arguments.no_guide) editor.guide.offer(editor.settings);
  try {
    application.run(arguments.report);
  } catch (const std::exception& failure) {
    editor.shut_down();
    return fail(std::string(failure.what()) + "; unsaved work will be offered at the next start");
  }
  editor.shut_down();
  return 0;
}

}  // namespace

int run_editor(int argc, const char* const* argv, const Catalog& catalog, const Style& style) {
  Arguments arguments;
  CLI::App app("Paint, play and solve levels for turn-based grid games.", "gridwright-editor");
  app.set_version_flag("--version", std::string("gridwright-editor ") + version());
  app.add_option("files", arguments.files,
                 "Level JSON, Sokoban, Tiled or LDtk files, or a folder of them; playtests and transcripts");
  app.add_flag("--example", arguments.example, "With no files, open a bundled level in place of the start screen");
  app.add_flag("--no-guide", arguments.no_guide, "Do not offer the guided tour, even on a first start");
  app.add_option("--screenshot", arguments.screenshot, "Save the window as a PNG once it is drawn, and exit");
  app.add_flag("--force", arguments.force, "Let --screenshot replace a file that is not an earlier picture");
  app.add_option("--size", arguments.size, "The window's size, such as 1280x720")
      ->delimiter('x')
      ->expected(2)
      ->allow_extra_args(false)
      ->check(CLI::Range(240, 16000));
  app.add_option("--report", arguments.report, "For tests: keep this JSON file up to date with where the controls are");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUnusable;
  }
  return launch(arguments, catalog, style);
}

}  // namespace gridwright::editor
