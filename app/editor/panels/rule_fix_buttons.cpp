#include "app/editor/panels/rule_fix_buttons.hpp"

#include "app/editor/commands/command.hpp"
#include "app/editor/ui/controls.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kLongestWordOnButton = 16;

std::string change_label(const UnknownWord& word) {
  return "Change to " + shortened(word.nearest, kLongestWordOnButton);
}
std::string new_piece_label(const UnknownWord& word) {
  return "New piece: " + shortened(word.text, kLongestWordOnButton);
}

void add_piece_later(Ui& ui, const std::string& name, bool is_solid) {
  ui.later([&ui, name, is_solid] {
    if (const Refusal refusal = add_plain_piece(ui.document(), name, is_solid)) return ui.tell(refusal);
    if (ui.editor.is_playing()) run_command(ui.editor, "play.toggle");
    ui.tab().rules.editor.set_focus(false);
    ui.editor.toolbox.choose_brush(EntitySpec::of(name));
  });
}

}  // namespace

float rule_fixes_width(const UnknownWord& word) {
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  return (word.nearest.empty() ? 0 : spacing + button_width(change_label(word))) +
         (word.could_be_piece() ? spacing + button_width(new_piece_label(word)) : 0);
}

void draw_rule_fixes(Ui& ui, const std::string& place, const UnknownWord& word) {
  if (!word.nearest.empty()) {
    ImGui::SameLine();
    if (sized_button(ui, place + ".change", change_label(word), "Corrects it everywhere in the rules."))
      ui.later([&ui, word] { change_to_nearest(ui.document(), word); });
  }
  if (!word.could_be_piece() || ui.document().is_in_game()) return;
  ImGui::SameLine();
  if (sized_button(ui, place + ".new_piece", new_piece_label(word),
                   "Adds a prefab of this name to the palette, and puts it in hand."))
    ImGui::OpenPopup("new_piece");
  if (!ImGui::BeginPopup("new_piece")) return;
  if (menu_item(ui, "menu:solid_piece", "Solid", "Nothing walks into its cell.")) add_piece_later(ui, word.text, true);
  if (menu_item(ui, "menu:flat_piece", "To walk over", "It stops nothing.")) add_piece_later(ui, word.text, false);
  ImGui::EndPopup();
}

}  // namespace gridwright::editor
