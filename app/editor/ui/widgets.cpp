#include "app/editor/ui/widgets.hpp"

#include <algorithm>

#include "app/editor/commands/command.hpp"
#include "app/editor/ui/board_view.hpp"
#include "engine/base/text.hpp"
#include "engine/render/stance.hpp"

namespace gridwright::editor {
namespace {

std::string command_tip(const Ui& ui, const Command& command) {
  const std::vector<std::string>& keys = shortcuts_of(command, ui.editor.settings);
  return keys.empty() ? command.title : command.title + "  (" + join(keys, " or ") + ")";
}

void draw_piece_at(Ui& ui, const Piece& piece, ImVec2 corner, float side) {
  const Size span = span_of(piece);

  const BoardView view{ImGui::GetWindowDrawList(), &ui.atlas, corner,
                       side / static_cast<float>(std::max(span.width, span.height))};
  ImGui::PushClipRect(corner, corner + ImVec2(side, side), true);
  view.draw(ui.editor.textures.painter().draw_cell({&piece, 1}, 0), {});
  ImGui::PopClipRect();
}

}  // namespace

std::string as_label(std::string_view text) {
  std::string label;
  for (const char letter : printable(text)) {
    label += letter;
    if (letter == '#') label += "\u200b";
  }
  return label;
}

void text(const std::string& words) { ImGui::TextUnformatted(words.c_str()); }

void text(const std::string& words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  text(words);
  ImGui::PopStyleColor();
}

void wrapped(const std::string& words, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void faint(const Ui& ui, const std::string& words) { wrapped(words, ui.theme.faint); }

void heading(const Ui& ui, const std::string& words) {
  ImGui::PushFont(ui.theme.bold);
  text(words);
  ImGui::PopFont();
}

void tip(const std::string& words) {
  if (words.empty() || ImGui::IsItemActive() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void same_line_if_fits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

float button_width(const std::string& label) {
  return ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
}

bool button(Ui& ui, const std::string& label, const std::string& help, bool is_primary) {
  if (is_primary) {
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(44, 108, 223, 255));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(66, 128, 238, 255));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  }
  const bool pressed = ImGui::Button(as_label(label).c_str());
  if (is_primary) ImGui::PopStyleColor(3);
  ui.mark(label);
  tip(help);
  return pressed;
}

bool icon_button(Ui& ui, const char* glyph, const std::string& name, const std::string& help, bool is_lit) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? IM_COL32(44, 108, 223, 255) : 0);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        is_lit ? IM_COL32(66, 128, 238, 255) : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
  ImGui::PushStyleColor(ImGuiCol_Text, is_lit ? ImVec4(1, 1, 1, 1) : ImGui::GetStyleColorVec4(ImGuiCol_Text));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
  const bool pressed = ImGui::Button((std::string(glyph) + "###" + name).c_str(), {side, side});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(3);
  ui.mark(name);
  tip(help);
  return pressed;
}

void command_button(Ui& ui, const std::string& command_id, const std::string& label, bool is_primary) {
  const Command& command = find_command(command_id);
  ImGui::BeginDisabled(!is_enabled(command, ui.editor));
  if (button(ui, label, "", is_primary)) ui.run_later(command_id);
  ImGui::EndDisabled();
  ui.mark(command_id);
  tip(command_tip(ui, command));
}

void command_icon(Ui& ui, const std::string& command_id, const char* glyph, const std::string& help) {
  const Command& command = find_command(command_id);
  const bool enabled = is_enabled(command, ui.editor);
  ImGui::BeginDisabled(!enabled);
  if (icon_button(ui, glyph, command_id, "", enabled && command.checked && command.checked(ui.editor)))
    ui.run_later(command_id);
  ImGui::EndDisabled();
  tip(command_tip(ui, command) + (help.empty() ? "" : "\n" + help));
}

void command_item(Ui& ui, const std::string& command_id) {
  const Command& command = find_command(command_id);
  const bool enabled = is_enabled(command, ui.editor);
  if (ImGui::MenuItem(command.title.c_str(), shortcut_text(ui, command_id).c_str(),
                      enabled && command.checked && command.checked(ui.editor), enabled))
    ui.run_later(command_id);
  ui.mark("menu:" + command_id);
}

std::string shortcut_text(const Ui& ui, const std::string& command_id) {
  const std::vector<std::string>& keys = shortcuts_of(find_command(command_id), ui.editor.settings);
  return keys.empty() ? "" : keys.front();
}

std::optional<std::string> text_field(Ui& ui, const std::string& name, const std::string& value, const char* hint,
                                      int lines) {
  // ImGui gives the text only in frames when it changes, so what was typed is kept until the field is left.
  static ImGuiID typing_in = 0;
  static std::string typed;
  const std::string label = "##" + name;
  const ImGuiID id = ImGui::GetID(label.c_str());
  std::string buffer = typing_in == id ? typed : value;
  const float height = ImGui::GetFrameHeight() + ImGui::GetFontSize() * static_cast<float>(lines - 1);
  const bool changed = lines > 1
                           ? ImGui::InputTextMultiline(label.c_str(), &buffer, {ImGui::CalcItemWidth(), height})
                           : ImGui::InputTextWithHint(label.c_str(), hint, &buffer, ImGuiInputTextFlags_AutoSelectAll);
  ui.mark(name);
  if (changed) {
    typing_in = id;
    typed = buffer;
  }
  if (typing_in != id || ImGui::IsItemActive()) return std::nullopt;
  typing_in = 0;
  return ImGui::IsItemDeactivated() && buffer != value ? std::optional(buffer) : std::nullopt;
}

std::optional<std::size_t> choose(Ui& ui, const std::string& name, const std::string& shown,
                                  const std::vector<std::string>& options, const std::vector<std::string>& help) {
  std::optional<std::size_t> chosen;
  if (!ImGui::BeginCombo(("##" + name).c_str(), as_label(shown).c_str(), ImGuiComboFlags_HeightLarge)) {
    ui.mark(name);
    return chosen;
  }
  for (std::size_t i = 0; i < options.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable(as_label(options[i]).c_str(), options[i] == shown)) chosen = i;
    ui.mark(name + ":" + options[i]);
    if (i < help.size()) tip(help[i]);
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<std::int64_t> whole_field(Ui& ui, const std::string& name, std::int64_t value, double low, double high,
                                        const char* format) {
  const auto least = static_cast<std::int64_t>(std::ceil(low));
  const auto most = std::max(least, static_cast<std::int64_t>(std::floor(high)));
  const bool changed =
      ImGui::DragScalar(("##" + name).c_str(), ImGuiDataType_S64, &value, 0.08F, &least, &most, format);
  ui.mark(name);
  return changed ? std::optional(std::clamp(value, least, most)) : std::nullopt;
}

bool begin_form(const Ui& ui, const char* name, float label_width) {
  if (!ImGui::BeginTable(name, 2)) return false;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ui.px(label_width));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  return true;
}

void form_row(const std::string& label, const std::string& help, ImU32 colour) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  text(printable(label), colour);
  tip(help);
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void piece_picture(Ui& ui, const Piece& piece, float side) {
  ImGui::Dummy({side, side});
  if (ImGui::IsItemVisible()) draw_piece_at(ui, piece, ImGui::GetItemRectMin(), side);
}

bool piece_row(Ui& ui, const Piece& piece, const std::string& label, bool is_selected, float width) {
  const float side = ImGui::GetFrameHeight() - ui.px(3);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::Selectable("##piece", is_selected, ImGuiSelectableFlags_DontClosePopups, {width, side});
  if (!ImGui::IsItemVisible()) return clicked;
  draw_piece_at(ui, piece, corner, side);
  ImGui::PushClipRect(corner, ImGui::GetItemRectMax(), true);
  ImGui::GetWindowDrawList()->AddText(corner + ImVec2(side + ui.px(7), (side - ImGui::GetFontSize()) / 2),
                                      ImGui::GetColorU32(ImGuiCol_Text), printable(label).c_str());
  ImGui::PopClipRect();
  return clicked;
}

std::string stars_text(int earned) {
  std::string stars;
  for (int i = 0; i < 3; ++i) stars += i < earned ? icon::kStar : icon::kStarOutline;
  return stars;
}

}  // namespace gridwright::editor
