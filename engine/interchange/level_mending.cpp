#include "engine/interchange/level_mending.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

/// Each costs a reading of the whole level.
constexpr std::size_t kMostMendings = 50;

/// A legend character for an empty cell, added if need be. Empty if all that would do are taken.
std::string blank_character(Value& legend, const std::set<std::string, std::less<>>& drawn) {
  for (const std::string_view character : characters("_ ~`^|·∙∘")) {
    const Value* stack = legend.find(character);
    if (stack != nullptr ? !stack->items().empty() : drawn.contains(character)) continue;
    legend.set(character, Value::list());
    return std::string(character);
  }
  return "";
}

/// Makes the size and the legend cover the map. Says whether it could.
bool fit_to_map(Value& document) {
  constexpr std::size_t kSide = kLargestSide;
  Value::List rows = document["map"].items();
  const auto is_row = [](const Value& row) { return row.is_text() && row.text().size() <= 4 * kSide; };
  if (!document["map"].is_list() || rows.size() > kSide || !std::ranges::all_of(rows, is_row)) return false;
  rows.resize(std::max(rows.size(), static_cast<std::size_t>(document["height"].number())), "");
  auto width = static_cast<std::size_t>(document["width"].number());
  std::set<std::string, std::less<>> drawn;
  for (const Value& row : rows) {
    const std::vector<std::string_view> cells = characters(row.text());
    width = std::max(width, cells.size());
    for (const std::string_view character : cells) drawn.emplace(character);
  }
  Value legend = Value::object(document["legend"].members());
  const std::string blank = blank_character(legend, drawn);
  if (blank.empty() || width > kSide) return false;
  bool is_padded = false;
  for (Value& row : rows) {
    std::string text = row.text();
    for (std::size_t cells = characters(text).size(); cells < width; ++cells, is_padded = true) text += blank;
    row = std::move(text);
  }
  if (!is_padded && document["legend"].find(blank) == nullptr) legend.erase(blank);
  for (const Value::Member& entry : legend.members()) drawn.erase(entry.key);
  for (const std::string& character : drawn) legend.members().push_back({character, Value::list({"map " + character})});
  document.set("width", width);
  document.set("height", rows.size());
  document.set("legend", std::move(legend));
  document.set("map", Value::list(std::move(rows)));
  return true;
}

class Mender {
 public:
  explicit Mender(Value document) : document_(std::move(document)) {}

  Result<MendableLevel> run(const std::string& path, const Catalog& catalog) && {
    for (;;) {
      Result<Level> level = level_from_file_value(document_, path, catalog);
      if (level) return MendableLevel{*std::move(level), std::move(changes_)};
      const Error& error = level.error();
      if (error.kind != Error::Kind::invalid || changes_.size() == kMostMendings) return error;
      const std::vector<std::string_view> steps = split(error.place, '/');
      const std::string key(steps.size() > 1 ? steps[1] : "");
      if (key == "width" || key == "height" || document_.find(key) == nullptr) return error;
      if (key == "map" && fit_to_map(document_)) {
        changes_.push_back(error.text() + ". The size and the legend were made to fit the map.");
        continue;
      }
      const bool is_section = key == "entities" || key == "prefabs" || key == "legend" || key == "decoration";
      const std::string place = is_section && steps.size() > 2 ? set_aside(key, steps[2]) : set_aside(key);
      changes_.push_back(Error{"", place, error.message}.text() + ". It was set aside.");
    }
  }

 private:
  std::string keep(std::string place, Value part) {
    Value kept = document_[kSetAsideKey];
    if (!kept.is_list()) kept = kept.is_null() ? Value::list() : Value::list({kept});
    kept.items().push_back(Value::object({{"from", place}, {"was", std::move(part)}}));
    document_.set(kSetAsideKey, std::move(kept));
    return place;
  }

  /// These return the place that the part had in the file.
  std::string set_aside(const std::string& key) {
    Value part = std::move(*document_.find(key));
    document_.erase(key);
    return keep(pointer_to("", key), std::move(part));
  }

  std::string set_aside(const std::string& key, std::string_view step) {
    Value& section = *document_.find(key);
    if (section.is_list()) {
      const std::size_t index = std::stoul(std::string(step));
      Value part = std::move(section.items().at(index));
      section.items().erase(section.items().begin() + static_cast<std::ptrdiff_t>(index));
      return keep(pointer_to("/" + key, index + removed_[key]++), std::move(part));
    }
    const auto member = std::ranges::find_if(
        section.members(), [&](const Value::Member& each) { return pointer_to("", each.key).substr(1) == step; });
    Value part = std::move(member->value);
    section.members().erase(member);
    return keep(fmt::format("/{}/{}", key, step), std::move(part));
  }

  Value document_;
  std::vector<std::string> changes_;
  std::map<std::string, std::size_t> removed_;  ///< From each list.
};

}  // namespace

Result<MendableLevel> load_for_mending(const std::string& path, const Catalog& catalog) {
  Result<Value> document = read_json_file(path);
  if (!document) return document.error();
  Result<MendableLevel> mendable = Mender(*std::move(document)).run(path, catalog);
  if (!mendable) return mendable.error().in_file(path);
  return mendable;
}

}  // namespace gridwright
