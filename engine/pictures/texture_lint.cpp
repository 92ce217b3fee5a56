#include "engine/pictures/texture_lint.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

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
  std::error_code error;
  const std::string file = std::filesystem::is_directory(path, error) ? file_named(path, kTextureMapName) : path;
  for (Error& warning : warnings) warning.file = file;
  return warnings;
}

}  // namespace gridwright
