#include "app/editor/shell/shell.hpp"

#include "app/editor/shell/bars.hpp"
#include "app/editor/shell/guide_view.hpp"
#include "app/editor/shell/notices.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// A game is one file, so a change to any level is one to the game.
bool has_unsaved_mark(const Workspace& workspace, const OpenProject& project) {
  return project.document->game() != nullptr ? has_unsaved_work(workspace, project) : project.document->is_modified();
}

}  // namespace

void Shell::draw(Ui& ui) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("Gridwright", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(3);
  ui.flush();
  ui.clear_areas.clear();
  ui.pointed_at = ui.editor.guide.advice(ui.editor).controls;
  draw_menus(ui);
  ui.flush();

  const float top = ImGui::GetCursorScreenPos().y;
  ImVec2 first(0, top + std::floor(ui.px(35)));
  ImVec2 last(size.x, size.y - std::floor(ui.px(24)));
  ImGui::GetWindowDrawList()->AddRectFilled({}, {size.x, first.y}, ui.theme.bar);
  const float strip_bottom = last.y;
  last.y -= ui.notice_strip;
  ImGui::GetWindowDrawList()->AddRectFilled({0, last.y}, size, ui.theme.bar);
  ImGui::SetCursorScreenPos({ui.px(8), top + ui.px(3)});
  draw_toolbar(ui);
  ui.flush();
  const float status_top = strip_bottom + ui.px(4);

  // The docks go first, so that a field lets go before a click on the canvas is acted on.
  if (ui.editor.tab() != nullptr && !ui.editor.panels_hidden) std::tie(first, last) = docks_.draw(ui, first, last);
  draw_middle(ui, first, last);
  ImGui::SetCursorScreenPos({ui.px(10), status_top});
  draw_status_bar(ui);
  ImGui::End();
  dialogs_.draw(ui);
  draw_notices(ui, first, last, strip_bottom);
  draw_tooltip(ui);
  ui.flush();
}

void Shell::draw_middle(Ui& ui, ImVec2 first, ImVec2 last) {
  Editor& editor = ui.editor;
  ImGui::SetCursorScreenPos(first);
  ImGui::BeginChild("middle", {std::max(1.0F, last.x - first.x), std::max(1.0F, last.y - first.y)}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (editor.browser || !editor.tabs().empty() || !editor.projects().empty()) draw_tabs(ui);
  ui.flush();
  draw_guide(ui);
  ui.flush();
  ui.hovered_cell.reset();
  if (editor.tab() != nullptr) {
    canvas_.draw(ui);
  } else if (editor.shown_project() != nullptr) {
    project_.draw(ui, *editor.shown_project());
  } else if (editor.browser) {
    browser_.draw(ui);
  } else {
    start_screen_.draw(ui);
  }
  ImGui::EndChild();
  ui.flush();
}

void Shell::draw_tabs(Ui& ui) {
  Editor& editor = ui.editor;
  ImGui::SetCursorPosY(ui.px(4));
  if (!ImGui::BeginTabBar(
          "levels", ImGuiTabBarFlags_Reorderable | ImGuiTabBarFlags_FittingPolicyScroll | ImGuiTabBarFlags_NoTooltip))
    return;
  // The model says which tab is in front, and ImGui only reports clicks.
  const auto item = [&](OpenProject* project, Tab* tab, const std::string& title, const std::string& help) {
    const std::uint64_t key = tab != nullptr ? tab->key : project != nullptr ? project->key : 0;
    const bool is_modified =
        tab != nullptr ? tab->is_modified() : project != nullptr && has_unsaved_mark(editor, *project);
    ImGuiTabItemFlags flags = is_modified ? ImGuiTabItemFlags_UnsavedDocument : ImGuiTabItemFlags_None;
    if (tab == editor.tab() && project == editor.shown_project()) flags |= ImGuiTabItemFlags_SetSelected;
    const auto show = [&editor, project, tab] { project != nullptr ? editor.show_project(project) : editor.show(tab); };
    const bool stays = closable_tab(ui, "tab" + std::to_string(key), shortened(title, 48),
                                    as_line(help) + "\n" + with_shortcut(ui, "Next tab", "file.next_tab") + ", " +
                                        with_shortcut(ui, "close", "file.close"),
                                    flags);
    ui.mark("tab:" + title);
    if (ImGui::IsItemActivated()) ui.later(show);

    if (stays) return;
    ui.later(show);
    ui.run_later("file.close");
  };
  if (editor.browser)
    item(nullptr, nullptr, std::string(icon::kFolder) + " " + fs::path(editor.browser->path()).filename().string(),
         editor.browser->path());
  for (const auto& project : editor.projects()) {
    item(project.get(), nullptr, std::string(icon::kFolder) + " " + project->document->title(),
         project->document->path());
  }
  for (const auto& tab : editor.tabs())
    item(nullptr, tab.get(), tab->title(),
         tab->document.is_in_game() ? tab->source
         : tab->path.empty()        ? "Not saved yet"
                                    : tab->path);
  ImGui::EndTabBar();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

}  // namespace gridwright::editor
