#include <string_view>

#include "app/cli/command.hpp"
#include "examples/extending/marsh.hpp"

#ifdef MARSH_HAS_EDITOR
#include "app/editor/shell/application.hpp"
#endif

/// `marsh edit ...` is the editor, and anything else the command line.
int main(int argc, char** argv) {
#ifdef MARSH_HAS_EDITOR
  if (argc > 1 && std::string_view(argv[1]) == "edit") {
    return gridwright::editor::run_editor(argc - 1, argv + 1, marsh::catalog(), marsh::style());
  }
#endif
  return gridwright::cli::run_command_line(argc, argv, marsh::catalog(), marsh::style());
}
