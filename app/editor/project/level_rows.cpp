#include "app/editor/project/level_rows.hpp"

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/project/level_cells.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {

/// Where the lines and the columns are, from the table's top left corner.
struct LevelRows::Geometry {
  Geometry(const Ui& ui, float table_width)
      : width(table_width), row(std::floor(ui.px(48))), chapter(std::floor(ui.px(28))) {
    number = ui.px(44);
    name = number + ui.px(84);
    const float narrowest = ui.px(76);
    const float room = std::max(0.0F, width - name - ui.px(140));
    columns = std::min(level_columns().size(), static_cast<std::size_t>(room / narrowest));
    column = std::max(narrowest, (width - name - ui.px(380)) / static_cast<float>(level_columns().size()));
    measures = width - column * static_cast<float>(columns);
  }

  float top(const std::vector<LevelTable::Line>& lines, const LevelTable::Line& line) const {
    return static_cast<float>(&line - lines.data()) * row - static_cast<float>(line.headings_above) * (row - chapter);
  }
  float height(const LevelTable::Line& line) const { return line.is_heading ? chapter : row; }
  /// The line that reaches down to `y`, or else the last. There must be one.
  std::size_t line_at(const std::vector<LevelTable::Line>& lines, float y) const {
    const auto is_above = [&](const LevelTable::Line& line) { return top(lines, line) + height(line) <= y; };
    return std::min(static_cast<std::size_t>(std::ranges::partition_point(lines, is_above) - lines.begin()),
                    lines.size() - 1);
  }

  float width;
  float row;
  float chapter;
  float number = 0;  ///< Where its column ends.
  float name = 0;    ///< Where it starts, as do the measures.
  float measures = 0;
  float column = 0;         ///< The width of each.
  std::size_t columns = 0;  ///< As many as fit.
};

namespace {

void draw_level_menu(Ui& ui) {
  if (!ImGui::BeginPopup("level menu")) return;
  for (const std::string_view id : split("open_level play - rename_level duplicate delete move_earlier move_later - "
                                         "group rename_chapter dissolve_chapter",
                                         ' ')) {
    if (id != "-" && is_withheld(find_command("project." + std::string(id)), ui.editor)) continue;
    id == "-" ? ImGui::Separator() : command_item(ui, "project." + std::string(id));
  }
  ImGui::EndPopup();
}

/// Its messages, on one line.
std::string about_map(const LevelSurvey::Row& row) {
  if (!row.measures) return "";
  std::string message = row.measures->message;
  std::ranges::replace(message, '\n', ' ');
  return as_line(message);
}

void select_chapter(OpenProject& project, std::size_t place) {
  const Project& game = project.document->project();
  const auto [first, end] = chapter_around(game, place);
  LevelFiles files;
  for (std::size_t i = first; i < end; ++i) files.push_back(game.levels[i].file);
  project.table->select(files);
  project.table->reveal.clear();
}

}  // namespace

void LevelRows::draw_headers(Ui& ui, LevelTable& table, const Geometry& geometry) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const float margin = ui.px(6);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(origin, origin + ImVec2(ImGui::GetContentRegionAvail().x, height), ui.theme.bar, ui.px(3));
  const auto header = [&](const std::string& id, std::string label, const std::string& help, float left, float width) {
    ImGui::SetCursorScreenPos(origin + ImVec2(left, 0));
    if (hot_area(ui, "column:" + id, help + "\nClick to sort the table by it. The play order stays.", {width, height}))
      table.sort_by(id);
    if (ImGui::IsItemHovered())
      list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), with_alpha(ui.theme.accent, 40));
    const bool is_sorted = table.sorted_by == id && (id != "order" || table.is_descending);
    if (is_sorted) label += table.is_descending ? "\u2193" : "\u2191";
    const auto put = id == "name" || id == "verdict" ? put_text : put_text_right;
    put(origin + ImVec2(left, ImGui::GetStyle().FramePadding.y), width - margin, label,
        is_sorted ? ui.theme.accent : ui.theme.faint);
  };
  header("order", "#", "The level's place in the game.", 0, geometry.number);
  header("name", "Level", "Its name, and its file or its message.", geometry.name, geometry.measures - geometry.name);
  for (std::size_t i = 0; i < geometry.columns; ++i) {
    const LevelColumn& column = level_columns()[i];
    ImGui::BeginDisabled(is_hidden(ui, column));
    header(column.id, column.label, column.help, geometry.measures + geometry.column * static_cast<float>(i),
           geometry.column);
    ImGui::EndDisabled();
  }
}

void LevelRows::draw_chapter(Ui& ui, OpenProject& project, std::size_t place, ImVec2 size) {
  const Project& game = project.document->project();
  const std::string& chapter = game.levels[place].chapter;
  const ImVec2 first = ImGui::GetCursorScreenPos();
  hot_area(ui, "chapter:" + std::to_string(place + 1),
           "Click to select its levels, drag to move them, and double-click to rename it.", size);
  const bool is_right_click = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  if (ImGui::IsItemClicked() || is_right_click) select_chapter(project, place);
  if (ImGui::IsItemClicked()) grip_ = Grip{project.key, place};
  if (ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    ui.run_later(chapter.empty() ? "project.group" : "project.rename_chapter");
  wants_menu_ |= is_right_click;

  const std::string name = cut_to_width(chapter.empty() ? "In no chapter" : chapter, size.x * 0.6F);
  const ImVec2 start = first + ImVec2(ui.px(6), size.y - ImGui::GetFontSize() - ui.px(4));
  ImGui::PushFont(ui.theme.bold);
  put_text(start, size.x, name, chapter.empty() ? ui.theme.faint : ui.theme.accent);
  const float after = text_size(name).x + ui.px(10);
  ImGui::PopFont();
  put_text(start + ImVec2(after, 0), size.x,
           counted(static_cast<long long>(chapter_around(game, place).second - place), "level"), ui.theme.faint);
  ImGui::GetWindowDrawList()->AddRectFilled(first + ImVec2(0, size.y - 1), first + size,
                                            ImGui::GetColorU32(ImGuiCol_Border));
}

void LevelRows::take_clicks(Ui& ui, OpenProject& project, std::size_t place, bool is_released) {
  using Pick = LevelTable::Pick;
  LevelTable& table = *project.table;
  const std::string& file = project.survey->row(place).file;
  const ImGuiIO& input = ImGui::GetIO();
  const bool is_right_click = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  wants_menu_ |= is_right_click;
  if (ImGui::IsItemClicked() && (input.KeyShift || input.KeyCtrl))
    return table.pick(file, input.KeyShift ? Pick::range : Pick::toggle);
  // A press on a selected row keeps the others, so that they can be dragged together.
  const bool is_plain_click = is_released && grip_ && !grip_->is_drag;
  if (is_plain_click || ((ImGui::IsItemClicked() || is_right_click) && !table.is_selected(file))) table.pick(file);
  if (!ImGui::IsItemClicked()) return;
  grip_ = Grip{project.key, place};
  if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
  grip_.reset();
  table.pick(file);
  ui.run_later("project.open_level");
}

void LevelRows::draw_level(Ui& ui, OpenProject& project, std::size_t place, const Geometry& geometry) {
  const LevelSurvey::Row& row = project.survey->row(place);
  const std::string error = row.current() != nullptr ? as_line(row.measures->error) : "";
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const ImVec2 size(geometry.width, geometry.row);
  const std::string about = project.document->game() != nullptr ? about_map(row) : as_line(row.file);
  const std::string help = as_line(row.name()) + (error.empty() && about.empty() ? "" : "\n") +
                           (error.empty() ? about : error) +
                           "\nDouble-click to open it, drag to move it, and right-click for more.";
  take_clicks(ui, project, place, hot_area(ui, "level:" + std::to_string(place + 1), help, size));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_selected = project.table->is_selected(row.file);
  if (is_selected || ImGui::IsItemHovered())
    list.AddRectFilled(first, first + size - ImVec2(0, 1), with_alpha(ui.theme.accent, is_selected ? 70 : 24),
                       ui.px(3));
  const float margin = ui.px(6);
  const float line = ImGui::GetFontSize();
  const ImVec2 middle = first + ImVec2(0, (size.y - line) / 2);
  put_text_right(middle, geometry.number - margin, std::to_string(place + 1), ui.theme.faint);

  const ImVec2 corner = first + ImVec2(std::floor(geometry.number + ui.px(2)), std::floor(ui.px(2)));
  const ImVec2 plate(std::floor(ui.px(72)), size.y - std::floor(ui.px(5)));
  list.AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
  if (row.level) thumbnails_.draw(ui, row.picture_key, *row.level, corner, plate);

  const float name_width = geometry.measures - geometry.name - margin;
  const std::string& chapter = project.document->project().levels[place].chapter;
  const bool is_edited = project.survey->snapshot().open.contains(row.file);
  put_text(middle + ImVec2(geometry.name, -line / 2), name_width, row.name() + (is_edited ? " *" : ""),
           ImGui::GetColorU32(ImGuiCol_Text));
  const std::string& detail = project.table->is_in_play_order() || chapter.empty() ? about : chapter;
  put_text(middle + ImVec2(geometry.name, line / 2), name_width, error.empty() ? detail : error,
           error.empty() ? ui.theme.faint : ui.theme.bad);
  for (std::size_t i = 0; i < geometry.columns; ++i) {
    const CellText cell = cell_text(ui, level_columns()[i], row);
    (i == 0 ? put_text : put_text_right)(
        middle + ImVec2(geometry.measures + geometry.column * static_cast<float>(i), 0),
        geometry.column - (i == 0 ? 0 : margin), cell.words, cell.colour);
  }
}

void LevelRows::follow_drag(Ui& ui, OpenProject& project, const Geometry& geometry, ImVec2 origin) {
  if (!grip_) return;
  const bool is_held = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  grip_->is_drag |= ImGui::IsMouseDragging(ImGuiMouseButton_Left, ui.px(8));
  const Grip grip = *grip_;
  const bool is_given_up = grip.project != project.key || compat::key_pressed(ImGuiKey_Escape) ||
                           (!is_held && !ImGui::IsMouseReleased(ImGuiMouseButton_Left));
  if (is_given_up || !is_held) grip_.reset();
  if (is_given_up || !grip.is_drag) return;
  if (!project.table->is_in_play_order()) {
    grip_.reset();
    return ui.tell(refusal_of(find_command("project.move_later"), ui.editor));
  }

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const ImVec2 window = ImGui::GetWindowPos();
  const float edge = geometry.row / 2;
  const float beyond = pointer.y - std::clamp(pointer.y, window.y + edge,
                                              std::max(window.y + edge, window.y + ImGui::GetWindowHeight() - edge));
  if (is_held && beyond != 0)
    ImGui::SetScrollY(std::max(0.0F, ImGui::GetScrollY() + std::clamp(beyond, -400.0F, 400.0F) * 0.3F));
  ui.wants_frame |= is_held && beyond != 0;
  if (pointer.x < window.x || pointer.x > window.x + ImGui::GetWindowWidth()) return;

  const std::vector<LevelTable::Line>& lines = project.table->lines();
  const std::vector<ListedLevel>& listed = project.document->project().levels;
  const LevelTable::Line& line = lines[geometry.line_at(lines, pointer.y - origin.y)];
  const float top = origin.y + geometry.top(lines, line);
  // The middle of a row counts as past it, whichever way the drag goes.
  const bool is_below = pointer.y - top > geometry.height(line) * (line.place > grip.place ? 0.35F : 0.65F);
  const std::size_t place = line.place + (is_below && !line.is_heading ? 1 : 0);
  std::string chapter = listed[line.place].chapter;
  if (line.is_heading && !is_below) chapter = place > 0 ? listed[place - 1].chapter : "";
  const float y = top + (is_below ? geometry.height(line) : 0);
  ImGui::GetWindowDrawList()->AddRectFilled({origin.x, y - ui.px(1.5F)}, {origin.x + geometry.width, y + ui.px(1.5F)},
                                            ui.theme.accent);
  if (!is_held) ui.later([&ui, &project, place, chapter] { drop_selection(ui.editor, project, place, chapter); });
}

void LevelRows::draw_lines(Ui& ui, OpenProject& project, const Geometry& geometry) {
  const std::vector<LevelTable::Line>& lines = project.table->lines();
  if (lines.empty()) {
    project.survey->show({});
    grip_.reset();
    return faint(ui, project.survey->size() == 0 ? "No level is here yet. Make one with New level, or add files."
                                                 : "No level has those words.");
  }
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float view = ImGui::GetWindowHeight();
  const float scroll = ImGui::GetScrollY();
  if (const std::string file = std::exchange(project.table->reveal, ""); !file.empty()) {
    const auto line =
        std::ranges::find_if(lines, [&](const auto& each) { return project.survey->row(each.place).file == file; });
    if (line != lines.end()) {
      const float top = geometry.top(lines, *line);
      const float foot = top + geometry.row + (line->is_heading ? geometry.chapter : 0);
      ImGui::SetScrollY(std::min(top, std::max(scroll, foot - view)));
      ui.wants_frame = true;
    }
  }
  std::vector<std::size_t> places;
  for (std::size_t i = geometry.line_at(lines, scroll); i <= geometry.line_at(lines, scroll + view); ++i) {
    ImGui::SetCursorScreenPos(origin + ImVec2(0, geometry.top(lines, lines[i])));
    if (lines[i].is_heading) {
      draw_chapter(ui, project, lines[i].place, {geometry.width, geometry.chapter});
    } else {
      draw_level(ui, project, places.emplace_back(lines[i].place), geometry);
    }
  }
  project.survey->show(places);
  follow_drag(ui, project, geometry, origin);
  ImGui::SetCursorScreenPos(origin + ImVec2(0, geometry.top(lines, lines.back()) + geometry.row));
  ImGui::Dummy({1, 1});
}

void LevelRows::draw(Ui& ui, OpenProject& project, float height) {
  thumbnails_.follow(ui);
  if (const LevelColumn* sorted = find_level_column(project.table->sorted_by);
      sorted != nullptr && is_hidden(ui, *sorted))
    project.table->sort_by("order");
  const float foot = ImGui::GetCursorPosY() + height;
  const Geometry geometry(ui, ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize - ui.px(2));
  draw_headers(ui, *project.table, geometry);
  ImGui::SetCursorPosX(0);
  ImGui::BeginChild("rows", {0, std::max(1.0F, foot - ImGui::GetCursorPosY())});
  draw_lines(ui, project, geometry);
  ImGui::EndChild();
  if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("level menu");
  draw_level_menu(ui);
}

}  // namespace gridwright::editor
