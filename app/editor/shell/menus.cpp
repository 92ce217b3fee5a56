#include <fmt/core.h>

#include "app/editor/commands/command.hpp"
#include "app/editor/shell/bars.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_item(Ui& ui, const Command& command) {
  if (command.starts_group) ImGui::Separator();
  if (is_offered_in_play(command, ui.editor)) command_item(ui, command);
}

void draw_recent_menu(Ui& ui) {
  if (!begin_menu(ui, "menu:Open recent", "Open recent")) return;
  if (ui.editor.settings.recent.empty()) text("Levels that you open or save will be listed here.", ui.theme.faint);
  for (const std::string& path : ui.editor.settings.recent) {
    if (menu_item(ui, "menu:recent:" + path, shortened(path, 80), "Opens " + as_line(path)))
      ui.later([&ui, path] { open_path(ui.editor, path); });
  }
  ImGui::EndMenu();
}

void draw_examples_menu(Ui& ui) {
  if (!begin_menu(ui, "menu:Open an example", "Open an example")) return;
  for (const BundledLevel& example : piece_examples()) {
    if (menu_item(ui, "menu:example:" + example.stem, example.level.name,
                  as_line(example.level.message) + "\nClick to open a copy."))
      ui.later([&ui, &example] { open_example(ui.editor, example.path); });
  }
  ImGui::EndMenu();
}

/// In submenus of ten, since they would not all fit a small screen.
void draw_campaign_menus(Ui& ui) {
  constexpr std::size_t kLevelsAMenu = 10;
  const std::vector<BundledLevel>& levels = campaign_levels();
  ImGui::Separator();
  for (std::size_t first = 0; first < levels.size(); first += kLevelsAMenu) {
    const std::size_t end = std::min(levels.size(), first + kLevelsAMenu);
    const std::string title = fmt::format("Levels {} to {}", first + 1, end);
    if (!begin_menu(ui, "menu:" + title, title)) continue;
    for (std::size_t place = first; place < end; ++place) {
      const int earned = stars_earned(ui.editor.settings, levels[place]);
      if (menu_item(
              ui, fmt::format("menu:campaign:{}", place + 1),
              fmt::format("{}  {}", place + 1, levels[place].level.name),
              as_line(levels[place].level.message) + "\nClick to play it.",
              {.is_checked = place_in_campaign(ui.editor) == place, .aside = earned > 0 ? stars_text(earned) : ""}))
        ui.later([&ui, place] { play_campaign_level(ui.editor, place); });
    }
    ImGui::EndMenu();
  }
}

/// The commands of one menu, with each submenu where its first command stands.
void draw_menu(Ui& ui, const std::string& menu) {
  std::string last_submenu;
  for (const Command& command : all_commands()) {
    if (command.menu == menu) draw_item(ui, command);
    if (command.menu == menu && command.id == "file.open_folder") {
      draw_recent_menu(ui);
      draw_examples_menu(ui);
    }
    if (command.menu == menu && command.id == "play.wait") {
      for (const Command& own : own_action_commands(ui.editor)) draw_item(ui, own);
    }
    if (command.menu == menu && command.id == "campaign.next") draw_campaign_menus(ui);
    if (!command.menu.starts_with(menu + "/") || std::exchange(last_submenu, command.menu) == command.menu) continue;
    if (!begin_menu(ui, "menu:" + command.menu, command.menu.substr(menu.size() + 1))) continue;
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
    if (!begin_menu(ui, "menu:" + menu, menu)) continue;
    draw_menu(ui, menu);
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

}  // namespace gridwright::editor
