#include "app/editor/ui/controls.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/ui/display_text.hpp"
#include "app/editor/ui/field_text.hpp"

namespace gridwright::editor {
namespace {

constexpr ImU32 kPrimary = IM_COL32(44, 108, 223, 255);
constexpr ImU32 kPrimaryHovered = IM_COL32(66, 128, 238, 255);

/// For the control just drawn.
void describe_control(Ui& ui, const std::string& name, const Tip& help) {
  ui.mark(name);
  if (!ui.editor.notices.empty() && ImGui::IsItemVisible()) {
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    ui.keep_clear({ImGui::GetItemRectMin().x, std::max(ImGui::GetItemRectMin().y, list.GetClipRectMin().y)},
                  {ImGui::GetItemRectMax().x, std::min(ImGui::GetItemRectMax().y, list.GetClipRectMax().y)});
  }
  tip(help.words);
  if (help.words.empty() && ui.is_reporting) ui.report.set("lacks_tip", name);
}

std::string labelled(const std::string& label, const std::string& name) { return as_label(label) + as_id(name); }

/// The id of a field that edits something.
std::string scoped_id(const Ui& ui, const std::string& name) {
  return as_id(name + "\n" + std::to_string(ui.typing.scope()));
}

int note_cursor(ImGuiInputTextCallbackData* field) {
  *static_cast<std::optional<FieldCursor>*>(field->UserData) =
      FieldCursor{field->CursorPos, field->SelectionStart, field->SelectionEnd};
  return 0;
}

bool draw_text_box(const std::string& id, std::string& value, const char* hint, ImGuiInputTextFlags flags) {
  const std::string before = to_imgui_text(value);
  std::string buffer = before;
  const bool is_reordered = has_right_to_left(value);
  const int blanked = is_reordered ? compat::push_blank_field() : 0;
  std::optional<FieldCursor> cursor;
  const bool changed = ImGui::InputTextWithHint(id.c_str(), hint, &buffer, flags | ImGuiInputTextFlags_CallbackAlways,
                                                note_cursor, &cursor);
  ImGui::PopStyleColor(blanked);
  if (buffer != before) value = from_imgui_text(buffer);
  if (!ImGui::IsItemVisible()) return changed;
  if (is_reordered) {
    draw_right_to_left_field(buffer, cursor ? &*cursor : nullptr, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  } else {
    compat::need_glyphs(buffer);
  }
  return changed;
}

}  // namespace

bool button(Ui& ui, const std::string& label, const Tip& help, bool is_primary) {
  if (is_primary) {
    ImGui::PushStyleColor(ImGuiCol_Button, kPrimary);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, kPrimaryHovered);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, kPrimary);
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  }
  const bool pressed = sized_button(ui, label, label, help);
  if (is_primary) ImGui::PopStyleColor(4);
  return pressed;
}

bool sized_button(Ui& ui, const std::string& name, const std::string& label, const Tip& help, ImVec2 size) {
  const bool pressed = ImGui::Button(labelled(label, name).c_str(), size);
  describe_control(ui, name, help);
  return pressed;
}

bool icon_button(Ui& ui, const char* glyph, const std::string& name, const Tip& help, bool is_lit) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? kPrimary : 0);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_lit ? kPrimaryHovered : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
  ImGui::PushStyleColor(ImGuiCol_Text, is_lit ? ImVec4(1, 1, 1, 1) : ImGui::GetStyleColorVec4(ImGuiCol_Text));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
  const bool pressed = sized_button(ui, name, glyph, help, {side, side});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(3);
  return pressed;
}

bool hot_area(Ui& ui, const std::string& name, const Tip& help, ImVec2 size) {
  const bool pressed = ImGui::InvisibleButton(as_id(name).c_str(), {std::max(1.0F, size.x), std::max(1.0F, size.y)});
  describe_control(ui, name, help);
  return pressed;
}

void canvas_area(Ui& ui, ImVec2 size, const char* name) {
  ImGui::InvisibleButton(
      name, size,
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark(name);
}

void text_area(Ui& ui, const std::string& name, ImVec2 size) {
  ImGui::InvisibleButton(as_id(name).c_str(), {std::max(1.0F, size.x), std::max(1.0F, size.y)});
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  ui.mark(name);
}

bool check_box(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool& is_on, bool is_mixed) {
  int flags = is_mixed ? 1 : 3 * static_cast<int>(is_on);  // One bit of two is how ImGui is told of a mix.
  const bool clicked = ImGui::CheckboxFlags(labelled(label, name).c_str(), &flags, 3);
  describe_control(ui, name, help);
  if (clicked) is_on = flags == 3;
  return clicked;
}

bool list_row(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool is_selected,
              ImGuiSelectableFlags flags, ImVec2 size) {
  const bool clicked = ImGui::Selectable(labelled(label, name).c_str(), is_selected, flags, size);
  describe_control(ui, name, help);
  return clicked;
}

bool piece_row(Ui& ui, const std::string& name, const Piece& piece, const std::string& label, const Tip& help,
               bool is_selected, float width) {
  const float side = ImGui::GetFrameHeight() - ui.px(3);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = list_row(ui, name, "", help, is_selected, ImGuiSelectableFlags_DontClosePopups, {width, side});
  if (!ImGui::IsItemVisible()) return clicked;
  draw_piece_at(ui, piece, corner, side);
  const ImVec2 start = corner + ImVec2(side + ui.px(7), (side - ImGui::GetFontSize()) / 2);
  const std::string shown = cut_to_width(label, ImGui::GetItemRectMax().x - start.x);
  ImGui::GetWindowDrawList()->AddText(start, ImGui::GetColorU32(ImGuiCol_Text), displayed(shown).c_str());
  if (shown != label) tip(as_line(label) + "\n" + help.words);
  return clicked;
}

bool fold_header(Ui& ui, const std::string& name, const std::string& label, const Tip& help, bool starts_open,
                 float spare) {
  const std::string shown = cut_to_width(label, ImGui::GetContentRegionAvail().x - spare - ui.px(34));
  ImGuiTreeNodeFlags flags = compat::kAllowOverlap;
  if (starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
  const bool is_open = ImGui::CollapsingHeader(labelled(shown, name).c_str(), flags);
  describe_control(ui, name, help);
  if (shown != label) tip(as_line(label) + "\n" + help.words);
  return is_open;
}

void column_header(Ui& ui, const std::string& name, const std::string& label, const Tip& help) {
  ImGui::TableHeader(labelled(label, name).c_str());
  describe_control(ui, name, help);
}

bool closable_tab(Ui& ui, const std::string& name, const std::string& label, const Tip& help, ImGuiTabItemFlags flags) {
  bool stays = true;
  if (ImGui::BeginTabItem(labelled(label, name).c_str(), &stays, flags)) ImGui::EndTabItem();
  describe_control(ui, name, help);
  return stays;
}

bool begin_menu(Ui& ui, const std::string& name, const std::string& label) {
  if (ImGui::BeginMenu(as_label(label).c_str())) return true;
  ui.mark(name);
  return false;
}

bool menu_item(Ui& ui, const std::string& name, const std::string& label, const Tip& help, const MenuLook& look) {
  const bool chosen =
      ImGui::MenuItem(labelled(label, name).c_str(), as_label(look.aside).c_str(), look.is_checked, look.is_enabled);
  describe_control(ui, name, help);
  return chosen;
}

bool begin_choice(Ui& ui, const std::string& name, const Tip& help, const std::string& shown) {
  const std::string fitted =
      cut_to_width(shown, ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().FramePadding.x);
  if (ImGui::BeginCombo(as_id(name).c_str(), as_label(fitted).c_str(), ImGuiComboFlags_HeightLarge)) return true;
  describe_control(ui, name, help);
  if (fitted != shown) tip(as_line(shown) + "\n" + help.words);
  return false;
}

bool text_input(Ui& ui, const std::string& name, const Tip& help, std::string& value, const char* hint,
                ImGuiInputTextFlags flags) {
  const bool changed = draw_text_box(as_id(name), value, hint, flags);
  describe_control(ui, name, help);
  return changed;
}

std::optional<std::string> text_field(Ui& ui, const std::string& name, const Tip& help, const std::string& value,
                                      const char* hint) {
  const std::string id = scoped_id(ui, name);
  const ImGuiID field = ImGui::GetID(id.c_str());
  // The value may be a tidied form of what was typed, or the old one if that was refused.
  const std::string* typed = ui.typing.text_in(field);
  const std::string before = typed != nullptr ? *typed : value;
  const bool was_active = typed != nullptr || compat::active_control() == field;
  std::string buffer = before;
  draw_text_box(id, buffer, hint, ImGuiInputTextFlags_AutoSelectAll);
  describe_control(ui, name, help);
  if (buffer == before || (!was_active && !ImGui::IsItemActive())) return std::nullopt;
  return ui.typing.type(field, buffer, value) ? std::optional(buffer) : std::nullopt;
}

std::optional<std::string> confirmed_text(Ui& ui, const std::string& name, const Tip& help, const std::string& value) {
  // ImGui gives the text only in frames when it changes, so what was typed is kept until the field is left.
  static ImGuiID typing_in = 0;
  static std::string typed;
  const ImGuiID id = ImGui::GetID(as_id(name).c_str());
  std::string buffer = typing_in == id ? typed : value;
  if (text_input(ui, name, help, buffer, "", ImGuiInputTextFlags_AutoSelectAll)) {
    typing_in = id;
    typed = buffer;
  }
  if (typing_in != id || ImGui::IsItemActive()) return std::nullopt;
  typing_in = 0;
  return ImGui::IsItemDeactivated() && buffer != value ? std::optional(buffer) : std::nullopt;
}

std::int64_t number_input(Ui& ui, const std::string& name, const Tip& help, std::int64_t value, std::int64_t low,
                          std::int64_t high, std::int64_t step) {
  ImGui::InputScalar(as_id(name).c_str(), ImGuiDataType_S64, &value, step != 0 ? &step : nullptr);
  describe_control(ui, name, help);
  return std::clamp(value, low, high);
}

void pair_input(Ui& ui, const std::string& name, const Tip& help, std::span<int, 2> values) {
  ImGui::InputInt2(as_id(name).c_str(), values.data());
  describe_control(ui, name, help);
}

std::optional<std::int64_t> whole_field(Ui& ui, const std::string& name, const Tip& help, std::int64_t value,
                                        double low, double high, const char* format) {
  const auto least = static_cast<std::int64_t>(std::ceil(low));
  const auto most = std::max(least, static_cast<std::int64_t>(std::floor(high)));
  const bool changed =
      ImGui::DragScalar(scoped_id(ui, name).c_str(), ImGuiDataType_S64, &value, 0.08F, &least, &most, format);
  describe_control(ui, name, help);
  return changed ? std::optional(std::clamp(value, least, most)) : std::nullopt;
}

bool real_fields(Ui& ui, const std::string& name, const Tip& help, std::span<double> values, double low, double high,
                 const char* format) {
  const float speed = high == 360 ? 1.0F : 0.01F;
  const bool changed = ImGui::DragScalarN(scoped_id(ui, name).c_str(), ImGuiDataType_Double, values.data(),
                                          static_cast<int>(values.size()), speed, &low, &high, format);
  describe_control(ui, name, help);
  return changed;
}

bool colour_field(Ui& ui, const std::string& name, const Tip& help, ImVec4& colour, ImGuiColorEditFlags flags) {
  const bool changed = ImGui::ColorEdit4(scoped_id(ui, name).c_str(), &colour.x, flags | ImGuiColorEditFlags_NoTooltip);
  describe_control(ui, name, help);
  return changed;
}

}  // namespace gridwright::editor
