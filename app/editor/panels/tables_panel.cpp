#include <fmt/core.h>

#include <algorithm>

#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/ui/field_widget.hpp"
#include "app/editor/ui/list_search.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

/// ImGui's limit. The CSV has any beyond it.
constexpr std::size_t kMostColumns = 64;

constexpr const char* kCellHelp = "Click to mark it, double-click for why, and right-click for more.";

void choose_component(Ui& ui, const Schemas& schemas) {
  TableQuery& query = play_of(ui).table;
  std::vector<std::string> labels;
  std::vector<std::string> help;
  for (const Schema* schema : schemas) {
    labels.push_back(schema->name);
    const auto rows = static_cast<long long>(play_of(ui).state().world().count(schema->id));
    help.push_back(printable(schema->help) + "\n" + counted(rows, "row"));
  }
  if (const auto chosen =
          choose(ui, "table", "The component whose entities are listed.", join(query.components, " + "), labels, help))
    query = {.components = {schemas[*chosen]->name}, .hides_scenery = query.hides_scenery};
}

void choose_joins(Ui& ui, const Schemas& schemas) {
  if (button(ui, "Join", "Add other components' columns, and keep the entities that have them all"))
    ImGui::OpenPopup("join");
  if (!ImGui::BeginPopup("join")) return;
  TableQuery& query = play_of(ui).table;
  std::vector<Option> options;
  for (const Schema* schema : schemas) {
    const bool is_joined = std::ranges::count(query.components, schema->name) > 0;
    options.push_back(
        {(is_joined ? icon::kChecked : icon::kSquareOutline) + (" " + schema->name), "", nullptr, schema->name});
  }
  if (const auto chosen =
          pick_option(ui, "join", "Adds or drops its columns. Rows are the entities that have them all.", options)) {
    const std::string& name = schemas[*chosen]->name;
    if (query.components != std::vector{name} && std::erase(query.components, name) == 0)
      query.components.push_back(name);
    query.sort_column = 0;
  }
  ImGui::EndPopup();
}

ImU32 colour_of(const Ui& ui, RowChange change) {
  switch (change) {
    case RowChange::changed: return ui.theme.changed;
    case RowChange::added: return ui.theme.good;
    case RowChange::removed: return ui.theme.bad;
    case RowChange::none: break;
  }
  return text_colour();
}

class TablesPanel {
 public:
  void operator()(Ui& ui) {
    PlaySession& play = play_of(ui);
    draw_controls(ui);
    play.table.against = play.compared;
    play.table.kept = play.marked.is_scenery() ? play.marked : Entity{};
    view_.update(play.timeline(), play.table);
    if (const std::optional<Error>& error = view_.error()) wrapped(error->text(), ui.theme.bad);
    if (std::exchange(summed_up_, {play.revision(), play.table}) != std::pair(play.revision(), play.table)) sum_up();
    // A table keeps its widths and its order by its id, and each join has its own.
    const std::string id = fmt::format("{}/{}", ui.tab().key, as_id(join(play.table.components, "+")).substr(3));
    const auto columns = static_cast<int>(std::min(view_.columns().size(), kMostColumns));
    if (ImGui::BeginTable(id.c_str(), columns,
                          ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                              ImGuiTableFlags_Sortable | ImGuiTableFlags_Resizable | ImGuiTableFlags_BordersInnerV |
                              ImGuiTableFlags_PadOuterX | ImGuiTableFlags_SizingFixedFit,
                          {0, -ImGui::GetTextLineHeightWithSpacing()})) {
      draw_header(ui, static_cast<std::size_t>(columns));
      draw_rows(ui, static_cast<std::size_t>(columns));
      ImGui::EndTable();
    }
    draw_footer(ui);
  }

 private:
  void draw_controls(Ui& ui) {
    PlaySession& play = play_of(ui);
    const Schemas schemas = components_in_use(play.timeline());
    ImGui::SetNextItemWidth(-button_width("Join") - ImGui::GetFrameHeight() - 2 * ImGui::GetStyle().ItemSpacing.x);
    choose_component(ui, schemas);
    ImGui::SameLine();
    choose_joins(ui, schemas);
    ImGui::SameLine();
    if (icon_button(ui, icon::kCopy, "copy_csv", "Copy these rows as CSV")) {
      ui.editor.host.write_clipboard(view_.csv());
      ui.editor.notify("Copied " + counted(static_cast<long long>(living_rows()), "row") + " as CSV.");
    }
    const std::string scenery = fmt::format("Scenery ({})", view_.scenery_rows());
    ImGui::SetNextItemWidth(-button_width(scenery) - ImGui::GetFrameHeight());
    text_input(
        ui, "filter",
        "Any field of any component, with == != < <= > >= contains, and, or, not. A component alone means that the "
        "entity has it.\nprefab == box and position.x > 4",
        play.table.filter, "Filter, such as x > 4");
    ImGui::SameLine();
    bool shows_scenery = !play.table.hides_scenery;
    if (check_box(ui, "table.scenery", scenery, "Also lists what nothing in play can change, such as floors and walls.",
                  shows_scenery))
      play.table.hides_scenery = !shows_scenery;
  }

  void sum_up() {
    counts_ = {};
    for (const TableView::Row& row : view_.rows()) ++counts_.at(static_cast<std::size_t>(row.change));
  }

  std::size_t living_rows() const {
    return view_.rows().size() - counts_.at(static_cast<std::size_t>(RowChange::removed));
  }

  /// A joined column names its component only if its field's name alone would not tell it from another.
  std::string short_title(std::size_t index) const {
    const TableView::Column& column = view_.columns()[index];
    if (index == 0) return column.title;
    const std::string& name = column.path.field->name;
    const auto is_namesake = [&](const TableView::Column& each) {
      return each.path.field != nullptr && each.path.field->name == name;
    };
    return shortened(std::ranges::count_if(view_.columns(), is_namesake) > 1 ? column.title : name, 32);
  }

  void draw_header(Ui& ui, std::size_t columns) {
    TableQuery& query = play_of(ui).table;
    ImGui::TableSetupScrollFreeze(1, 1);
    for (std::size_t i = 0; i < columns; ++i) {
      const TableView::Column& column = view_.columns()[i];
      const bool is_short = i > 0 && column.path.field->type == FieldType::integer;
      const float least = ui.px(is_short ? 30 : i == 0 ? 130 : 90);
      ImGui::TableSetupColumn(as_label(short_title(i)).c_str(), ImGuiTableColumnFlags_WidthFixed,
                              std::max(least, ImGui::CalcTextSize(short_title(i).c_str()).x + ui.px(14)));
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (std::size_t i = 0; i < columns; ++i) {
      if (!ImGui::TableSetColumnIndex(static_cast<int>(i))) continue;
      const TableView::Column& column = view_.columns()[i];
      column_header(
          ui, "column:" + column.title, short_title(i),
          as_line(column.title) + "\n" + (i > 0 ? field_help(*column.path.field) + "\n" : "") + "Click to sort by it.");
    }
    if (const ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs(); order != nullptr && order->SpecsCount > 0) {
      query.sort_column = static_cast<std::size_t>(order->Specs->ColumnIndex);
      query.descending = order->Specs->SortDirection == ImGuiSortDirection_Descending;
    }
  }

  void draw_rows(Ui& ui, std::size_t columns) {
    const PlaySession& play = play_of(ui);
    const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const std::tuple wanted(play.recording().identity(), play.marked, play.table.components, play.table.filter);
    if (std::exchange(followed_, wanted) != wanted) {
      const auto row = std::ranges::find(view_.rows(), play.subject(), &TableView::Row::entity);
      const float top = height * static_cast<float>(row - view_.rows().begin());
      const float room = ImGui::GetWindowHeight() - 3 * height;
      if (row != view_.rows().end() && (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room))
        ImGui::SetScrollY(std::max(0.0F, top - room / 2));
    }
    clipped_rows(
        view_.rows().size(),
        [&](std::size_t row) {
          ImGui::TableNextRow();
          const TableView::Row& shown = view_.rows()[row];
          if (shown.entity == play.marked) {
            ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
          } else if (shown.change != RowChange::none) {
            ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, with_alpha(colour_of(ui, shown.change), 34));
          }
          for (std::size_t column = 0; column < columns; ++column) {
            if (ImGui::TableNextColumn()) draw_cell(ui, row, column);
          }
        },
        height);
  }

  void draw_cell(Ui& ui, std::size_t row, std::size_t column) {
    const TableView::Row& shown = view_.rows()[row];
    const TableView::Entry entry = view_.entry(row, column);
    const bool is_coloured = shown.change != RowChange::changed || column == 0 || entry.old_text;
    ImGui::PushID(static_cast<int>(column));
    if (line_item(ui, "cell", entry.text, kCellHelp, is_coloured ? colour_of(ui, shown.change) : text_colour()))
      mark_later(ui, shown.entity);
    if (ui.is_reporting) {
      const std::string name = view_.entry(row, 0).text;
      ui.mark(column == 0 ? "row:" + name : "cell:" + name + ":" + view_.columns()[column].title);
      if (column == 0 && shown.entity == play_of(ui).marked) ui.mark("marked_row");
    }
    if (ImGui::IsItemHovered()) {
      if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ask_why_later(ui, view_.probe(row, column));
      if (const std::string about = cell_tip(entry, shown.change); !about.empty()) tip(about + "\n" + kCellHelp);
    }
    if (ImGui::BeginPopupContextItem("cell")) {
      probe_menu_items(ui, view_.probe(row, column));
      ImGui::EndPopup();
    }
    ImGui::PopID();
  }

  static std::string cell_tip(const TableView::Entry& entry, RowChange change) {
    if (entry.old_text) return printable(entry.text + ", was " + (entry.old_text->empty() ? "none" : *entry.old_text));
    if (change == RowChange::added) return printable(entry.text) + " (new to this table)";
    if (change == RowChange::removed) return printable(entry.text) + " (gone from this table)";
    return ImGui::CalcTextSize(entry.text.c_str()).x > ImGui::GetItemRectSize().x ? printable(entry.text) : "";
  }

  void draw_footer(Ui& ui) const {
    text(counted(static_cast<long long>(living_rows()), "row"), ui.theme.faint);
    bool any_changed = false;
    for (const auto& [change, word] : {std::pair(RowChange::changed, "changed"), std::pair(RowChange::added, "added"),
                                       std::pair(RowChange::removed, "removed")}) {
      const std::size_t count = counts_.at(static_cast<std::size_t>(change));
      if (count == 0) continue;
      any_changed = true;
      ImGui::SameLine(0, ui.px(10));
      text(fmt::format("{} {}", count, word), colour_of(ui, change));
      tip(play_of(ui).compared ? "Since the moment being compared with" : "By the last step");
    }
    if (any_changed) return;
    ImGui::SameLine(0, ui.px(10));
    const char* when_empty = view_.scenery_rows() > 0 ? "All are scenery." : "No entity fits the filter.";
    const char* advice = view_.rows().empty() ? when_empty : "Right-click: why, watch, break.";
    text(cut_to_width(advice, ImGui::GetContentRegionAvail().x), ui.theme.faint);
  }

  TableView view_;
  std::pair<std::uint64_t, TableQuery> summed_up_;
  std::array<std::size_t, 4> counts_{};  ///< By RowChange.
  /// When any of these changes, the table scrolls to the marked entity, or else the agent.
  std::tuple<std::uint64_t, Entity, std::vector<std::string>, std::string> followed_;
};

}  // namespace

Panel tables_panel() {
  return {"Tables", Dock::right, Scope::playing, "A row for each entity that has a component.", TablesPanel()};
}

}  // namespace gridwright::editor
