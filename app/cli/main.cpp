#include "app/cli/command.hpp"

int main(int argc, char** argv) {
  return gridwright::cli::run_command_line(argc, argv, gridwright::standard_catalog());
}
