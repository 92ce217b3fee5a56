#include "app/editor/commands/command.hpp"
#include "app/editor/shell/bars.hpp"
#include "app/editor/ui/widgets.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_item(Ui& ui, const Command& command) {
  if (command.starts_group) ImGui::Separator();
  command_item(ui, command.id);
}

void draw_paths(Ui& ui, const char* title, const std::function<std::vector<std::string>()>& paths, bool are_examples) {
  if (!ImGui::BeginMenu(title)) return ui.mark(std::string("menu:") + title);
  const std::vector<std::string> listed = paths();
  if (listed.empty()) ImGui::MenuItem("None yet", nullptr, false, false);
  for (const std::string& path : listed) {
    if (!ImGui::MenuItem(as_label(are_examples ? path.substr(path.rfind("/levels/") + 8) : path).c_str())) continue;
    ui.later([&ui, path, are_examples] {
      are_examples ? open_example(ui.editor, path) : static_cast<void>(open_path(ui.editor, path));
    });
  }
  ImGui::EndMenu();
}

/// The commands of one menu, with each submenu where its first command stands.
void draw_menu(Ui& ui, const std::string& menu) {
  std::string last_submenu;
  for (const Command& command : all_commands()) {
    if (command.menu == menu) draw_item(ui, command);
    if (command.menu == menu && command.id == "file.open_folder") {
      draw_paths(
          ui, "Open recent", [&] { return ui.editor.settings.recent; }, false);
      draw_paths(ui, "Open an example", example_paths, true);
    }
    if (!command.menu.starts_with(menu + "/") || std::exchange(last_submenu, command.menu) == command.menu) continue;
    if (!ImGui::BeginMenu(command.menu.c_str() + menu.size() + 1)) continue;
    draw_menu(ui, command.menu);
    ImGui::EndMenu();
  }
}

}  // namespace

void draw_menus(Ui& ui) {
  if (!ImGui::BeginMenuBar()) return;
  std::vector<std::string> menus;
  for (const Command& command : all_commands()) {
    const std::string menu(split(command.menu, '/').front());
    if (std::ranges::count(menus, menu) == 0) menus.push_back(menu);
  }
  for (const std::string& menu : menus) {
    if (!ImGui::BeginMenu(menu.c_str())) {
      ui.mark("menu:" + menu);
      continue;
    }
    draw_menu(ui, menu);
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

}  // namespace gridwright::editor
