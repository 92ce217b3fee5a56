#include "app/editor/ui/field_widget.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/editor/ui/controls.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"

namespace gridwright::editor {
namespace {

constexpr const char* kMixed = "(mixed)";

/// Returns whether it changed. Rounded to what the control shows, so that files get no stray digits.
bool drag_numbers(Ui& ui, const std::string& name, const Field& field, std::vector<double>& numbers, bool mixed) {
  const std::vector<double> before = numbers;
  const bool changed =
      real_fields(ui, name, field_help(field), numbers, field.minimum, field.maximum, mixed ? "%.6g (mixed)" : "%.6g");
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == before[i]) continue;
    numbers[i] = std::isfinite(numbers[i])
                     ? std::clamp(std::round(numbers[i] * 1e6) / 1e6, field.minimum, field.maximum)
                     : before[i];
  }
  return changed;
}

std::optional<Value> numbers_widget(Ui& ui, const std::string& name, const Field& field, const Value& value,
                                    bool mixed) {
  std::vector<double> numbers;
  for (const Value& item : value.items()) numbers.push_back(item.number());
  if (!value.is_list()) numbers = {value.number()};
  if (!drag_numbers(ui, name, field, numbers, mixed)) return std::nullopt;
  return value.is_list() ? Value::list({numbers.begin(), numbers.end()}) : numbers.front();
}

/// An [x, y] in whole cells.
std::optional<Value> offset_widget(Ui& ui, const std::string& name, const Field& field, const Value& value) {
  const float width = (ImGui::CalcItemWidth() - ui.px(3)) / 2;
  std::optional<Value> changed;
  for (const std::size_t axis : {0U, 1U}) {
    if (axis == 1) ImGui::SameLine(0, ui.px(3));
    ImGui::SetNextItemWidth(width);
    if (const auto number = whole_field(ui, name + (axis == 0 ? ".x" : ".y"), field_help(field),
                                        value.items()[axis].integer().value_or(0), field.minimum, field.maximum,
                                        axis == 0 ? "x %lld" : "y %lld"))
      changed.emplace(value).items()[axis] = *number;
  }
  return changed;
}

/// A toggle for each bit, numbered from 1, in rows of eight.
std::optional<Value> bits_widget(Ui& ui, const std::string& name, const Field& field, const Value& value, bool mixed) {
  const auto all = static_cast<std::uint64_t>(field.maximum);
  const auto bits = static_cast<std::uint64_t>(value.integer().value_or(0));
  const float width = std::floor((ImGui::CalcItemWidth() + 1) / 8) - 1;
  std::optional<Value> changed;
  if (mixed) text(kMixed, ui.theme.faint);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(1, 1));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ui.px(1)));
  for (int bit = 0; bit < static_cast<int>(std::bit_width(all)); ++bit) {
    const std::uint64_t mask = std::uint64_t{1} << bit;
    const bool is_set = (bits & mask) != 0;
    if (bit % 8 != 0) ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_set ? with_alpha(ui.theme.accent, 130) : ImGui::GetColorU32(ImGuiCol_FrameBg));
    ImGui::PushStyleColor(ImGuiCol_Text, is_set ? ImGui::GetColorU32(ImGuiCol_Text) : ui.theme.faint);
    const std::string number = std::to_string(bit + 1);
    if (sized_button(ui, name + ":" + number, number, field_help(field), {width, 0})) changed = bits ^ mask;
    ImGui::PopStyleColor(2);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) changed = bits == mask ? all : mask;
  }
  ImGui::Dummy({0, ui.px(3)});
  ImGui::PopStyleVar(2);
  return changed;
}

std::optional<Value> vectors_widget(Ui& ui, const std::string& name, const Field& field, const Value& value) {
  const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
  std::optional<Value> changed;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::SetNextItemWidth(width);
    if (auto point = field.widget == Widget::cells
                         ? offset_widget(ui, name + "." + std::to_string(i), field, value.items()[i])
                         : numbers_widget(ui, name, field, value.items()[i], false))
      changed.emplace(value).items()[i] = *point;
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kClose, "remove", "Remove this point")) {
      Value::List& items = changed.emplace(value).items();
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
    }
    ImGui::PopID();
  }
  const double zero = std::clamp(0.0, field.minimum, field.maximum);
  if (value.items().size() < field.most_items &&
      button(ui, "Add " + field.item_name, "Adds one at the end of the list."))
    changed.emplace(value).items().push_back(Value::list({zero, zero}));
  return changed;
}

std::optional<Value> colour_widget(Ui& ui, const std::string& name, const Field& field, const Value& value) {
  const Rgba colour = parse_colour(value.text()).value_or(Rgba{});
  ImVec4 channels = ImGui::ColorConvertU32ToFloat4(IM_COL32(colour.red, colour.green, colour.blue, colour.alpha));
  const bool changed = colour_field(
      ui, name, field_help(field), channels,
      ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf);
  const auto byte = [](float channel) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
  };
  if (!changed) return std::nullopt;
  return colour_text({byte(channels.x), byte(channels.y), byte(channels.z), byte(channels.w)});
}

std::optional<Value> options_widget(Ui& ui, const std::string& name, const Field& field, const Value& value,
                                    bool mixed) {
  std::vector<std::string> options = field.choices;
  for (const std::int64_t number : field.allowed) options.push_back(std::to_string(number));
  const std::string shown = value.is_text() ? value.text() : to_json(value);
  const auto chosen = choose(ui, name, field_help(field), mixed ? kMixed : shown, options);
  if (!chosen) return std::nullopt;
  return field.allowed.empty() ? Value(options[*chosen]) : field.allowed[*chosen];
}

std::optional<Value> json_widget(Ui& ui, const std::string& name, const Field& field, const Value& value, bool mixed) {
  const auto typed = text_field(ui, name, field_help(field), mixed ? "" : to_json(value), kMixed);
  if (!typed) return std::nullopt;
  const Result<Value> parsed = parse_json(*typed);
  if (parsed) return *parsed;
  ui.tell(parsed.error().text() + ". Kept as text, so that nothing typed is lost.");
  return *typed;
}

}  // namespace

std::optional<Value> field_widget(Ui& ui, const std::string& name, const Field& field, const Value& value, bool mixed) {
  switch (field.type) {
    case FieldType::integer:
      if (field.widget == Widget::bits) return bits_widget(ui, name, field, value, mixed);
      if (!field.allowed.empty()) return options_widget(ui, name, field, value, mixed);
      return whole_field(ui, name, field_help(field), value.integer().value_or(0), field.minimum, field.maximum,
                         mixed ? "%lld (mixed)" : nullptr);
    case FieldType::boolean: {
      bool is_on = value.flag();
      return check_box(ui, name, "", field_help(field), is_on, mixed) ? std::optional<Value>(is_on) : std::nullopt;
    }
    case FieldType::text:
      return text_field(ui, name, field_help(field), mixed ? "" : value.text(), mixed ? kMixed : "");
    case FieldType::choice: return options_widget(ui, name, field, value, mixed);
    case FieldType::real:
    case FieldType::vector:
    case FieldType::rectangle: return numbers_widget(ui, name, field, value, mixed);
    case FieldType::vectors: return vectors_widget(ui, name, field, value);
    case FieldType::colour: return colour_widget(ui, name, field, value);
    case FieldType::json: return json_widget(ui, name, field, value, mixed);
    case FieldType::link:
    case FieldType::held: break;
  }
  ImGui::NewLine();
  return std::nullopt;
}

std::string field_help(const Field& field) {
  if (field.widget == Widget::bits)
    return field.help + "\nClick a bit to switch it. Right-click for that bit alone, and again for all.";
  return (field.help.empty() ? "" : printable(field.help) + "\n") + "Takes " + describe_values(field) + ".";
}

}  // namespace gridwright::editor
