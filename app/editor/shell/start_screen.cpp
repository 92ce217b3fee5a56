#include <filesystem>

#include "app/editor/shell/bars.hpp"
#include "app/editor/ui/widgets.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_recent(Ui& ui) {
  heading(ui, "Recent");
  if (ui.editor.settings.recent.empty())
    faint(ui, "Levels that you open or save will be listed here. You can also drop a file or a folder on this window.");
  for (const std::string& path : ui.editor.settings.recent) {
    ImGui::PushID(path.c_str());
    if (ImGui::Selectable(as_label(std::filesystem::path(path).filename().string()).c_str()))
      ui.later([&ui, path] { open_path(ui.editor, path); });
    ui.mark("recent:" + path);
    tip(printable(path));
    ImGui::PopID();
  }
}

void draw_examples(Ui& ui) {
  static const std::vector<std::string> paths = example_paths();
  heading(ui, "Examples");
  for (const std::string& path : paths) {
    std::string name = std::filesystem::path(path).stem();
    std::ranges::replace(name, '-', ' ');
    if (ImGui::Selectable(as_label(name).c_str())) ui.later([&ui, path] { open_example(ui.editor, path); });
  }
}

}  // namespace

void draw_start_screen(Ui& ui) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size(std::min(room.x, ui.px(600)), std::min(room.y, ui.px(470)));
  ImGui::SetCursorPos(ImGui::GetCursorPos() + (room - size) * 0.5F);
  ImGui::BeginChild("start", size);
  static const Resolver built_ins{Level{}};
  for (const char* name : {"agent", "box", "key", "door", "portal", "monster", "core", "exit"}) {
    piece_picture(ui, *built_ins.prefab(name), ui.px(52));
    ImGui::SameLine();
  }
  ImGui::NewLine();
  ImGui::PushFont(ui.theme.large);
  text("Gridwright");
  ImGui::PopFont();
  faint(ui, "Paint a level, play it at once, and learn the fewest actions that win it.");
  ImGui::Spacing();
  command_button(ui, "file.new", "New level", true);
  ImGui::SameLine();
  command_button(ui, "file.open", "Open...");
  ImGui::SameLine();
  command_button(ui, "file.open_folder", "Open folder...");
  ImGui::Dummy({0, ui.px(10)});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(ui.px(14), 0));
  if (ImGui::BeginTable("lists", 2)) {
    ImGui::TableNextColumn();
    draw_recent(ui);
    ImGui::TableNextColumn();
    draw_examples(ui);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace gridwright::editor
