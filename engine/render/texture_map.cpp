#include "engine/render/texture_map.hpp"

#include <algorithm>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/render/image.hpp"

namespace gridwright {
namespace {

std::optional<std::vector<std::string>> names_in(const Value& list) {
  if (!(list.is_null() || list.is_list()) || !std::ranges::all_of(list.items(), &Value::is_text)) return std::nullopt;
  std::vector<std::string> names;
  for (const Value& name : list.items()) names.push_back(name.text());
  return names;
}

Result<TextureEntry> read_entry(const Value& object, const std::string& path) {
  if (auto error = unknown_key(object, path, {"appearance", "with", "image", "folder", "region"})) return *error;
  if (!object["appearance"].is_text()) return Error{"", path, "an entry needs an appearance: a name"};
  if (object["image"].is_text() == object["folder"].is_text())
    return Error{"", path, "an entry needs an image or a folder"};
  const auto with = names_in(object["with"]);
  if (!with) return Error{"", path + "/with", "must be a list of component names"};
  const bool is_folder = object["folder"].is_text();
  TextureEntry entry{object["appearance"].text(), *with, object[is_folder ? "folder" : "image"].text(), is_folder};
  if (object["region"].is_null()) return entry;
  std::vector<int> numbers;
  for (const Value& item : object["region"].items()) {
    numbers.push_back(
        static_cast<int>(std::clamp<std::int64_t>(item.integer().value_or(-1), -1, kLargestImageSide + 1)));
  }
  if (numbers.size() != 4 || std::min(numbers[0], numbers[1]) < 0 || std::min(numbers[2], numbers[3]) < 1) {
    return Error{"", path + "/region", "must be [x, y, width, height] in pixels"};
  }
  entry.region = Region{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  return entry;
}

/// `condition` is a component's name, "component.field" for a true-or-false field that is true, or
/// "component.field=value".
bool meets(const Piece& piece, std::string_view condition) {
  if (piece.find(condition) != nullptr) return true;
  const std::string_view name = trim(condition.substr(0, condition.find('=')));
  const std::size_t dot = name.rfind('.');
  const Piece::Component* component = dot == std::string_view::npos ? nullptr : piece.find(name.substr(0, dot));
  const Field* field = component != nullptr ? component->schema->find(name.substr(dot + 1)) : nullptr;
  if (field == nullptr) return false;
  const std::size_t equals = condition.find('=');
  if (equals == std::string_view::npos)
    return field->type == FieldType::boolean && load_field<bool>(*field, component->row.data());
  const Value value = piece.value(*component, *field);
  return (value.is_text() ? value.text() : to_json(value)) == trim(condition.substr(equals + 1));
}

}  // namespace

SharedArt::SharedArt(TextureMap map) : map_(std::make_shared<const TextureMap>(std::move(map))) {}

bool SharedArt::operator==(const SharedArt& other) const {
  return map_ == other.map_ || (map_ && other.map_ && *map_ == *other.map_);
}

const Sheet* TextureMap::find_sheet(std::string_view sheet_name) const {
  const auto found = std::ranges::find(sheets, sheet_name, &Sheet::name);
  return found == sheets.end() ? nullptr : &*found;
}

const TextureEntry* TextureMap::choose(std::string_view appearance, const Piece& piece) const {
  const TextureEntry* best = nullptr;
  int best_score = 0;
  for (const TextureEntry& entry : entries) {
    if (entry.appearance != appearance) continue;
    int score = 0;
    for (const std::string& component : entry.with) score += meets(piece, component) ? 1 : -1;
    if (best != nullptr && score <= best_score) continue;
    best = &entry;
    best_score = score;
  }
  return best;
}

Result<TextureMap> parse_texture_map(std::string_view json) {
  const Result<Value> parsed = parse_json_file(json);
  if (!parsed) return parsed.error();
  const Value& document = *parsed;
  if (const Result<Done> known = check_format(document, kTextureMapFormat, 1); !known) return known.error();
  const std::vector<std::string> keys{"$schema", "format",      "version",      "name",
                                      "entries", "group_rules", "group_colours"};
  if (auto error = unknown_key(document, "", keys)) return *error;
  if (!document["group_colours"].is_null() && !document["group_colours"].is_object()) {
    return Error{"", "/group_colours", "must be an object from group to colour"};
  }
  if (!document["entries"].is_list()) return Error{"", "/entries", "must be a list"};
  TextureMap map;
  map.name = document["name"].text();
  for (const Value& object : document["entries"].items()) {
    Result<TextureEntry> entry = read_entry(object, pointer_to("/entries", map.entries.size()));
    if (!entry) return entry.error();
    map.entries.push_back(*std::move(entry));
  }
  if (!document["group_rules"].is_null()) {
    map.group_rules = names_in(document["group_rules"]);
    if (!map.group_rules) return Error{"", "/group_rules", "must be a list of names"};
  }
  for (const auto& [group, text] : document["group_colours"].members()) {
    const std::optional<Rgba> colour = parse_colour(text.text());
    if (!colour) return Error{"", pointer_to("/group_colours", group), "must be a colour such as \"#ff8800\""};
    map.group_colours[group] = *colour;
  }
  return map;
}

}  // namespace gridwright
