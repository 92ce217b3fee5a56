#include <fmt/core.h>

#include "app/common/data_folder.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "engine/base/text.hpp"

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
  for (const std::string& path : ui.editor.settings.recent) {
    const std::string folder = path.substr(0, path.rfind('/'));
    if (std::ranges::count(places, folder, &std::pair<std::string, std::string>::second) > 0) continue;
    places.emplace_back(std::string(icon::kFolder) + " " + folder.substr(folder.rfind('/') + 1), folder);
  }
  for (const auto& [label, path] : places) {
    ImGui::PushID(path.c_str());
    if (ImGui::Selectable(as_label(label).c_str(), path == picker.folder(), ImGuiSelectableFlags_DontClosePopups))
      picker.go_to(path);
    tip(printable(path));
    ImGui::PopID();
  }
}

/// Returns whether a file was double-clicked.
bool draw_entries(Ui& ui, FilePicker& picker, bool picks_folders) {
  bool chosen = false;
  std::optional<std::string> folder;
  if (picker.entries().empty()) faint(ui, "Nothing of the wanted kind is here.");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(picker.entries().size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const FilePicker::Entry& entry = picker.entries()[static_cast<std::size_t>(i)];
      const std::string label = std::string(entry.is_folder ? icon::kFolder : icon::kFile) + " " + as_label(entry.name);
      if (ImGui::Selectable(label.c_str(), entry.name == picker.name,
                            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
        const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (entry.is_folder && twice) folder = entry.name;
        if (!entry.is_folder || picks_folders) picker.name = folder ? "" : entry.name;
        chosen = !entry.is_folder && twice;
      }
      ui.mark("entry:" + entry.name);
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
  if (const auto path = text_field(ui, "folder", picker.folder())) picker.go_to(*path);
  ImGui::SameLine();
  if (button(ui, "New folder")) ImGui::OpenPopup("new folder");
  if (!ImGui::BeginPopup("new folder")) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputTextWithHint("##new", "Name, then Enter", &state.query, ImGuiInputTextFlags_EnterReturnsTrue)) {
    picker.make_subfolder(std::exchange(state.query, ""));
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

std::string accept_label(const FileRequest& request, const FilePicker& picker) {
  if (!picker.would_replace.empty()) return "Replace";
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
  bool accepted = draw_entries(ui, picker, request.kind != Kind::save_file && request.kind != Kind::new_folder);
  ImGui::EndChild();

  ImGui::AlignTextToFramePadding();
  text("Name");
  ImGui::SameLine();
  // Enter leaves the field, and if the dialog is still here the designer will want to go on typing.
  if (state.is_new || std::exchange(state.refocus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-ui.px(100));
  const std::string name_before = picker.name;
  if (ImGui::InputTextWithHint("##name", "A name or a whole path", &picker.name,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    accepted = true;
    state.refocus = true;
  }
  ui.mark("file_name");
  if (picker.name != name_before) picker.would_replace.clear();
  ImGui::SameLine();
  if (bool all = picker.shows_all(); ImGui::Checkbox("All files", &all)) picker.show_all(all);
  if (!picker.complaint.empty()) wrapped(printable(picker.complaint), ui.theme.bad);
  if (!picker.would_replace.empty())
    wrapped(printable(picker.would_replace) + " already exists. Replace it?", ui.theme.warning);
  if (!accept_or_cancel(ui, state, accept_label(request, picker)) && !accepted) return;
  if (const std::optional<std::string> path = picker.accept())
    state.finish([accept = request.accept, path] { accept(*path); });
}

}  // namespace gridwright::editor
