#include "engine/formats/exported_pack.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "engine/base/files.hpp"
#include "engine/base/output_mark.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/pack_index.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

/// For each level of the source, its place in the pack's order.
using PackPlaces = std::vector<std::optional<std::size_t>>;

std::string usual_pack_file(const PackPart& part, std::size_t place) {
  return numbered_stem(place, part.names.size(), part.names[place]) + ".json";
}

/// By number and name first, since several levels may have one name.
PackPlaces find_in_pack(const PackPart& part, const std::vector<std::string>& order, const Value& entries) {
  std::map<std::string, std::size_t> unclaimed;
  for (std::size_t i = 0; i < order.size(); ++i) unclaimed.emplace(order[i], i);
  PackPlaces found(part.names.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (const auto file = unclaimed.extract(usual_pack_file(part, i))) found[i] = file.mapped();
  }
  std::multimap<std::string, std::size_t> by_name;
  for (const Value& entry : entries.items()) {
    if (const auto file = unclaimed.extract(entry["file"].text())) by_name.emplace(entry["name"].text(), file.mapped());
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto twin = by_name.lower_bound(part.names[i]);
    if (!found[i] && twin != by_name.end() && twin->first == part.names[i]) found[i] = by_name.extract(twin).mapped();
  }
  return found;
}

/// Whether pack and source have the same levels in the same places, but for some names.
bool differs_by_renaming(const PackPlaces& found, std::size_t pack_size) {
  bool shares_a_level = false;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] && *found[i] != i) return false;
    shares_a_level = shares_a_level || found[i].has_value();
  }
  return shares_a_level && found.size() == pack_size;
}

}  // namespace

ExportedPack read_exported_pack(const std::string& folder_name) {
  const fs::path folder = folder_name;
  std::error_code error;
  if (!fs::is_regular_file(folder / kPackIndexName, error)) return {};
  Result<Value> index = read_json_file(folder / kPackIndexName);
  if (!index || !check_format(*index, kPackFormat, 1) || !(*index)["exported"].is_list()) return {};

  std::set<std::string> files{std::string(kPackIndexName)};
  if ((*index)["atlas"].is_text() && !fs::is_symlink(folder / kAtlasFolder, error))
    files.insert({std::string(kAtlasImageFile), std::string(kAtlasMapFile)});
  for (const Value& entry : (*index)["exported"].items()) {
    const std::string& name = entry["file"].text();
    if (name.ends_with(".json") && name.find('/') == std::string::npos && name.find('\0') == std::string::npos)
      files.insert(name);
  }
  // No export writes a link, so one in a file's place is the user's.
  std::erase_if(
      files, [&](const std::string& name) { return !fs::is_regular_file(fs::symlink_status(folder / name, error)); });
  for (const auto& [name, checksum] : (*index)["checksums"].members()) {
    if (!files.contains(name)) continue;
    if (const Result<std::string> bytes = read_file(folder / name); !bytes || checksum_of(*bytes) != checksum.text())
      files.erase(name);
  }
  return {*std::move(index), std::move(files)};
}

PackLayout lay_out_part(const PackPart& part, const Value& index) {
  std::vector<std::string> order;
  for (const Value& file : index["levels"].items()) order.push_back(file.text());
  const PackPlaces found = find_in_pack(part, order, index["exported"]);
  const bool is_renaming = differs_by_renaming(found, order.size());

  PackLayout layout;
  std::multimap<std::size_t, std::string> added;  // By the place that each goes before.
  const auto first_found = std::ranges::find_if(found, [](const auto& place) { return place.has_value(); });
  std::size_t gap = first_found == found.end() ? order.size() : **first_found;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i]) gap = *found[i] + 1;
    if (!std::ranges::binary_search(part.places, i)) continue;
    layout.written.push_back(found[i] ? order[*found[i]] : usual_pack_file(part, i));
    if (!found[i] && is_renaming) order[i] = layout.written.back();
    if (!found[i] && !is_renaming) added.emplace(gap, layout.written.back());
  }
  auto next = added.begin();
  for (std::size_t i = 0; i <= order.size(); ++i) {
    for (; next != added.end() && next->first == i; ++next) layout.order.push_back(next->second);
    if (i < order.size()) layout.order.push_back(order[i]);
  }
  return layout;
}

}  // namespace gridwright
