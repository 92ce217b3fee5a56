#include "app/editor/shell/application.hpp"

int main(int argc, char** argv) { return gridwright::editor::run_editor(argc, argv, gridwright::standard_catalog()); }
