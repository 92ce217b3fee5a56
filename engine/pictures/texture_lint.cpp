#include "engine/pictures/texture_lint.hpp"

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostTextureWarnings = 100;
constexpr std::size_t kMostNamesToCompare = 500;

std::optional<std::string> doubt_about(std::string_view condition, const std::vector<const Schema*>& schemas) {
  const std::string_view component = condition.substr(0, condition.find('.'));
  const auto schema = std::ranges::find(schemas, component, &Schema::name);
  std::vector<std::string> names;
  if (schema == schemas.end()) {
    for (const Schema* known : schemas) names.push_back(known->name);
    return likely_slip("component", component, names);
  }
  if (component == condition) return std::nullopt;
  const std::string_view test = condition.substr(component.size() + 1);
  const bool has_value = test.find('=') != std::string_view::npos;
  for (const Field& field : (*schema)->fields) {
    if (has_value || field.type == FieldType::boolean) names.push_back(field.name);
  }
  const std::string_view field = trim(test.substr(0, test.find('=')));
  if (std::ranges::count(names, field) > 0) return std::nullopt;
  return unknown_name((has_value ? "field of " : "true-or-false field of ") + (*schema)->name, field, names);
}

/// An appearance that is like none in the map passes, as its base may draw it.
void check_joins(const Terrain& terrain, const std::string& place, const std::set<std::string>& appearances,
                 std::vector<Error>& warnings) {
  if (appearances.size() > kMostNamesToCompare) return;
  for (std::size_t i = 0; i < terrain.joins.size(); ++i) {
    if (appearances.contains(terrain.joins[i])) continue;
    if (auto doubt = likely_slip("appearance", terrain.joins[i], {appearances.begin(), appearances.end()}))
      warnings.push_back({"", pointer_to(place, i), *std::move(doubt)});
  }
}

void check_tiles(const TextureMap& map, std::vector<Error>& warnings) {
  std::set<std::string> sheets;
  for (const Sheet& sheet : map.sheets) sheets.insert(sheet.name);
  std::set<std::string> appearances;
  for (const TextureEntry& entry : map.entries) appearances.insert(entry.appearance);
  std::set<std::tuple<std::string, std::vector<std::string>, int, int>> cases;
  for (std::size_t i = 0; i < map.entries.size() && warnings.size() < kMostTextureWarnings; ++i) {
    const TextureEntry& entry = map.entries[i];
    const std::string place = pointer_to("/entries", i);
    const Offset facing = entry.facing.value_or(Offset{});
    const bool is_first = cases.emplace(entry.appearance, entry.with, facing.x, facing.y).second;
    if (entry.pixels && !is_first) warnings.push_back({"", place, "an earlier entry is always drawn instead"});
    if (entry.sheet.empty()) continue;
    if (!is_first)
      warnings.push_back(
          {"", place, "an earlier entry is always drawn instead; for random variants, list \"tiles\" in one"});
    if (!sheets.contains(entry.sheet))
      warnings.push_back({"", place + "/sheet", unknown_name("sheet", entry.sheet, {sheets.begin(), sheets.end()})});
    if (entry.terrain ? entry.terrain->matches.empty() : entry.tiles.empty())
      warnings.push_back({"", place, "this entry has no tiles yet"});
    if (entry.terrain) check_joins(*entry.terrain, place + "/terrain/joins", appearances, warnings);
  }
}

}  // namespace

std::vector<Error> texture_warnings(const TextureMap& map, const std::string& path, const Style& style,
                                    const Catalog& catalog) {
  std::vector<Error> warnings = unknown_group_rules(map, style);
  for (std::size_t i = 0; i < map.entries.size(); ++i) {
    const std::vector<std::string>& with = map.entries[i].with;
    for (std::size_t k = 0; k < with.size(); ++k) {
      if (auto doubt = doubt_about(with[k], catalog.rules.components()))
        warnings.push_back({"", pointer_to(pointer_to("/entries", i) + "/with", k), *std::move(doubt)});
    }
  }
  check_tiles(map, warnings);
  std::error_code error;
  const std::string file = fs::is_directory(path, error) ? file_named(path, kTextureMapName) : path;
  for (Error& warning : warnings) warning.file = file;
  return warnings;
}

}  // namespace gridwright
