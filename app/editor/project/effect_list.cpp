#include "app/editor/project/effect_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/project/level_cells.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

using EffectKind = EditEffect::Kind;

CellText effect_heading(const Ui& ui, EffectKind kind) {
  switch (kind) {
    case EffectKind::broke: return {"Broke", ui.theme.bad};
    case EffectKind::minimum: return {"Changed their minimum", ui.theme.warning};
    case EffectKind::solution: return {"Stored solution no longer wins", ui.theme.warning};
    case EffectKind::unknown: break;
  }
  return {"Not known: a search was cut short", ui.theme.faint};
}

std::string comparison_progress(const LevelSurvey& survey) {
  return "Solving again: " + grouped(survey.compared().done) + " of " + grouped(survey.compared().total);
}

void draw_effect_row(Ui& ui, OpenProject& project, const EditEffect& effect) {
  const std::string name = numbered_name(*project.survey, effect.place);
  const std::string words = ui.editor.settings.hide_verdicts && effect.kind != EffectKind::broke ? "" : effect.text;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x - ui.px(4);
  if (list_row(ui, fmt::format("effect:{}:{}", static_cast<int>(effect.kind), effect.place + 1), "",
               name + "\n" + as_line(words) + "\nClick to open it.")) {
    ui.later([&ui, &project, file = project.survey->row(effect.place).file] {
      project.table->select({file});
      open_project_level(ui.editor, project, file);
    });
    ImGui::CloseCurrentPopup();
  }
  const float name_width =
      std::min(text_size(name).x + 1, std::max(width * 0.45F, width - text_size(words).x - ui.px(10)));
  put_text(corner, name_width, name, ImGui::GetColorU32(ImGuiCol_Text));
  put_text_right(corner + ImVec2(name_width + ui.px(8), 0), width - name_width - ui.px(8), words, ui.theme.faint);
}

void draw_effect_groups(Ui& ui, OpenProject& project) {
  const std::vector<EditEffect>& effects = project.survey->effects();
  for (auto first = effects.begin(); first != effects.end();) {
    const auto end =
        std::find_if(first, effects.end(), [&](const EditEffect& each) { return each.kind != first->kind; });
    const CellText title = effect_heading(ui, first->kind);
    ImGui::Spacing();
    ImGui::PushFont(ui.theme.bold);
    text(fmt::format("{} ({})", title.words, end - first), title.colour);
    ImGui::PopFont();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(end - first), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_effect_row(ui, project, first[i]);
    }
    first = end;
  }
}

CellText badge_text(const Ui& ui, const LevelSurvey& survey) {
  const std::vector<EditEffect>& effects = survey.effects();
  const auto broken = std::ranges::count(effects, EffectKind::broke, &EditEffect::kind);
  const auto changed = static_cast<long long>(survey.affected()) - broken;
  std::vector<std::string> parts;
  if (broken > 0) parts.push_back(counted(broken, "level") + " broke");
  if (changed > 0) parts.push_back((broken > 0 ? std::to_string(changed) : counted(changed, "level")) + " changed");
  if (!survey.compared().is_complete()) parts.push_back(comparison_progress(survey));
  if (parts.empty()) return {effects.empty() ? "No level affected" : "Some levels unknown", ui.theme.faint};
  if (broken + changed == 0) return {parts.front(), ui.theme.faint};
  return {std::string(icon::kWarning) + " " + join(parts, ", "), broken > 0 ? ui.theme.bad : ui.theme.warning};
}

}  // namespace

void draw_effect_list(Ui& ui, OpenProject& project) {
  const LevelSurvey& survey = *project.survey;
  const LevelSurvey::Progress progress = survey.compared();
  if (!progress.is_complete()) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, with_alpha(ui.theme.accent, 110));
    ImGui::ProgressBar(static_cast<float>(progress.done) / static_cast<float>(progress.total), {-FLT_MIN, 0}, "");
    ImGui::PopStyleColor();
    put_text(ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding, ImGui::GetItemRectSize().x,
             comparison_progress(survey), ImGui::GetColorU32(ImGuiCol_Text));
  }
  if (progress.total == 0)
    return faint(ui,
                 "After an edit to the project's pieces or rules, every level is solved again. Those that break or "
                 "change are listed here.");
  if (survey.effects().empty()) {
    if (progress.is_complete())
      faint(ui, "The edits to the project's pieces and rules broke no level, and left nothing to store.");
    return;
  }
  command_button(ui, "project.store", "Store the new solutions", true);
  same_line_if_fits(button_width("Clear"));
  command_button(ui, "project.dismiss", "Clear");
  ImGui::BeginChild("effects");
  draw_effect_groups(ui, project);
  ImGui::EndChild();
}

float draw_effect_badge(Ui& ui, float right, float top) {
  OpenProject* project = ui.editor.project();
  if (project == nullptr) return right;
  follow_levels(ui.editor, *project);
  const LevelSurvey& survey = *project->survey;
  if (ui.is_reporting && survey.compared().is_complete()) ui.report.set("affected", survey.affected());
  if (survey.compared().total == 0 && !ImGui::IsPopupOpen("effects")) return right;
  const CellText badge = badge_text(ui, survey);
  const ImVec2 size = text_size(badge.words) + ImVec2(ui.px(14), ui.px(2));
  const ImVec2 corner(right - size.x, top - ui.px(1));
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos(corner);
  if (hot_area(ui, "effects",
               "What edits to the project's pieces and rules have done to its levels. Click for the list.", size))
    ImGui::OpenPopup("effects");
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                            with_alpha(badge.colour, ImGui::IsItemHovered() ? 70 : 36), ui.px(4));
  put_text({corner.x + ui.px(7), top}, size.x, badge.words, badge.colour);
  ImGui::SetCursorScreenPos(cursor);

  if (ImGui::IsPopupOpen("effects")) {
    ImGui::SetNextWindowPos({std::max(right, ui.px(380)), top - ui.px(8)}, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({ui.px(380), std::min(ui.px(300), top)});
  }
  if (ImGui::BeginPopup("effects")) {
    if (project->document->can_undo() &&
        sized_button(ui, "effects.undo", "Undo the last shared edit", "Takes back the project's last change.")) {
      ui.later([&ui, project] { undo_in_project(ui.editor, *project); });
      ImGui::CloseCurrentPopup();
    }
    draw_effect_list(ui, *project);
    ImGui::EndPopup();
  }
  return corner.x - ui.px(12);
}

}  // namespace gridwright::editor
