#include "app/editor/project/level_plot.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/project/level_cells.hpp"
#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/verdict_look.hpp"

namespace gridwright::editor {
namespace {

/// With more levels than there is room for, neighbours share one, which stands for the highest.
struct PlotBar {
  std::size_t place = 0;
  std::optional<double> value{};
  ImU32 mark = 0;  ///< The colour of a level that has no proved minimum.
  bool is_selected = false;
  ImU32 colour = 0;   ///< Of the verdict of the level that has `value`.
  double proved = 0;  ///< How much of `value` is certain.
};

void raise_bar(const Ui& ui, PlotBar& bar, double value, const LevelMeasures& level, const LevelColumn& column) {
  const bool has_verdict = !ui.editor.settings.hide_verdicts && level.best_length();
  const bool is_range = std::string_view(column.id) == "minimum" && !level.minimum();
  bar.value = value;
  bar.colour = has_verdict ? verdict_colour(ui.theme, level.solution) : ui.theme.faint;
  bar.proved = is_range ? level.solution.lower_bound : value;
}

std::vector<PlotBar> plot_bars(const Ui& ui, const OpenProject& project, const LevelColumn& column, std::size_t most) {
  const LevelSurvey& survey = *project.survey;
  std::vector<PlotBar> bars;
  const std::size_t count = std::min(survey.size(), most);
  for (std::size_t place = 0; place < survey.size(); ++place) {
    if (place * count / survey.size() == bars.size()) bars.push_back({place});
    PlotBar& bar = bars.back();
    const LevelSurvey::Row& row = survey.row(place);
    bar.is_selected |= project.table->is_selected(row.file);
    if (!row.measures || is_hidden(ui, column)) continue;
    if (const std::optional<double> value = column.value(*row.measures); value > bar.value) {
      raise_bar(ui, bar, *value, *row.measures, column);
      if (bar.mark == 0) bar.place = place;
    }
    const LevelMeasures* level = ui.editor.settings.hide_verdicts ? nullptr : row.current();
    if (level == nullptr || !level->is_final || level->minimum() || bar.mark == ui.theme.bad) continue;
    if (level->best_length() && bar.mark != 0) continue;
    bar.mark = level->is_broken() ? ui.theme.bad : level->best_length() ? ui.theme.accent : ui.theme.warning;
    bar.place = place;
  }
  return bars;
}

void draw_chapter_bands(const Ui& ui, const Project& project, ImVec2 first, ImVec2 size) {
  const float each = size.x / static_cast<float>(project.levels.size());
  bool is_shaded = false;
  for (std::size_t place = 0; place < project.levels.size();) {
    const std::size_t end = chapter_around(project, place).second;
    const ImVec2 corner = first + ImVec2(each * static_cast<float>(place), 0);
    const float width = each * static_cast<float>(end - place);
    const std::string& chapter = project.levels[place].chapter;
    place = end;
    if (chapter.empty()) continue;
    is_shaded = !is_shaded;
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(width, size.y),
                                              with_alpha(ui.theme.faint, is_shaded ? 44 : 18));
    if (width > ui.px(36)) put_text(corner + ImVec2(ui.px(4), ui.px(2)), width - ui.px(6), chapter, ui.theme.faint);
  }
}

const LevelColumn& choose_plotted(Ui& ui, LevelTable& table) {
  // Verdicts are marked under every plot, and have none of their own.
  const std::span columns = std::span(level_columns()).subspan(1);
  std::vector<std::string> labels;
  std::vector<std::string> helps;
  for (const LevelColumn& column : columns) {
    labels.emplace_back(column.label);
    helps.emplace_back(column.help);
  }
  ImGui::SetNextItemWidth(ui.px(110));
  if (const auto chosen =
          choose(ui, "plotted", "The measure to plot.", find_level_column(table.plotted)->label, labels, helps))
    table.plotted = columns[*chosen].id;
  return *find_level_column(table.plotted);
}

}  // namespace

void draw_level_plot(Ui& ui, OpenProject& project, const std::string& caption) {
  const LevelColumn& column = choose_plotted(ui, *project.table);
  // One hard level has thousands of times the states of the rest.
  const bool is_logarithmic = project.table->plotted == "states";
  ImGui::SameLine();
  const char* in_view = is_logarithmic ? "in play order, on a logarithmic scale" : "in play order";
  text(is_hidden(ui, column) ? "is hidden with the verdicts" : in_view, ui.theme.faint);
  align_right(text_size(caption).x + ui.px(4));
  text(caption, ui.theme.faint);

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float line = ImGui::GetFontSize();
  const float axis = ui.px(is_logarithmic ? 72 : 44);
  const ImVec2 first = origin + ImVec2(axis, 0);
  const ImVec2 size = room - ImVec2(axis, 0);
  if (size.x < 8 || size.y < 2 * line || project.survey->size() == 0) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(first, first + size, ui.theme.canvas, ui.px(3));
  draw_chapter_bands(ui, project.document->project(), first, size);

  const std::vector<PlotBar> bars = plot_bars(ui, project, column, static_cast<std::size_t>(size.x / 2));
  const double highest = std::max(1.0, std::ranges::max(bars, {}, &PlotBar::value).value.value_or(0));
  const float each = size.x / static_cast<float>(bars.size());
  const auto pointed = static_cast<std::size_t>(
      std::clamp((ImGui::GetIO().MousePos.x - first.x) / each, 0.0F, static_cast<float>(bars.size() - 1)));
  const LevelSurvey::Row& row = project.survey->row(bars[pointed].place);
  ImGui::SetCursorScreenPos(first);
  hot_area(ui, "plot",
           numbered_name(*project.survey, bars[pointed].place) + "\n" +
               cell_text(ui, level_columns().front(), row).words + ". " + column.label + ": " +
               cell_text(ui, column, row).words + "\nClick to go to it in the table, and double-click to open it.",
           size);
  lead_to_level(ui, project, row.file);

  const float foot = first.y + size.y;
  const float tallest = size.y - line - ui.px(6);
  const float inset = std::floor(std::max(each * 0.12F, (each - ui.px(48)) / 2));
  const auto top_of = [&](double value) {
    const auto share = static_cast<float>(is_logarithmic ? std::log1p(value) / std::log1p(highest) : value / highest);
    return foot - std::max(1.0F, share * tallest);
  };
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const float left = std::floor(first.x + each * static_cast<float>(i)) + inset;
    const float right = std::floor(first.x + each * static_cast<float>(i + 1)) - inset;
    const bool is_lit = bars[i].is_selected || (i == pointed && ImGui::IsItemHovered());
    if (bars[i].value) {
      const ImU32 colour = is_lit ? ImGui::GetColorU32(ImGuiCol_Text) : bars[i].colour;
      list.AddRectFilled({left, top_of(*bars[i].value)}, {right, foot}, with_alpha(colour, 90));
      list.AddRectFilled({left, top_of(bars[i].proved)}, {right, foot}, with_alpha(colour, 200));
    }
    if (bars[i].mark != 0 && bars[i].mark != bars[i].colour)
      list.AddRectFilled({left, foot - ui.px(is_lit ? 10 : 5)}, {right, foot}, bars[i].mark);
  }
  if (is_hidden(ui, column)) return;
  put_text_right({origin.x, foot - tallest - line / 2}, axis - ui.px(6), grouped(static_cast<std::uint64_t>(highest)),
                 ui.theme.faint);
  put_text_right({origin.x, foot - line}, axis - ui.px(6), "0", ui.theme.faint);
}

}  // namespace gridwright::editor
