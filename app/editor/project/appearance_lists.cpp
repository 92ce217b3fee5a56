#include "app/editor/project/appearance_lists.hpp"

#include <algorithm>

#include "app/editor/project/level_cells.hpp"
#include "app/editor/ui/controls.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostCellsToFetch = 10'000;

struct AppearanceWords {
  const char* never;
  const char* perhaps_never;
};

/// A row of two lines: the name, from `indent`, and where it first appears.
void appearance_row(Ui& ui, OpenProject& project, const std::string& name, const FirstAppearance& first, float indent,
                    AppearanceWords words) {
  const LevelSurvey& survey = *project.survey;
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(indent, 0);
  const float width = ImGui::GetContentRegionAvail().x - indent - ui.px(4);
  const float line = ImGui::GetTextLineHeight();
  std::string where = first.is_certain ? words.never : words.perhaps_never;
  if (first.is_made) where = "Made by the rules";
  if (first.place) where = numbered_name(survey, *first.place) + (first.is_certain ? "" : ", or earlier");
  list_row(ui, name, "",
           as_line(first.name) + "\n" + where +
               (first.place ? "\nClick to go to it in the table, and double-click to open it." : ""),
           false, 0, {0, 2 * line + ui.px(2)});
  if (first.place) lead_to_level(ui, project, survey.row(*first.place).file);
  const std::string count = first.place ? "in " + counted(static_cast<long long>(first.levels), "level") : "";
  put_text(corner, width, first.name, ImGui::GetColorU32(ImGuiCol_Text));
  put_text(corner + ImVec2(0, line), width - text_size(count).x - ui.px(6), where,
           first.place || first.is_made || !first.is_certain ? ui.theme.faint : ui.theme.warning);
  put_text_right(corner + ImVec2(0, line), width, count, ui.theme.faint);
}

void each_in_view(const std::vector<FirstAppearance>& all, const std::function<void(const FirstAppearance&)>& draw) {
  ImGui::BeginChild("appearances");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(all.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw(all[static_cast<std::size_t>(i)]);
  }
  ImGui::EndChild();
}

}  // namespace

const std::vector<FirstAppearance>& AppearanceLists::listed(const OpenProject& project) {
  const LevelSurvey& survey = *project.survey;
  const std::tuple wanted(project.key, survey.revision(), static_cast<int>(project.table->page));
  if (std::exchange(listed_for_, wanted) != wanted)
    listed_ = project.table->page == LevelTable::Page::pieces ? first_pieces(survey) : first_rules(survey);
  return listed_;
}

const AppearanceLists::Sample& AppearanceLists::sample_of(const OpenProject& project, const FirstAppearance& first) {
  if (std::exchange(sampled_revision_, project.document->revision()) != sampled_revision_) samples_.clear();
  const auto [found, is_new] = samples_.try_emplace(first.name);
  if (!is_new) return found->second;
  const LevelSurvey::Snapshot& now = project.survey->snapshot();
  Level level = joined({}, now.contents.project, "");
  // A prefab that only some levels define has to be fetched from one of them.
  if (first.place && Resolver(level, *now.contents.catalog).prefab(first.name) == nullptr) {
    const LevelSurvey::Row& row = project.survey->row(*first.place);
    if (row.measures->size.area() <= kMostCellsToFetch) {
      if (Result<Level> own = current_level(now.contents, now.open, row.file)) level = *std::move(own);
    }
  }
  level.board = Board({1, 1});
  level.board.add({0, 0}, EntitySpec::of(first.name));
  level.rules.clear();
  level.decoration.clear();
  return found->second = {unique_number(), std::move(level)};
}

void AppearanceLists::draw_pieces(Ui& ui, OpenProject& project) {
  faint(ui, "The first level that has each piece.");
  thumbnails_.follow(ui);
  const float side = std::floor(2 * ImGui::GetTextLineHeight());
  each_in_view(listed(project), [&](const FirstAppearance& first) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    appearance_row(ui, project, "first_piece:" + first.name, first, side + ui.px(8),
                   {"On no level's board", "On no board that has been read"});
    const Sample& sample = sample_of(project, first);
    thumbnails_.draw(ui, sample.key, sample.level, corner, {side, side});
  });
}

void AppearanceLists::draw_rules(Ui& ui, OpenProject& project) {
  if (ui.editor.settings.hide_verdicts)
    return faint(ui, "This is hidden with the verdicts, as it tells of the solutions.");
  if (listed(project).empty())
    return faint(ui,
                 "The project has no rule that fires, or its rules have errors. Open a level, and write them in its "
                 "Rules panel.");
  faint(ui, "The first level whose shortest solution fires each rule.");
  each_in_view(listed(project), [&](const FirstAppearance& first) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    appearance_row(ui, project, "first_rule:" + std::to_string(first.line), first, ui.px(30),
                   {"No level's solution fires it", "No solution found so far fires it"});
    put_text_right(corner, ui.px(23), std::to_string(first.line), ui.theme.faint);
  });
}

}  // namespace gridwright::editor
