#include "engine/interchange/mapping.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright {
namespace {

bool is_spec(const Value& value) { return !value.text().empty() || value.is_object(); }

std::optional<Error> check_settings(const Value& settings) {
  if (auto error = unknown_key(
          settings, "/level",
          {"name", "message", "move", "objective", "judge", "seed", "turn_limit", "components", "prefabs"})) {
    return error;
  }
  Value document = Value::object({{"format", kLevelFormat}, {"version", 1}, {"width", 1}, {"height", 1}});
  for (const Value::Member& member : settings.members()) document.members().push_back(member);
  const Result<Level> level = level_from_value(document);
  return level ? std::nullopt : std::optional(Error{"", "/level" + level.error().place, level.error().message});
}

std::optional<Error> check(const Value& document) {
  if (const Result<Done> known = check_format(document, kMappingFormat, 1); !known) return known.error();
  if (auto error = unknown_key(document, "", {"format", "version", "pieces", "properties", "level"})) return error;
  for (const char* key : {"pieces", "properties", "level"}) {
    if (!document[key].is_null() && !document[key].is_object())
      return Error{"", pointer_to("", key), "must be an object, not " + excerpt(document[key])};
  }
  for (const auto& [name, value] : document["pieces"].members()) {
    if (value.is_null() || is_spec(value) || (value.is_list() && std::ranges::all_of(value.items(), is_spec))) continue;
    return Error{"", pointer_to("/pieces", name),
                 "must be a prefab's name, an entity, a list of those or null, not " + excerpt(value)};
  }
  for (const auto& [name, value] : document["properties"].members()) {
    if (value.text().find('.') == std::string::npos)
      return Error{"", pointer_to("/properties", name), R"(must be "component.field", not )" + excerpt(value)};
  }
  return check_settings(document["level"]);
}

}  // namespace

Result<Mapping> load_mapping(const std::string& path) {
  const Result<Value> document = read_json_file(path);
  if (!document) return document.error();
  if (const auto error = check(*document)) return error->in_file(path);
  const auto part = [&](const char* key) { return Value::object((*document)[key].members()); };
  return Mapping{part("pieces"), part("properties"), part("level"), path};
}

Result<Done> save_mapping(const Mapping& mapping, const std::string& path) {
  if (file_stamp(path) != 0) {
    const Result<Value> old = read_json_file(path);
    if (old && (*old)["format"] != kMappingFormat) return Error{path, "", "not replaced, as it is not a mapping file"};
  }
  Value document = Value::object({{"format", kMappingFormat}, {"version", 1}, {"pieces", mapping.pieces}});
  if (!mapping.properties.members().empty()) document.set("properties", mapping.properties);
  if (!mapping.level.members().empty()) document.set("level", mapping.level);
  const std::string json =
      with_comments(commented_text(mapping.file), to_json_file(document, {"pieces", "properties", "level"}));
  return OverwriteGuard().write({{.path = path, .bytes = json, .replaces = path}});
}

std::string ImportReport::unknown_text(std::size_t most) const {
  std::vector<std::string> parts;
  std::size_t total = 0;
  for (const Kind& kind : kinds) {
    if (kind.basis == Basis::unknown && ++total <= most) parts.push_back(fmt::format("{} ({})", kind.name, kind.count));
  }
  return join(parts, ", ") + (total > most ? fmt::format(" and {} more", total - most) : "");
}

}  // namespace gridwright
