#include "app/editor/project/project_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/panels/playtests/playtest_views.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/project/effect_list.hpp"
#include "app/editor/project/level_plot.hpp"
#include "app/editor/solving/proof.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

std::string survey_summary(const Ui& ui, const LevelSurvey& survey) {
  const LevelSurvey::Progress progress = survey.measured();
  std::string levels = grouped(progress.total) + (progress.total == 1 ? " level" : " levels");
  if (!progress.is_complete()) return levels + ", " + grouped(progress.done) + " searched so far";
  if (progress.total == 0 || ui.editor.settings.hide_verdicts) return levels;
  if (const Solution& first = survey.row(0).measures->solution; means_no_minimum(first.limit))
    return levels + ". " + as_line(no_minimum_text(first));
  std::size_t broken = 0;
  std::size_t unknown = 0;
  std::size_t solvable = 0;
  for (std::size_t place = 0; place < survey.size(); ++place) {
    const LevelMeasures& level = *survey.row(place).measures;
    if (!level.best_length()) ++(level.is_broken() ? broken : unknown);
    if (level.best_length() && !level.minimum()) ++solvable;
  }
  if (broken > 0) levels += ", " + grouped(broken) + " that cannot be won";
  if (unknown > 0) levels += ", " + grouped(unknown) + " unknown";
  if (solvable > 0) levels += ", " + grouped(solvable) + " solvable with no proved minimum";
  return broken + unknown + solvable == 0 ? levels + ", all proved" : levels;
}

void draw_project_heading(Ui& ui, OpenProject& project) {
  ImGui::AlignTextToFramePadding();
  heading(ui, cut_to_width(project.document->title(), ui.px(260)));
  tip(as_line(project.document->path()));
  if (project.document->game() == nullptr) {
    ImGui::SameLine(0, ui.px(2));
    command_icon(ui, "project.rename", icon::kEdit);
  }
  ImGui::SameLine(0, ui.px(12));
  command_button(ui, "project.play", std::string(icon::kPlay) + " Play from here");
  ImGui::SameLine();
  command_button(ui, "file.new", std::string(icon::kAdd) + " New level");
  if (project.document->game() == nullptr) {
    ImGui::SameLine();
    command_button(ui, "project.add_files", "Add files...");
  }
  for (const auto& [id, glyph] :
       {std::pair("project.duplicate", icon::kCopy), std::pair("project.group", icon::kBookmark),
        std::pair("project.move_earlier", icon::kUp), std::pair("project.move_later", icon::kDown),
        std::pair("project.delete", icon::kTrash)}) {
    if (is_withheld(find_command(id), ui.editor)) continue;
    ImGui::SameLine(0, ui.px(4));
    command_icon(ui, id, glyph);
  }
  same_line_if_fits(ui.px(120));
  const float width = std::clamp(ImGui::GetContentRegionAvail().x, 1.0F, ui.px(240));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
  ImGui::SetNextItemWidth(width);
  if (std::exchange(project.table->wants_search, false)) ImGui::SetKeyboardFocusHere();
  text_input(ui, "level_search",
             "Lists the levels that have every word in their name, file, chapter, pieces or verdict.",
             project.table->query, "Search the levels");
}

}  // namespace

void ProjectView::draw_lists(Ui& ui, OpenProject& project) {
  using Page = LevelTable::Page;
  const std::size_t affected = project.survey->affected();
  const float spacing = ui.px(3);
  const std::string changes = affected > 0 ? fmt::format("Changes ({})", affected) : "Changes";
  const float spare =
      (ImGui::GetContentRegionAvail().x - 3 * spacing - text_size("PiecesRulesPlaytests" + changes).x) / 4;
  if (ui.editor.panel_to_show == "Playtests") {
    project.table->page = Page::playtests;
    ui.editor.panel_to_show.clear();
  }
  const auto page_button = [&](Page page, const std::string& name, const std::string& label, const Tip& help) {
    const bool is_open = project.table->page == page;
    if (page != Page::pieces) ImGui::SameLine(0, spacing);
    ImGui::PushStyleColor(ImGuiCol_Button, is_open ? with_alpha(ui.theme.accent, 90) : 0);
    if (sized_button(ui, "page:" + name, label, help, {std::max(1.0F, std::floor(text_size(label).x + spare)), 0}))
      project.table->page = page;
    ImGui::PopStyleColor();
  };
  page_button(Page::pieces, "pieces", "Pieces", "The level in which each piece first appears.");
  page_button(Page::rules, "rules", "Rules",
              "The first level whose shortest solution fires each of the project's rules.");
  page_button(Page::effects, "changes", changes, "What edits to the shared pieces and rules have done to the levels.");
  page_button(Page::playtests, "playtests", "Playtests", "How players fared in each level.");
  ImGui::Separator();
  switch (project.table->page) {
    case Page::pieces: return appearances_.draw_pieces(ui, project);
    case Page::rules: return appearances_.draw_rules(ui, project);
    case Page::playtests: return draw_playtest_overview(ui);
    case Page::effects: return draw_effect_list(ui, project);
  }
}

void ProjectView::draw(Ui& ui, OpenProject& project) {
  follow_levels(ui.editor, project);
  if (ui.is_reporting) {
    ui.report.set("project", project.document->title());
    ui.report.set("levels", project.survey->size());
    ui.report.set("measured", project.survey->measured().done);
    ui.report.set("selected_levels", join(project.table->selection(), " "));
  }
  push_id(std::to_string(project.key));
  compat::begin_padded_child("project");
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float gap = ui.px(12);
  const float side = std::floor(std::min(std::max(ui.px(320), room.x * 0.2F), room.x * 0.35F));
  ImGui::BeginChild("levels", {std::max(1.0F, room.x - side - gap), 0}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  draw_project_heading(ui, project);
  const float plot = std::floor(std::min(std::max(ui.px(132), room.y * 0.22F), room.y * 0.35F));
  rows_.draw(ui, project, ImGui::GetContentRegionAvail().y - plot);
  draw_level_plot(ui, project, survey_summary(ui, *project.survey));
  ImGui::EndChild();
  ImGui::SameLine(0, gap);
  ImGui::BeginChild("lists");
  draw_lists(ui, project);
  ImGui::EndChild();
  ImGui::EndChild();
  ImGui::PopID();
}

}  // namespace gridwright::editor
