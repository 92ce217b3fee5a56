#include <fmt/core.h>

#include "app/common/data_folder.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/environment.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

using Kind = FileRequest::Kind;

std::string size_text(std::uintmax_t bytes) {
  const double kilobytes = static_cast<double>(bytes) / 1024;
  return kilobytes < 1024 ? fmt::format("{:.0f} KB", std::ceil(kilobytes)) : fmt::format("{:.1f} MB", kilobytes / 1024);
}

void draw_places(Ui& ui, FilePicker& picker) {
  std::vector<std::pair<std::string, std::string>> places{
      {std::string(icon::kHome) + " Home", "~"}, {std::string(icon::kStar) + " Examples", data_folder() + "/levels"}};
  for (const std::string& drive : drives()) places.emplace_back(std::string(icon::kFolder) + " " + drive, drive);
  for (const std::string& path : ui.editor.settings.recent) {
    const std::string folder = fs::path(path).parent_path();
    if (std::ranges::count(places, folder, &std::pair<std::string, std::string>::second) > 0) continue;
    places.emplace_back(std::string(icon::kFolder) + " " + folder.substr(folder.rfind('/') + 1), folder);
  }
  for (const auto& [label, path] : places) {
    if (list_row(ui, "place:" + path, label, as_line(path.empty() ? "/" : path), path == picker.folder(),
                 ImGuiSelectableFlags_DontClosePopups))
      picker.go_to(path);
  }
}

/// Returns whether it was a double click.
bool click_entry(FilePicker& picker, const FilePicker::Entry& entry, bool picks_folders, bool picks_several) {
  if (picks_several && !entry.is_folder && ImGui::GetIO().KeyCtrl) {
    picker.toggle(entry.name);
    return false;
  }
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  picker.several.clear();
  if (!entry.is_folder || picks_folders) picker.name = entry.is_folder && twice ? "" : entry.name;
  return twice;
}

/// Returns whether a file was double-clicked.
bool draw_entries(Ui& ui, FilePicker& picker, bool picks_folders, bool picks_several) {
  bool chosen = false;
  std::optional<std::string> folder;
  if (picker.entries().empty())
    faint(ui, "Nothing of the wanted kind is here. Go to another folder, or tick All files.");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(picker.entries().size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FilePicker::Entry& entry = picker.entries()[static_cast<std::size_t>(i)];
      const std::string label =
          cut_to_width(std::string(entry.is_folder ? icon::kFolder : icon::kFile) + " " + entry.name,
                       ImGui::GetContentRegionAvail().x - ui.px(70));
      if (list_row(
              ui, "entry:" + entry.name, label,
              as_line(entry.name) + (entry.is_folder ? "\nDouble-click to go in." : "\nDouble-click to choose it."),
              entry.name == picker.name || std::ranges::count(picker.several, picker.resolve("./" + entry.name)) > 0,
              ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
        const bool twice = click_entry(picker, entry, picks_folders, picks_several);
        if (entry.is_folder && twice) folder = entry.name;
        chosen = !entry.is_folder && twice;
      }

      if (entry.is_folder) continue;
      align_right(ImGui::CalcTextSize(size_text(entry.bytes).c_str()).x);
      text(size_text(entry.bytes), ui.theme.faint);
    }
  }
  if (folder) picker.go_to(*folder);
  return chosen;
}

void draw_location(Ui& ui, DialogState& state, FilePicker& picker) {
  if (icon_button(ui, icon::kUp, "up", "The folder above")) picker.go_to("..");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-button_width("New folder") - ImGui::GetStyle().ItemSpacing.x);
  if (const auto path = confirmed_text(ui, "folder", "The folder shown. Type a path to go there.", picker.folder()))
    picker.go_to(*path);
  ImGui::SameLine();
  if (button(ui, "New folder", "Makes a folder inside this one.")) ImGui::OpenPopup("new folder");
  if (!ImGui::BeginPopup("new folder")) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  if (text_input(ui, "new", "The new folder's name", state.query, "Name, then Enter",
                 ImGuiInputTextFlags_EnterReturnsTrue)) {
    picker.make_subfolder(std::exchange(state.query, ""));
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

std::string accept_label(const FileRequest& request, const FilePicker& picker) {
  if (!picker.would_replace.empty()) return "Replace";
  if (!picker.several.empty() && picker.name.empty()) return "Open " + counted(std::ssize(picker.several), "file");
  if (request.kind == Kind::save_file || request.kind == Kind::new_folder) return "Save";
  return picker.name.empty() && request.kind != Kind::open_file ? "Open this folder" : "Open";
}

}  // namespace

void draw_file_dialog(Ui& ui, DialogState& state, const FileRequest& request) {
  if (!state.picker) state.picker.emplace(request);
  FilePicker& picker = *state.picker;
  draw_location(ui, state, picker);
  const float height = std::min(ui.px(300), ImGui::GetIO().DisplaySize.y * 0.45F);
  ImGui::BeginChild("places", {ui.px(150), height}, true);
  draw_places(ui, picker);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("entries", {0, height}, true);
  bool accepted = draw_entries(ui, picker, request.kind != Kind::save_file && request.kind != Kind::new_folder,
                               request.accept_several != nullptr);
  ImGui::EndChild();
  if (request.accept_several) faint(ui, "Ctrl+click to choose several files.");

  ImGui::AlignTextToFramePadding();
  text("Name");
  ImGui::SameLine();
  // Enter leaves the field, and if the dialog is still here the designer will want to go on typing.
  if (state.is_new || std::exchange(state.refocus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-ui.px(100));
  const std::string name_before = picker.name;
  if (text_input(ui, "file_name", "Enter accepts it. A path may start with ~.", picker.name, "A name or a whole path",
                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    accepted = true;
    state.refocus = true;
  }

  if (picker.name != name_before) picker.would_replace.clear();
  ImGui::SameLine();
  if (bool all = picker.shows_all(); check_box(ui, "all_files", "All files", "Also list files of other kinds.", all))
    picker.show_all(all);
  if (!picker.complaint.empty()) wrapped(printable(picker.complaint), ui.theme.bad);
  if (!picker.would_replace.empty())
    wrapped(printable(picker.would_replace) + " already exists. Replace it?", ui.theme.warning);
  if (!accept_or_cancel(ui, state, accept_label(request, picker), accept_label(request, picker) + "  (Enter)") &&
      !accepted)
    return;
  if (!picker.several.empty() && picker.name.empty())
    return state.finish([accept = request.accept_several, paths = picker.several] { accept(paths); });
  if (const std::optional<std::string> path = picker.accept())
    state.finish([accept = request.accept, path] { accept(*path); });
}

}  // namespace gridwright::editor
