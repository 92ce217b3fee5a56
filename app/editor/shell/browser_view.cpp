#include "app/editor/shell/browser_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/common/art.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/panels/playtests/playtest_views.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr float kThumbnailSide = 168;
constexpr float kMargin = 8;
constexpr const char* kDragKind = "level";

std::pair<std::string, ImU32> verdict_of(const Ui& ui, const Browser::Entry& entry) {
  if (!entry.note.empty()) return {as_line(entry.note), entry.imported && !entry.level ? ui.theme.faint : ui.theme.bad};
  if (ui.editor.settings.hide_verdicts) return {"Verdict hidden", ui.theme.faint};
  if (!entry.solution) return {"Solving...", ui.theme.faint};
  return {verdict_text(*entry.solution), verdict_colour(ui.theme, *entry.solution)};
}

std::string brief_verdict(const Ui& ui, const Browser::Entry& entry) {
  if (ui.editor.settings.hide_verdicts || !entry.solution || entry.solution->best_found.empty() ||
      means_no_minimum(entry.solution->limit))
    return verdict_of(ui, entry).first;
  return fmt::format("Solvable, {} to {}", entry.solution->lower_bound, entry.solution->best_found.size());
}

void card_menu(Ui& ui, std::size_t index) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  Editor& editor = ui.editor;
  const auto item = [&](const char* label, const Tip& help, bool enabled, std::function<void()> act) {
    if (menu_item(ui, label, label, help, {enabled})) ui.later(std::move(act));
  };
  item("Open", "Opens it in a tab.", true, [&editor, index] { open_from_browser(editor, index); });
  item("Rename...", "Changes the level's name.", true, [&editor, index] { rename_in_browser(editor, index); });
  item("Move earlier", "One place, in the folder's order.", index > 0,
       [&editor, index] { move_in_browser(editor, index, index - 1); });
  item("Move later", "One place, in the folder's order.", index + 1 < editor.browser->entries().size(),
       [&editor, index] { move_in_browser(editor, index, index + 1); });
  ImGui::EndPopup();
}

void card_dragging(Ui& ui, std::size_t index, const std::string& name) {
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(kDragKind, &index, sizeof index);
    text("Move " + name);
    ImGui::EndDragDropSource();
  }
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kDragKind)) {
    std::size_t from = 0;
    std::memcpy(&from, payload->Data, sizeof from);
    if (from < ui.editor.browser->entries().size())
      ui.later([&ui, from, index] { move_in_browser(ui.editor, from, index); });
  }
  ImGui::EndDragDropTarget();
}

}  // namespace

void BrowserView::draw_card(Ui& ui, std::size_t index, ImVec2 size) {
  const Browser::Entry& entry = ui.editor.browser->entries()[index];
  const std::string name = as_line(entry.name);
  const auto [verdict, colour] = verdict_of(ui, entry);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(index));
  if (sized_button(ui, "card:" + std::to_string(index), "", name + "\n" + verdict + "\n" + as_line(entry.path), size) &&
      ImGui::GetDragDropPayload() == nullptr)
    ui.later([&ui, index] { open_from_browser(ui.editor, index); });

  card_dragging(ui, index, name);
  card_menu(ui, index);
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float margin = ui.px(kMargin);
  const float side = ui.px(kThumbnailSide);
  const float width = size.x - 2 * margin;
  const ImVec2 corner = first + ImVec2(margin, margin);
  list.AddRectFilled(corner, corner + ImVec2(width, side), ui.theme.canvas, ui.px(3));
  if (entry.level) thumbnails_.draw(ui, entry.key, *entry.level, corner, {width, side});
  list.PushClipRect(corner, first + size - ImVec2(margin, 0), true);
  list.AddText(ui.theme.bold, 0, corner + ImVec2(0, side + ui.px(5)), ImGui::GetColorU32(ImGuiCol_Text),
               displayed(cut_to_width(name, width - ui.px(4))).c_str());
  const std::string number = fmt::format("#{}", index + 1);
  const ImVec2 number_at =
      corner + ImVec2(width - ImGui::CalcTextSize(number.c_str()).x, side + ui.px(6) + ImGui::GetFontSize());
  if (entry.note.empty()) list.AddText(number_at, ui.theme.faint, number.c_str());
  const float room = width - (entry.note.empty() ? ui.px(30) : 0);
  list.AddText(
      corner + ImVec2(0, side + ui.px(6) + ImGui::GetFontSize()), colour,
      displayed(cut_to_width(text_size(verdict).x <= room ? verdict : brief_verdict(ui, entry), room)).c_str());
  list.PopClipRect();
}

void BrowserView::draw(Ui& ui) {
  Browser& browser = *ui.editor.browser;
  thumbnails_.follow(ui, is_bundled_file(browser.path()), pack_art(browser.path()));

  compat::begin_padded_child("browser");
  if (button(ui, "Add level...", "Makes a new level in this folder.", true))
    ui.later([&ui] { add_to_browser(ui.editor); });
  ImGui::SameLine();
  if (browser.is_folder()) {
    command_button(ui, "file.make_project", "Make this folder a project...");
    ImGui::SameLine();
  }
  text(counted(std::ssize(browser.entries()), "level") + " in " + printable(browser.path()));
  faint(ui, browser.entries().empty() ? "No level is here yet. Add one, or put level files in the folder."
                                      : "Click a level to open it, drag it to reorder, and right-click to rename.");
  const bool has_playtests =
      ui.editor.searches->playtests->collection() != nullptr || ui.editor.panel_to_show == "Playtests";
  ImGui::BeginChild("cards", {has_playtests ? -std::min(ui.px(330), ImGui::GetContentRegionAvail().x * 0.4F) : 0, 0});
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + spacing;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / (ui.px(kThumbnailSide + 2 * kMargin) + spacing)));
  const ImVec2 size(std::floor(room / static_cast<float>(columns) - spacing), ui.px(kThumbnailSide + 58));
  const std::size_t count = browser.entries().size();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>((count + columns - 1) / columns), size.y + ImGui::GetStyle().ItemSpacing.y);
  while (clipper.Step()) {
    const std::size_t first = static_cast<std::size_t>(clipper.DisplayStart) * columns;
    const std::size_t last = std::min(count, static_cast<std::size_t>(clipper.DisplayEnd) * columns);
    browser.show_range(first, last);
    for (std::size_t i = first; i < last; ++i) {
      if (i % columns != 0) ImGui::SameLine();
      draw_card(ui, i, size);
    }
  }
  ImGui::EndChild();
  if (has_playtests) {
    ImGui::SameLine(0, ui.px(12));
    ImGui::BeginChild("playtests");
    heading(ui, "Playtests");
    draw_playtest_overview(ui);
    ImGui::EndChild();
  }
  ImGui::EndChild();
}

}  // namespace gridwright::editor
