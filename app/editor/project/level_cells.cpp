#include "app/editor/project/level_cells.hpp"

#include <fmt/core.h>

#include "app/editor/solving/proof.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "app/editor/ui/widgets.hpp"
#include "app/editor/workspace/project_actions.hpp"

namespace gridwright::editor {
namespace {

CellText verdict_cell(const Ui& ui, const LevelMeasures* level) {
  if (level == nullptr || level->verdict_word().empty()) return {"Solving...", ui.theme.faint};
  return {std::string(level->verdict_word()),
          level->error.empty() ? verdict_colour(ui.theme, level->solution) : ui.theme.bad};
}

}  // namespace

bool is_hidden(const Ui& ui, const LevelColumn& column) {
  return column.is_from_search && ui.editor.settings.hide_verdicts;
}

CellText cell_text(const Ui& ui, const LevelColumn& column, const LevelSurvey::Row& row) {
  const std::string_view id = column.id;
  if (is_hidden(ui, column)) return {id == "verdict" ? "Hidden" : "", ui.theme.faint};
  if (id == "verdict") return verdict_cell(ui, row.current());
  if (!row.measures) return {};
  const LevelMeasures& level = *row.measures;
  const ImU32 colour = row.is_stale ? ui.theme.faint : ImGui::GetColorU32(ImGuiCol_Text);
  const std::optional<double> value = column.value(level);
  if (column.is_from_search && means_no_minimum(level.solution.limit))
    return {id == "minimum" ? "None" : "", ui.theme.faint};
  if (id == "minimum" && value && !level.minimum())
    return {fmt::format("{} to {}", level.solution.lower_bound, *level.best_length()), colour};
  if (id == "minimum" && !value && level.is_final && !level.is_broken())
    return {fmt::format("{} or more", level.solution.lower_bound), ui.theme.faint};
  if (!value) return {};
  if (id == "size") return {fmt::format("{} x {}", level.size.width, level.size.height), colour};
  return {grouped(static_cast<std::uint64_t>(*value)), colour};
}

std::string numbered_name(const LevelSurvey& survey, std::size_t place) {
  return fmt::format("{}  {}", place + 1, as_line(survey.row(place).name()));
}

void put_text(ImVec2 at, float width, const std::string& words, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddText({std::floor(at.x), std::floor(at.y)}, colour,
                                      displayed(cut_to_width(words, width)).c_str());
}

void put_text_right(ImVec2 at, float width, const std::string& words, ImU32 colour) {
  put_text({at.x + std::max(0.0F, width - text_size(words).x), at.y}, width, words, colour);
}

void lead_to_level(Ui& ui, OpenProject& project, const std::string& file) {
  if (!ImGui::IsItemClicked()) return;
  const bool opens = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  ui.later([&ui, &project, file, opens] {
    project.table->select({file});
    if (opens) open_project_level(ui.editor, project, file);
  });
}

}  // namespace gridwright::editor
