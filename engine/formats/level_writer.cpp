#include "engine/formats/level_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/json_size.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/map_legend.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

void write_choice(Value& document, std::string_view key, const RuleChoice& choice) {
  if (choice == RuleChoice{}) return;
  if (choice.parameters.members().empty()) {
    document.set(key, choice.name);
    return;
  }
  Value& object = document.set(key, Value::object({{"name", choice.name}}));
  for (const Value::Member& parameter : choice.parameters.members()) object.members().push_back(parameter);
}

int version_needed(const Level& level, const Catalog& catalog) {
  if (!level.rules.empty() || level.membership || !level.decoration.empty() || level.art.get() != nullptr) return 2;
  const auto rules = rules_for(level, catalog);
  const Objective* objective = rules->find_objective(level.objective.name);
  int version = 1;
  if (objective == nullptr || objective->parameters == nullptr) return version;
  for (const Value::Member& parameter : level.objective.parameters.members()) {
    if (const Field* field = objective->parameters->find(parameter.key))
      version = std::max(version, field->file_version);
  }
  return version;
}

/// Version 2 has taken some keys, so a studio's own of those names from version 1 move aside.
Value unread_in(const Level& level, int version) {
  Value unread = level.unread;
  if (level.solution || !level.membership) unread.erase("solution");
  for (Value::Member& member : unread.members()) {
    const bool is_taken =
        member.key == "rules" || member.key == "project" || member.key == "art" || member.key == "decoration";
    while (version > 1 && is_taken && level.unread.find(member.key) != nullptr) member.key.insert(0, "old_");
  }
  return unread;
}

void write_definitions(Value& document, const Level& own) {
  if (!own.components.members().empty()) document.set("components", own.components);
  if (!own.prefabs.empty()) {
    Value& prefabs = document.set("prefabs", Value::object());
    for (const Prefab& prefab : own.prefabs) prefabs.members().push_back({prefab.name, spec_to_value(prefab.spec)});
  }
  if (!own.rules.empty()) document.set("rules", Value::list(Value::List(own.rules.begin(), own.rules.end())));
}

void write_settings(Value& document, const Level& level, const Catalog& catalog) {
  if (!level.name.empty()) document.set("name", level.name);
  if (!level.message.empty()) document.set("message", level.message);
  document.set("width", level.size().width);
  document.set("height", level.size().height);
  write_choice(document, "move", level.move);
  write_choice(document, "objective", level.objective);
  if (level.judge == Judge::submove) document.set("judge", "submove");
  if (level.seed != 0) document.set("seed", level.seed);
  if (level.turn_limit) document.set("turn_limit", *level.turn_limit);
  if (level.turn != 0) document.set("turn", level.turn);
  if (level.score != 0) document.set("score", level.score);
  if (level.stars) document.set("stars", Value::object({{"three", level.stars->three}, {"two", level.stars->two}}));
  if (level.minimum) document.set("minimum", *level.minimum);
  if (level.solution) document.set("solution", actions_value(*level.solution, rules_for(level, catalog)->actions()));
}

void write_board(Value& document, const Level& level, const Catalog& catalog) {
  const MapLegend legend(level, Resolver(level, catalog));
  Value::List rows;
  Value::List entities;
  for (int y = 0; y < level.size().height; ++y) {
    std::string row;
    for (int x = 0; x < level.size().width; ++x) {
      const Cell cell{x, y};
      const Stack& stack = level.board.at(cell);
      const MapLegend::Cover cover = legend.cover(stack);
      row += cover.character;
      for (std::size_t i = cover.count; i < stack.size(); ++i) entities.push_back(spec_to_value(stack[i], &cell));
    }
    rows.emplace_back(std::move(row));
  }
  for (const PlacedSpec& stray : level.off_board) entities.push_back(spec_to_value(stray.spec, &stray.at));
  if (legend.is_needed()) {
    document.set("legend", legend.to_value());
    document.set("map", Value::list(std::move(rows)));
  }
  document.set("entities", Value::list(std::move(entities)));
}

/// The least that `entities` will hold. Cells share their stacks in memory, but not in a file.
JsonSize listed_size(const Level& level) {
  JsonSize total;
  std::unordered_map<const void*, JsonSize> sizes;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    if (stack.size() == 1 && stack[0].is_plain()) return;
    const auto [entry, is_new] = sizes.try_emplace(stack.identity());
    JsonSize& size = entry->second;
    for (auto spec = is_new ? std::ranges::find_if_not(stack, &EntitySpec::is_plain) : stack.end(); spec != stack.end();
         ++spec) {
      const JsonSize one = json_size(spec_to_value(*spec, &cell));
      size = {size.values + one.values, size.text_bytes + one.text_bytes};
    }
    total = {total.values + size.values, total.text_bytes + size.text_bytes};
  });
  return total;
}

Value document_of(const Level& level, int version, const Catalog& catalog) {
  Value document = Value::object({{"format", kLevelFormat}, {"version", version}});
  if (level.membership) document.set("project", level.membership->link);
  write_settings(document, level, catalog);
  const Value unread = unread_in(level, version);
  for (const Value::Member& member : unread.members()) document.members().push_back(member);
  write_definitions(document, own_part(level));
  write_board(document, level, catalog);
  if (const TextureMap* art = level.art.get()) document.set("art", texture_map_to_value(*art));
  if (!level.decoration.empty()) document.set("decoration", decoration_to_value(level.decoration));
  return document;
}

std::string text_of_document(const Value& document) {
  if (document["version"] == 1)
    return to_json_file(document, {"components", "prefabs", "rules", "legend", "map", "entities"});
  return to_json_file(document, {"components", "prefabs", "rules", "legend", "map", "entities", "art", "art/sheets",
                                 "art/entries", "decoration", "decoration/rows"});
}

}  // namespace

Value level_to_value(const Level& level, const Catalog& catalog) {
  return document_of(level, version_needed(level, catalog), catalog);
}

std::string write_level(const Level& level, const Catalog& catalog) {
  return text_of_document(level_to_value(level, catalog));
}

Result<std::string> write_checked(const Level& level, const Catalog& catalog, std::string_view commented,
                                  int least_version) {
  const Error too_large{"", "", fmt::format("it would be larger than {} MB", kLargestFile >> 20U)};
  const JsonSize listed = listed_size(level);
  if (listed.text_bytes > kLargestFile) return too_large;
  if (listed.values > kMostValues)
    return Error{"", "", fmt::format("it would have more than {} JSON values", kMostValues)};
  const int version = std::max(least_version, version_needed(level, catalog));
  std::string json =
      with_comments(commented, text_of_document(document_of(level, version, catalog)), level_element_key);
  if (json.size() > kLargestFile) return too_large;
  const Result<Value> written = parse_json(json);
  const auto project = level.membership ? level.membership->project : nullptr;
  Result<Level> read_back = written ? level_in_project(*written, project, catalog) : written.error();
  if (!read_back) return Error{"", read_back.error().place, "it would not open again: " + read_back.error().message};
  read_back->legend = level.legend;
  // Its folder is no part of the file.
  if (const TextureMap* art = read_back->art.get();
      art != nullptr && level.art.get() != nullptr &&
      texture_map_to_value(*art) == texture_map_to_value(*level.art.get()))
    read_back->art = level.art;
  if (read_back->unread == unread_in(level, version)) read_back->unread = level.unread;
  if (*read_back != (project ? rejoined(level, project) : level))
    return Error{"", "", "it would not open again as the same level"};
  return json;
}

std::string level_element_key(std::string_view section, std::size_t index, const Value& element) {
  if (section == "map") return std::to_string(index);
  if (section == "decoration") return element["name"].text();
  if (element["id"].is_text()) return "id " + element["id"].text();
  return element.find("at") != nullptr ? to_json(element["at"]) + element["prefab"].text() : to_json(element);
}

}  // namespace gridwright
