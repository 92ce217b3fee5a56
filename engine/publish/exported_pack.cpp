#include "engine/publish/exported_pack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "engine/base/file_format.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/publish/exported_art.hpp"

namespace gridwright {
namespace {

/// For each level of the source, its place in the pack's order.
using PackPlaces = std::vector<std::optional<std::size_t>>;

bool is_exported(const PackPart& part, std::size_t place) { return std::ranges::binary_search(part.places, place); }

Result<PackPlaces> find_in_pack(const PackPart& part, const std::vector<std::string>& order, const Value& entries) {
  std::map<std::string, std::size_t> unclaimed;
  for (std::size_t i = 0; i < order.size(); ++i) unclaimed.emplace(order[i], i);
  std::map<std::string, std::vector<std::size_t>> in_pack;
  for (const Value& entry : entries.items()) {
    if (const auto file = unclaimed.extract(entry["file"].text()))
      in_pack[entry["name"].text()].push_back(file.mapped());
  }
  std::map<std::string, std::vector<std::size_t>> in_source;
  for (std::size_t i = 0; i < part.names.size(); ++i) in_source[part.names[i]].push_back(i);

  PackPlaces found(part.names.size());
  for (const auto& [name, places] : in_source) {
    const std::vector<std::size_t>& twins = in_pack[name];
    if (twins.size() == places.size()) {
      for (std::size_t i = 0; i < places.size(); ++i) found[places[i]] = twins[i];
    } else if (!twins.empty() && std::ranges::any_of(places, [&](std::size_t i) { return is_exported(part, i); })) {
      return Error{"", "",
                   fmt::format("the pack has {} named \"{}\" and the source has {}, so it is not clear which to "
                               "replace, and nothing was written; export the whole pack",
                               counted(std::ssize(twins), "level"), name, places.size())};
    }
  }
  return found;
}

/// Whether pack and source have the same levels in the same places, but for the names of some that are exported.
bool differs_by_renaming(const PackPart& part, const PackPlaces& found, std::size_t pack_size) {
  if (part.is_loose || found.size() != pack_size || part.places.size() == pack_size) return false;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] ? *found[i] != i : !is_exported(part, i)) return false;
  }
  return true;
}

/// Names the files of levels that are new to a pack, so that none takes another level's.
class NewPackFiles {
 public:
  NewPackFiles(const std::vector<std::string>& order, const Value& entries) : listed_(order.begin(), order.end()) {
    for (const Value& entry : entries.items()) names_.emplace(entry["file"].text(), entry["name"].text());
  }

  bool was_exported(const std::string& file) const { return names_.contains(file); }
  /// `old_file` is one that the level may keep.
  std::string take(std::size_t number, std::size_t count, const std::string& name, const std::string& old_file) {
    std::size_t& next = next_numbers_[safe_file_stem(name)];
    if (old_file == numbered_stem(number, count, name) + ".json") return old_file;
    for (next = std::max(next, number);;) {
      std::string file = numbered_stem(next++, count, name) + ".json";
      if ((!was_exported(file) || names_.at(file) == name) && listed_.insert(file).second) return file;
    }
  }

 private:
  std::set<std::string> listed_;
  std::map<std::string, std::string> names_;         ///< By file.
  std::map<std::string, std::size_t> next_numbers_;  ///< By stem.
};

}  // namespace

ExportedPack read_exported_pack(const std::string& folder_name) {
  const fs::path folder = folder_name;
  std::error_code error;
  if (!fs::is_regular_file(folder / kPackIndexName, error)) return {};
  Result<Value> index = read_json_file(folder / kPackIndexName);
  if (!index || !check_format(*index, kPackFormat, kPackVersion) || !(*index)["exported"].is_list()) return {};

  std::set<std::string> files{std::string(kPackIndexName)};
  if ((*index)["atlas"].is_text() && !fs::is_symlink(folder / kAtlasFolder, error))
    files.insert({std::string(kAtlasImageFile), std::string(kAtlasMapFile)});
  for (const Value& entry : (*index)["exported"].items()) {
    const std::string& name = entry["file"].text();
    if (name.ends_with(".json") && fs::path(name).filename().string() == name && name.find('\0') == std::string::npos)
      files.insert(name);
    if (files.contains(name) && entry["atlas"] == own_atlas_file(name)) files.insert(own_atlas_file(name));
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

bool is_rearranged(const Value& index) {
  return !std::ranges::equal(index["levels"].items(), index["exported"].items(),
                             [](const Value& file, const Value& entry) { return file == entry["file"]; });
}

std::vector<Value> entries_beyond(const Value& index, const std::vector<std::string>& names) {
  std::multiset<std::string> unclaimed(names.begin(), names.end());
  std::vector<Value> left;
  for (const Value& entry : index["exported"].items()) {
    if (!unclaimed.extract(entry["name"].text())) left.push_back(entry);
  }
  return left;
}

Result<PackLayout> lay_out_part(const PackPart& part, const Value& index) {
  std::vector<std::string> order;
  for (const Value& file : index["levels"].items()) order.push_back(file.text());
  const Result<PackPlaces> places = find_in_pack(part, order, index["exported"]);
  if (!places) return places.error();
  const PackPlaces& found = *places;
  const bool is_renaming = differs_by_renaming(part, found, order.size());
  NewPackFiles files(order, index["exported"]);

  PackLayout layout;
  std::multimap<std::size_t, std::string> added;  // By the place that each goes before.
  const auto first_found = std::ranges::find_if(found, [](const auto& place) { return place.has_value(); });
  std::size_t gap = first_found == found.end() ? order.size() : **first_found;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i]) gap = *found[i] + 1;
    if (!is_exported(part, i)) continue;
    if (found[i]) {
      layout.written.push_back(order[*found[i]]);
    } else if (is_renaming && files.was_exported(order[i])) {
      layout.written.push_back(files.take(i, found.size(), part.names[i], order[i]));
      layout.renamed.emplace(order[i], layout.written.back());
      order[i] = layout.written.back();
    } else {
      const std::size_t number = part.is_loose ? order.size() + added.size() : i;
      layout.written.push_back(files.take(number, found.size(), part.names[i], ""));
      added.emplace(gap, layout.written.back());
    }
  }
  auto next = added.begin();
  for (std::size_t i = 0; i <= order.size(); ++i) {
    for (; next != added.end() && next->first == i; ++next) layout.order.push_back(next->second);
    if (i < order.size()) layout.order.push_back(order[i]);
  }
  return layout;
}

}  // namespace gridwright
