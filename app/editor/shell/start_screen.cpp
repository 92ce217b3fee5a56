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

/// `folder` is the name of the one that they are in.
void draw_examples(Ui& ui, const std::string& title, const std::string& folder) {
  static const std::vector<std::string> paths = example_paths();
  heading(ui, title);
  std::string whole_folder;
  for (const std::string& each : paths) {
    const std::filesystem::path path = each;
    if (path.parent_path().filename() != folder) continue;
    whole_folder = path.parent_path();
    std::string name = path.stem();
    std::ranges::replace(name, '-', ' ');
    if (ImGui::Selectable(as_label(name).c_str())) ui.later([&ui, path] { open_example(ui.editor, path); });
    ui.mark("example:" + name);
  }
  if (whole_folder.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, ui.theme.accent);
  if (ImGui::Selectable(("Browse them all##" + folder).c_str()))
    ui.later([&ui, whole_folder] { open_path(ui.editor, whole_folder); });
  ImGui::PopStyleColor();
  ui.mark("browse:" + folder);
}

}  // namespace

void draw_start_screen(Ui& ui) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size(std::min(room.x, ui.px(780)), std::min(room.y, ui.px(580)));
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
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(8), ui.px(3)));
  if (ImGui::BeginTable("lists", 3)) {
    ImGui::TableNextColumn();
    draw_recent(ui);
    ImGui::TableNextColumn();
    draw_examples(ui, "Examples", "levels");
    ImGui::TableNextColumn();
    draw_examples(ui, "One piece at a time", "pieces");
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
}

}  // namespace gridwright::editor
