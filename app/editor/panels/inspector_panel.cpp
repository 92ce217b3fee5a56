#include <fmt/core.h>

#include <algorithm>

#include "app/editor/model/specs.hpp"
#include "app/editor/panels/component_forms.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/panels/sharing_row.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

/// Exchanges two neighbours in a cell's stack, which changes their entity order. The selection follows.
void swap_in_stack(Draft& draft, Spot lower) {
  std::vector<EntitySpec> specs = draft.level.board.at(lower.cell).specs();
  std::swap(specs[lower.index], specs[lower.index + 1]);
  draft.level.board.set(lower.cell, Stack(std::move(specs)));
  for (Spot& spot : draft.selection) {
    if (spot.index == lower.index || spot.index == lower.index + 1) spot.index = 2 * lower.index + 1 - spot.index;
  }
}

void draw_stack(Ui& ui, Cell cell) {
  Document& document = ui.document();
  text(fmt::format("Cell {}, {}", cell.x, cell.y), ui.theme.faint);
  const std::vector<Piece>& pieces = document.pieces_at(cell);
  for (std::size_t i = pieces.size(); i-- > 0;) {
    const Spot spot{cell, i};
    const bool is_selected = document.is_selected(spot);
    const float buttons = is_selected ? 3 * ImGui::GetFrameHeight() + ui.px(7) : 0;
    ImGui::PushID(static_cast<int>(i));
    if (piece_row(ui, "stack:" + std::to_string(i), pieces[i], piece_label(pieces[i]),
                  "One of this cell's stack, top first. Click to select it.", is_selected,
                  ImGui::GetContentRegionAvail().x - buttons))
      ui.later([&document, spot] { document.select({spot}); });

    if (is_selected) {
      ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ui.px(2.5F)));
      ImGui::SameLine();
      if (icon_button(ui, icon::kUp, "raise", "Later in entity order") && i + 1 < pieces.size())
        ui.edit_later("Reorder", [spot](Draft& draft) { swap_in_stack(draft, spot); });
      ImGui::SameLine(0, ui.px(3));
      if (icon_button(ui, icon::kDown, "lower", "Earlier in entity order") && i > 0)
        ui.edit_later("Reorder", [cell, i](Draft& draft) { swap_in_stack(draft, {cell, i - 1}); });
      ImGui::SameLine(0, ui.px(3));
      command_icon(ui, "edit.delete", icon::kTrash);
      ImGui::PopStyleVar();
    }
    ImGui::PopID();
  }
}

/// A button for each kind in the selection, which narrows the selection to that kind.
void draw_kinds(Ui& ui, const std::vector<Inspected>& entities) {
  Document& document = ui.document();
  heading(ui, fmt::format("{} entities", document.selection().size()));
  std::map<std::string, std::size_t> counts;
  for (const Inspected& entity : entities) counts[entity.spec.prefab] += entity.count;
  for (const auto& kind : counts) {
    const std::string label =
        fmt::format("{} {}", kind.second, kind.first.empty() ? "others" : shortened(kind.first, 32));
    same_line_if_fits(button_width(label));
    if (!sized_button(ui, "kind:" + kind.first, label, "Keep only these selected.")) continue;
    ui.later([&document, prefab = kind.first] {
      Selection spots = document.selection();
      std::erase_if(spots, [&](Spot spot) { return document.spec(spot).prefab != prefab; });
      document.select(std::move(spots));
    });
  }
}

void draw_identity(Ui& ui, const std::vector<Inspected>& entities) {
  const Subject& subject = ui.tab().subject;
  const EntitySpec& spec = entities.front().spec;
  if ((subject.prefab && subject.held.empty()) || !begin_form(ui, "identity", 48)) return;
  if (!subject.prefab && entities.size() == 1 && entities.front().count == 1) {
    const Tip help = form_row("id", "A name by which links refer to it. Links follow when it changes.");
    if (const auto id = text_field(ui, "id", help, spec.id, "none"))
      ui.later([&ui, id] { ui.tell(set_id(ui.document(), ui.tab().subject, *id)); });
  }
  const Tip made_from = form_row("prefab", "What it is made from. Changing the prefab changes every instance.");
  const bool is_mixed =
      !std::ranges::all_of(entities, [&](const Inspected& entity) { return entity.spec.prefab == spec.prefab; });
  const std::vector<std::string>& prefabs = ui.document().resolver().prefab_names();
  ImGui::SetNextItemWidth(-2 * ImGui::GetFrameHeight() - ui.px(4));
  if (const auto chosen = choose(ui, "prefab", made_from, is_mixed ? "(mixed)" : spec.prefab, prefabs)) {
    ui.edit_later("Change prefab", [&ui, name = prefabs[*chosen]](Draft& draft) {
      modify(ui.document(), draft, ui.tab().subject,
             [&](EntitySpec& edited, const Piece* /*base*/) { edited.prefab = name; });
    });
  }
  ImGui::SameLine(0, ui.px(2));
  ImGui::BeginDisabled(is_mixed || entities.front().base == nullptr);
  if (icon_button(ui, icon::kEdit, "edit_prefab", "Edit the prefab, and so all its instances"))
    ui.later([&ui, name = spec.prefab] { ui.tab().subject = {name}; });
  ImGui::EndDisabled();
  if (subject.held.empty()) {
    ImGui::SameLine(0, ui.px(2));
    command_icon(ui, "edit.save_as_prefab", icon::kSave);
  }
  ImGui::EndTable();
}

void draw_way_back(Ui& ui, const Piece& piece) {
  Subject& subject = ui.tab().subject;
  if (icon_button(ui, icon::kBack, "back", subject.held.empty() ? "Back to the selection" : "Back to what holds it")) {
    ui.later([&subject] { subject.held.empty() ? subject.prefab.reset() : subject.held.pop_back(); });
  }
  ImGui::SameLine();
  piece_picture(ui, piece, ImGui::GetFrameHeight());
  ImGui::SameLine();
  heading(ui, printable(subject.held.empty() ? "Prefab " + *subject.prefab : "Held " + piece_label(piece)));
  if (subject.prefab && !draw_sharing(ui, {.prefab = *subject.prefab}))
    faint(ui, "Changes here apply to every instance in this level.");
}

class InspectorPanel {
 public:
  void operator()(Ui& ui) {
    const Document& document = ui.document();
    Subject& subject = ui.tab().subject;
    const std::tuple source(document.revision(), document.selection_revision(), document.resolver_revision(), subject);
    if (std::exchange(source_, source) != source) entities_ = inspect(document, subject);
    if (entities_.empty()) {
      subject = {};
      return faint(
          ui, fmt::format(
                  "Nothing is selected.\n\nTake the Select tool ({}) and click a piece, or drag a box round several, "
                  "to edit their components here.",
                  shortcut_text(ui, "tool.select")));
    }
    const Selection& selection = document.selection();
    if (subject != Subject{}) {
      draw_way_back(ui, entities_.front().piece);
    } else if (selection.front().cell == selection.back().cell) {
      draw_stack(ui, selection.front().cell);
    } else {
      draw_kinds(ui, entities_);
    }
    ImGui::Separator();
    draw_identity(ui, entities_);
    draw_component_forms(ui, entities_);
  }

 private:
  std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, Subject> source_;
  std::vector<Inspected> entities_;
};

}  // namespace

Panel inspector_panel() {
  return {"Inspector", Dock::right, Scope::editing, "The components of what is selected.", InspectorPanel()};
}

}  // namespace gridwright::editor
