#include <algorithm>

#include "app/editor/model/selection_edits.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/board_view.hpp"
#include "app/editor/workspace/art_changes.hpp"

namespace gridwright::editor {
namespace {

void draw_rules(Ui& ui) {
  const std::vector<GroupRule>& all = ui.editor.textures.painter().style().group_rules;
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const GroupRule& rule : all) names.push_back(rule.name);
  const std::vector<std::string> in_use = ui.editor.textures.map().group_rules.value_or(names);
  const auto place_of = [&](const std::string& name) { return std::ranges::find(in_use, name) - in_use.begin(); };
  std::ranges::stable_sort(names, {}, place_of);

  std::vector<std::string> wanted = in_use;
  for (const std::string& name : names) {
    const auto place = static_cast<std::size_t>(place_of(name));
    bool is_on = place < in_use.size();
    ImGui::BeginDisabled(!is_on || place == 0);
    if (icon_button(ui, icon::kUp, "raise:" + name, "Ask this rule earlier. The first rule to name a group wins."))
      std::swap(wanted[place], wanted[place - 1]);
    ImGui::EndDisabled();
    ImGui::SameLine();
    const std::string& about = std::ranges::find(all, name, &GroupRule::name)->help;
    if (check_box(ui, "rule:" + name, "", about + "\nWhether this rule gives pieces a shared colour.", is_on) &&
        std::erase(wanted, name) == 0)
      wanted.push_back(name);
    ImGui::SameLine();
    wrapped(about);
  }
  if (wanted != in_use)
    ui.later([&ui, wanted] { change_textures(ui.editor, [&](TextureMap& map) { map.group_rules = wanted; }); });
}

class GroupsPanel {
 public:
  void operator()(Ui& ui) {
    if (!ImGui::BeginTable("groups", ImGui::GetContentRegionAvail().x < ui.px(480) ? 1 : 2)) return;
    ImGui::TableNextColumn();
    draw_rules(ui);
    ImGui::TableNextColumn();
    find_groups(ui);
    if (groups_.empty())
      faint(ui, "Related pieces share a colour and a mark. This level has none yet: paint a key and a door.");
    for (const auto& [group, spot] : groups_) {
      push_id(group);
      draw_group(ui, group, spot);
      ImGui::PopID();
    }
    ImGui::EndTable();
  }

 private:
  void find_groups(const Ui& ui) {
    const Document& document = ui.document();
    const std::pair source(document.revision(), ui.editor.textures.revision());
    if (std::exchange(source_, source) == source) return;
    const Painter& painter = ui.editor.textures.painter();
    groups_.clear();
    for (const Spot spot :
         select_where(document, {}, [&](const Piece& piece) { return painter.group_of(piece).has_value(); })) {
      Piece piece = document.piece(spot);
      complete_links(piece, document.index());
      groups_.try_emplace(*painter.group_of(piece), spot);
    }
  }

  void draw_group(Ui& ui, const std::string& group, Spot spot) {
    const bool is_dragged = dragged_ && dragged_->first == group;
    ImVec4 colour = is_dragged
                        ? dragged_->second
                        : ImGui::ColorConvertU32ToFloat4(to_imgui(ui.editor.textures.painter().colour_of(group)));
    if (colour_field(ui, "group:" + group, "The group's colour. Click to change it.", colour,
                     ImGuiColorEditFlags_NoAlpha | ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_PickerHueWheel))
      dragged_ = {group, colour};

    // Saved when the button is let go, since each new colour recolours sprites and writes the map.
    if (is_dragged && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      const auto chosen = from_imgui(colour);
      ui.later([&ui, group, chosen, gesture = ui.gesture()] {
        const auto set_colour = [&](TextureMap& map) { map.group_colours[group] = chosen; };
        change_textures(ui.editor, set_colour, gesture);
      });
      dragged_.reset();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!ui.editor.textures.map().group_colours.contains(group));
    if (icon_button(ui, icon::kUndo, "reset", "Go back to the group's usual colour")) {
      ui.later([&ui, group] { change_textures(ui.editor, [&](TextureMap& map) { map.group_colours.erase(group); }); });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    Piece piece = ui.document().piece(spot);
    complete_links(piece, ui.document().index());
    if (piece_row(ui, "first_of:" + group, piece, group, "Click to go to one of its pieces.", false))
      ui.editor.go_to(spot);
  }

  std::pair<std::uint64_t, std::uint64_t> source_;
  std::map<std::string, Spot> groups_;
  std::optional<std::pair<std::string, ImVec4>> dragged_;
};

}  // namespace

Panel groups_panel() {
  return {"Groups", Dock::bottom, Scope::editing, "The colours that related pieces share.", GroupsPanel()};
}

}  // namespace gridwright::editor
