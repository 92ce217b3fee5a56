#include "app/editor/dialogs/new_project_dialog.hpp"

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/project_starter.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_template_cards(Ui& ui, DialogState& state, ProjectStarter& starter) {
  constexpr std::size_t kInARow = 4;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float margin = ui.px(6);
  const ImVec2 size(std::floor((ImGui::GetContentRegionAvail().x + spacing) / kInARow - spacing), ui.px(146));
  const ImVec2 plate(std::max(1.0F, size.x - 2 * margin), ui.px(112));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  state.thumbnails.follow(ui, true);
  for (std::size_t i = 0; i < bundled_templates().size(); ++i) {
    const ShownTemplate& shown = bundled_templates()[i];
    if (i % kInARow != 0) ImGui::SameLine();
    const ImVec2 first = ImGui::GetCursorScreenPos();
    if (sized_button(ui, "template:" + shown.about.name, "",
                     as_line(shown.about.title) + "\n" + as_line(shown.about.description), size))
      starter.chosen = i;
    const ImVec2 corner = first + ImVec2(margin, margin);
    list.AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
    if (shown.picture) state.thumbnails.draw(ui, i, *shown.picture, corner, plate);
    list.AddText(corner + ImVec2(0, plate.y + ui.px(5)), ImGui::GetColorU32(ImGuiCol_Text),
                 displayed(cut_to_width(shown.about.title, plate.x)).c_str());
    if (i == starter.chosen) list.AddRect(first, first + size, ui.theme.accent, ui.px(4), 0, ui.px(2));
  }
  if (starter.chosen < bundled_templates().size()) faint(ui, bundled_templates()[starter.chosen].about.description);
}

/// This dialog waits behind the other, and so comes back whether or not a folder is chosen.
void ask_for_parent_folder(Editor& editor, const std::shared_ptr<ProjectStarter>& starter) {
  editor.ask(FileRequest{"The folder to make the project in",
                         FileRequest::Kind::open_folder,
                         {},
                         starter->parent,
                         "",
                         [starter](const std::string& folder) { starter->parent = folder; }});
  editor.ask(starter);
}

}  // namespace

void draw_new_project_dialog(Ui& ui, DialogState& state, const std::shared_ptr<ProjectStarter>& starter) {
  draw_template_cards(ui, state, *starter);
  ImGui::Spacing();
  if (begin_form(ui, "project", 70)) {
    const Tip name_help = form_row("Name", "The game's name. Its folder is called after it.");
    if (state.is_new) ImGui::SetKeyboardFocusHere();
    if (text_input(ui, "project_name", name_help, starter->name, "", ImGuiInputTextFlags_AutoSelectAll))
      starter->complaint.clear();
    const Tip folder_help = form_row("In folder", "Where the project's own folder is made. A path may start with ~.");
    ImGui::SetNextItemWidth(-button_width("Browse...") - ImGui::GetStyle().ItemSpacing.x);
    if (text_input(ui, "project_folder", folder_help, starter->parent)) starter->complaint.clear();
    ImGui::SameLine();
    if (button(ui, "Browse...", "Lets you pick the folder."))
      state.finish([&ui, starter] { ask_for_parent_folder(ui.editor, starter); });
    ImGui::EndTable();
  }
  if (starter->complaint.empty()) faint(ui, "It will be in " + printable(starter->folder()));
  if (!starter->complaint.empty()) wrapped(printable(starter->complaint), ui.theme.bad);
  const bool accepted = accept_or_cancel(ui, state, "Create", "Makes the project, and opens it  (Enter)");
  if (!accepted && (state.is_new || !enter_pressed())) return;
  if (const std::optional<std::string> folder = starter->create())
    state.finish([&ui, folder] { open_path(ui.editor, *folder); });
}

}  // namespace gridwright::editor
