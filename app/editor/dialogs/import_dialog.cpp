#include "app/editor/dialogs/import_dialog.hpp"

#include <fmt/core.h>

#include "app/editor/dialogs/import_gallery.hpp"
#include "app/editor/workspace/importer.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

using Basis = ImportReport::Basis;

constexpr float kTableWidth = 440;
constexpr float kImportHeight = 520;
constexpr float kPictureShare = 0.66F;

void draw_kind(Ui& ui, const std::shared_ptr<Importer>& importer, const ImportReport::Kind& kind) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  text(printable(kind.name));
  tip(printable(kind.name));
  ImGui::TableNextColumn();
  if (kind.count > 0) text(std::to_string(kind.count), ui.theme.faint);
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::vector<std::string> help{"The prefab that its class or name stands for, or else decoration",
                                      "Kept with its properties. No rule reads it", "Left out of the level"};
  if (const auto choice =
          choose(ui, "import." + kind.name, "The prefab that it becomes.", kind.becomes, importer->choices(), help))
    ui.later([importer, name = kind.name, choice] { importer->choose(name, *choice); });
  ImGui::TableNextColumn();
  if (kind.basis == Basis::name) text(kind.count > 0 ? "by name" : "all tiles", ui.theme.faint);
  if (kind.basis == Basis::mapping) text("mapped", ui.theme.good);
  if (kind.basis == Basis::unknown) text("unknown", ui.theme.warning);
}

void draw_settings(Ui& ui, const std::shared_ptr<Importer>& importer) {
  using Destination = Importer::Destination;
  if (!begin_form(ui, "settings", 70)) return;
  std::vector<Destination> destinations{Destination::alone, Destination::new_project};
  std::vector<std::string> names{"No project", "A new project"};
  std::vector<std::string> helps{"The levels name their images where those are now",
                                 "A folder with the levels and copies of their images"};
  if (const Project* project = importer->project()) {
    destinations.push_back(Destination::open_project);
    names.push_back("The project " +
                    printable(project->name.empty() ? name_of_folder(project->folder) : project->name));
    helps.emplace_back("The levels go last in its list, and their images are copied into it");
  }
  const auto now =
      static_cast<std::size_t>(std::ranges::find(destinations, importer->destination()) - destinations.begin());
  if (const auto choice =
          choose(ui, "import into", form_row("Into", "Where the levels go."), names.at(now), names, helps))
    ui.later([importer, destination = destinations[*choice]] { importer->set_destination(destination); });

  const Tip help =
      form_row("Objective", "What wins each level. By map takes it from the map's properties or its boxes and goals.");
  const Value& given = importer->mapping().level["objective"];
  const std::string& name = given.is_object() ? given["name"].text() : given.text();
  if (const auto choice = choose(ui, "import objective", help, name.empty() ? "By map" : name, importer->objectives()))
    ui.later([importer, choice] { importer->choose_objective(*choice); });
  ImGui::EndTable();
}

void draw_kinds(Ui& ui, const std::shared_ptr<Importer>& importer) {
  constexpr std::size_t kRowsUnderPictures = 4;
  const std::vector<ImportReport::Kind>& kinds = importer->rows();
  if (!importer->pictured().empty()) {
    const float row = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    const float table = kinds.empty() ? 0 : row * static_cast<float>(std::min(kinds.size(), kRowsUnderPictures) + 1);
    draw_import_gallery(ui, importer, ImGui::GetContentRegionAvail().y - table);
    if (kinds.empty()) return;
  }
  if (kinds.empty()) return faint(ui, "This file has no tiles or entities that need a mapping.");
  if (!ImGui::BeginTable("kinds", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("In the file", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Count", ImGuiTableColumnFlags_WidthFixed, ui.px(48));
  ImGui::TableSetupColumn("Becomes", ImGuiTableColumnFlags_WidthFixed, ui.px(145));
  ImGui::TableSetupColumn("##basis", ImGuiTableColumnFlags_WidthFixed, ui.px(62));
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(kinds.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::TableNextRow();
      ImGui::PushID(row);
      draw_kind(ui, importer, kinds[static_cast<std::size_t>(row)]);
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

/// A tile looks the same whatever it becomes, so the picture alone would not show a choice.
void draw_marks(Ui& ui, Importer& importer, ImVec2 first, float side) {
  for (const Importer::Mark& mark : importer.marks()) {
    const ImVec2 at(static_cast<float>(mark.cell.x) + 0.15F, static_cast<float>(mark.cell.y) + 0.15F);
    draw_piece_at(ui, *mark.piece, first + at * side, 0.7F * side);
  }
}

void draw_preview(Ui& ui, DialogState& state, Importer& importer, float height) {
  const std::vector<Level>& levels = importer.result()->levels;
  if (levels.size() > 1) {
    if (button(ui, "Previous", "Preview the level before this one."))
      importer.shown = (importer.shown + levels.size() - 1) % levels.size();
    ImGui::SameLine();
    if (button(ui, "Next", "Preview the level after this one.")) importer.shown = (importer.shown + 1) % levels.size();
    ImGui::SameLine();
    text(fmt::format("{} of {}", importer.shown + 1, levels.size()));
    ImGui::SameLine();
  }
  const Level& level = levels[importer.shown];
  const std::string name = level.name.empty() ? fs::path(importer.path()).filename().string() : level.name;
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{}, {} x {}", printable(name), level.size().width, level.size().height));
  if (level.art.get() != nullptr) {
    align_right(button_width("Mark pieces") + ImGui::GetFrameHeight());
    check_box(ui, "import marks", "Mark pieces", "Shows in this picture what the tiles become.", importer.shows_marks);
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 plate(ImGui::GetContentRegionAvail().x, height);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + plate, ui.theme.canvas, ui.px(3));
  state.thumbnails.follow(ui);
  const auto [first, last] =
      state.thumbnails.draw(ui, importer.revision() << 24U | importer.shown, level, corner, plate);
  if (importer.shows_marks)
    draw_marks(ui, importer, first, (last.x - first.x) / static_cast<float>(level.size().width));
  ImGui::Dummy(plate);
}

void draw_report(Ui& ui, Importer& importer) {
  const ImportReport& report = importer.result()->report;
  ImGui::BeginChild("report");
  if (!importer.problem().empty()) wrapped("Not playable yet: " + importer.problem(), ui.theme.bad);
  const std::string unknown = report.unknown_text(6);
  if (unknown.empty() && report.notes.empty()) wrapped("Nothing is dropped, moved or guessed.", ui.theme.good);
  if (!unknown.empty()) wrapped("Kept as decoration: " + printable(unknown), ui.theme.warning);
  for (const std::string& note : report.notes) wrapped("Note: " + printable(note) + ".", ui.theme.warning);
  ImGui::EndChild();
}

}  // namespace

void draw_import_dialog(Ui& ui, DialogState& state, const std::shared_ptr<Importer>& importer) {
  Editor& editor = ui.editor;
  if (!importer->result()) {
    wrapped(importer->result().error().text(), ui.theme.bad);
    close_button(ui, state);
    return;
  }
  const float height = std::min(ui.px(kImportHeight), ImGui::GetIO().DisplaySize.y * 0.88F - ui.px(100));
  ImGui::BeginChild("mapping", {ui.px(kTableWidth), height});
  draw_settings(ui, importer);
  draw_kinds(ui, importer);
  ImGui::EndChild();
  ImGui::SameLine(0, ui.px(16));
  ImGui::BeginChild("preview", {0, height});
  draw_preview(ui, state, *importer, std::floor(height * kPictureShare));
  draw_report(ui, *importer);
  ImGui::EndChild();

  if (accept_or_cancel(ui, state, "Import", "Opens it as previewed. The file itself is left as it is."))
    state.finish([&editor, importer] { finish_import(editor, importer); });
  ImGui::SameLine(0, ui.px(24));
  if (button(ui, "Load mapping...", "Takes the choices from a mapping that was saved earlier."))
    state.finish([&editor, importer] { ask_to_load_mapping(editor, importer); });
  ImGui::SameLine();
  if (button(ui, "Save mapping...", "For the next import, and for --mapping on the command line"))
    state.finish([&editor, importer] { ask_to_save_mapping(editor, importer); });
  ImGui::SameLine();
  const std::string file = printable(fs::path(importer->mapping().file).filename().string());
  text(importer->has_unsaved_mapping() ? "The mapping has unsaved changes" : file, ui.theme.faint);
}

}  // namespace gridwright::editor
