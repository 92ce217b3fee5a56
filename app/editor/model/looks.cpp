#include "app/editor/model/looks.hpp"

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::int64_t kNumbersOffered = 16;
constexpr std::size_t kMostValuesOffered = 200;

bool is_for(const TextureEntry& entry, const Look& look) {
  return entry.appearance == look.appearance && entry.facing == look.facing &&
         std::ranges::is_permutation(entry.with, look.with);
}

std::vector<Value> values_in_use(const Schema& schema, const Field& field, const Document& document) {
  std::vector<Value> values;
  const auto note = [&](const Piece& piece) {
    const Piece::Component* component = piece.find(schema);
    if (component == nullptr || values.size() >= kMostValuesOffered) return;
    if (Value value = piece.value(*component, field); std::ranges::count(values, value) == 0)
      values.push_back(std::move(value));
  };
  for (const std::string& name : document.resolver().prefab_names()) {
    if (const Piece* prefab = document.resolver().prefab(name)) note(*prefab);
  }
  std::set<const void*> seen;
  document.level().board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (seen.insert(stack.identity()).second) std::ranges::for_each(document.resolver().resolve(stack), note);
  });
  return values;
}

std::vector<std::string> values_to_offer(const Schema& schema, const Field& field, const Document& document) {
  if (field.type == FieldType::boolean) return {"true", "false"};
  if (field.type == FieldType::choice) return field.choices;
  std::vector<std::string> texts;
  if (field.type != FieldType::text && field.type != FieldType::integer) return texts;
  std::set<std::int64_t> numbers(field.allowed.begin(), field.allowed.end());
  if (field.type == FieldType::integer && numbers.empty()) {
    const auto least = static_cast<std::int64_t>(field.minimum < -kNumbersOffered ? 0 : field.minimum);
    for (std::int64_t step = 0; step <= kNumbersOffered && static_cast<double>(least + step) <= field.maximum; ++step)
      numbers.insert(least + step);
  }
  for (const Value& value : values_in_use(schema, field, document)) {
    if (const auto number = value.integer()) numbers.insert(*number);
    if (!value.text().empty()) texts.push_back(value.text());
  }
  for (const std::int64_t number : numbers) texts.push_back(std::to_string(number));
  return texts;
}

}  // namespace

const TextureEntry* Look::in(const TextureMap& map) const {
  const auto found =
      std::ranges::find_if(map.entries, [this](const TextureEntry& entry) { return is_for(entry, *this); });
  return found != map.entries.end() ? &*found : nullptr;
}

TextureEntry& Look::on_sheet(TextureMap& map, const std::string& sheet) const {
  auto found = std::ranges::find_if(map.entries, [this](const TextureEntry& entry) { return is_for(entry, *this); });
  if (found != map.entries.end() && found->sheet == sheet) return *found;
  TextureEntry fresh{.appearance = appearance, .with = with, .sheet = sheet, .facing = facing};
  for (const TextureEntry& other : map.entries) {
    if (other.appearance == appearance && other.sheet == sheet && other.pivot) fresh.pivot = other.pivot;
  }
  return (found != map.entries.end() ? *found : map.entries.emplace_back()) = std::move(fresh);
}

void Look::remove_from(TextureMap& map) const {
  std::erase_if(map.entries, [this](const TextureEntry& entry) { return is_for(entry, *this); });
}

std::string Look::case_text() const {
  std::vector<std::string> parts = with;
  if (facing) parts.insert(parts.begin(), "Facing " + facing_name(*facing));
  return parts.empty() ? "Usual" : join(parts, ", ");
}

std::string facing_name(Offset facing) {
  if (facing.x != 0) return facing.x < 0 ? "left" : "right";
  return facing.y < 0 ? "up" : "down";
}

std::vector<std::string> conditions_of(const Schema& component, const Document& document) {
  std::vector<std::string> conditions{component.name};
  for (const Field& field : component.fields) {
    for (const std::string& value : values_to_offer(component, field, document))
      conditions.push_back(component.name + "." + field.name + "=" + value);
  }
  return conditions;
}

}  // namespace gridwright::editor
