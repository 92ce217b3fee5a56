#include "engine/render/map_layers.hpp"

#include <algorithm>
#include <set>

namespace gridwright {
namespace {

/// A sheet of `lower` whose name is taken gets another, which its entries follow.
void add_lower_sheets(TextureMap& upper, TextureMap& lower) {
  std::set<std::string> names;
  for (const Sheet& sheet : upper.sheets) names.insert(sheet.name);
  std::map<std::string, std::string> renamed;
  for (Sheet& sheet : lower.sheets) {
    std::string& name = renamed[sheet.name] = sheet.name;
    while (!names.insert(name).second) name += " (below)";
    sheet.name = name;
    upper.sheets.push_back(std::move(sheet));
  }
  for (TextureEntry& entry : lower.entries) {
    if (const auto found = renamed.find(entry.sheet); found != renamed.end()) entry.sheet = found->second;
  }
}

}  // namespace

TextureMap merged_maps(TextureMap upper, TextureMap lower) {
  add_lower_sheets(upper, lower);
  std::set<std::string> covered;
  for (const TextureEntry& entry : upper.entries) {
    if (entry.with.empty()) covered.insert(entry.appearance);
  }
  for (TextureEntry& entry : lower.entries) {
    if (covered.contains(entry.appearance)) continue;
    if (!entry.cell_size && lower.cell_size != upper.cell_size) entry.cell_size = lower.cell_size;
    if (!entry.shows_aids && lower.shows_aids != upper.shows_aids) entry.shows_aids = lower.shows_aids;
    upper.entries.push_back(std::move(entry));
  }
  if (upper.name.empty()) upper.name = lower.name;
  if (!upper.background) upper.background = lower.background;
  if (!upper.group_rules) upper.group_rules = lower.group_rules;
  upper.group_colours.merge(lower.group_colours);
  upper.base = lower.base;
  return upper;
}

bool is_plain_atlas(const TextureMap& map) {
  const auto is_in_atlas = [](const TextureEntry& entry) { return entry.path == kAtlasImageName && !entry.shows_aids; };
  return !map.name.empty() && map.sheets.empty() && !map.entries.empty() &&
         std::ranges::all_of(map.entries, is_in_atlas);
}

}  // namespace gridwright
