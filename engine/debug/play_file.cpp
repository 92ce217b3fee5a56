#include "engine/debug/play_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/level/project.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

Value point_value(Point point) {
  Value value = Value::object({{"branch", point.branch}, {"turn", point.turn}});
  if (point.is_mid_turn()) value.set("systems", point.systems);
  return value;
}

Value branch_value(const Recording& recording, std::size_t index) {
  const Branch& branch = recording.branch(index);
  Value value = Value::object({{"name", branch.name}});
  if (index > 0) value.set("from", point_value({branch.parent, branch.fork}));
  if (branch.starts_with_edits) {
    Value::List edits;
    for (const auto& [probe, new_value] : branch.edits) {
      Value edit =
          Value::object({{"entity", entity_name(recording.start(), probe.entity)}, {"component", probe.component}});
      if (!probe.field.empty()) edit.set("field", probe.field);
      edit.set("value", new_value);
      edits.push_back(std::move(edit));
    }
    value.set("what_if", Value::list(std::move(edits)));
  }
  value.set("actions", recording.start().actions().text(branch.actions));
  return value;
}

Error wrong(std::string path, std::string_view wanted, const Value& found) {
  return {"", std::move(path), fmt::format("must be {}, not {}", wanted, excerpt(found))};
}

/// A misspelt "what_if" would otherwise give another play without a word.
Result<Done> check_play_keys(const Value& object, const std::vector<std::string>& keys, const std::string& path) {
  for (const Value::Member& member : object.members()) {
    if (std::ranges::count(keys, member.key) == 0)
      return Error{"", pointer_to(path, member.key), unknown_name("key", member.key, keys)};
  }
  return Done{};
}

/// Before any of it is played.
Result<Done> check_play_size(const Value::List& branches) {
  std::size_t turns = 0;
  std::size_t edits = 0;
  for (const Value& branch : branches) {
    const std::string& actions = branch["actions"].text();
    for (std::size_t i = 0; i < actions.size(); ++i) {
      // A gap counts too, but for the space after a comma, since it costs as much to read.
      if (i == 0 || actions[i] == ',' || (actions[i] == ' ' && actions[i - 1] != ',')) ++turns;
    }
    edits += branch["what_if"].items().size();
  }
  const auto too_many = [](std::size_t most, std::string_view what, std::size_t count) {
    return Error{"", "/branches", fmt::format("a saved play holds {} {} at most, not {}", most, what, count)};
  };
  if (branches.size() > kMostPlayBranches) return too_many(kMostPlayBranches, "branches", branches.size());
  if (turns > kMostPlayTurns) return too_many(kMostPlayTurns, "turns", turns);
  if (edits > kMostPlayEdits) return too_many(kMostPlayEdits, "what-if edits", edits);
  return Done{};
}

Result<std::int64_t> read_count(const Value& object, std::string_view key, std::int64_t most, const std::string& path) {
  const std::optional<std::int64_t> number = object[key].integer();
  if (number && *number >= 0 && *number <= most) return *number;
  return wrong(pointer_to(path, key), fmt::format("a whole number from 0 to {}", most), object[key]);
}

Result<Point> read_point(const Value& value, const Recording& recording, const std::string& path) {
  if (!value.is_object()) return wrong(path, R"(an object with "branch" and "turn")", value);
  if (const auto keys = check_play_keys(value, {"branch", "turn", "systems", "name"}, path); !keys) return keys.error();
  const auto branch = read_count(value, "branch", std::ssize(recording.branches()) - 1, path);
  if (!branch) return branch.error();
  Point point{static_cast<std::size_t>(*branch)};
  const auto turn = read_count(value, "turn", recording.branch(point.branch).last_turn(), path);
  if (!turn) return turn.error();
  point.turn = static_cast<int>(*turn);
  if (value.find("systems") == nullptr) return point;
  const auto systems = read_count(value, "systems", kLargestAmount, path);
  if (!systems) return systems.error();
  point.systems = static_cast<std::size_t>(*systems);
  return point;
}

Result<Done> read_edits(const Value& edits, Recording& recording, std::size_t branch, const std::string& path) {
  if (!edits.is_list()) return wrong(path, "a list of edits", edits);
  for (std::size_t i = 0; i < edits.items().size(); ++i) {
    const Value& edit = edits.items()[i];
    if (auto keys = check_play_keys(edit, {"entity", "component", "field", "value"}, pointer_to(path, i)); !keys)
      return keys;
    const Entity entity = entity_named(*recording.branch(branch).checkpoints.front().state, edit["entity"]);
    if (!entity) return wrong(pointer_to(path, i) + "/entity", "an entity's id or number", edit["entity"]);
    const Probe probe{entity, edit["component"].text(), edit["field"].text()};
    const Result<Done> added = recording.add_edit(branch, {probe, edit["value"]});
    if (!added) return Error{"", pointer_to(path, i), added.error().message};
  }
  return Done{};
}

Result<Done> read_branch(const Value& value, Recording& recording, std::size_t index) {
  const std::string path = pointer_to("/branches", index);
  if (!value.is_object()) return wrong(path, "an object", value);
  if (auto keys = check_play_keys(value, {"name", "from", "what_if", "actions"}, path); !keys) return keys;
  const Value* edits = value.find("what_if");
  if (index == 0 && (edits != nullptr || value.find("from") != nullptr)) {
    return Error{"", path, R"(the first branch starts with the level, so it takes no "from" or "what_if")"};
  }
  if (index > 0) {
    const Result<Point> from = read_point(value["from"], recording, path + "/from");
    if (!from) return from.error();
    if (edits == nullptr) {
      recording.fork(*from);
    } else if (Result<Done> read = read_edits(*edits, recording, recording.fork_what_if(*from), path + "/what_if");
               !read) {
      return read;
    }
  }
  if (value["name"].is_text()) recording.rename(index, value["name"].text());
  if (!value["actions"].is_text()) return wrong(path + "/actions", R"(text such as "up,right")", value["actions"]);
  const Result<std::vector<Action>> actions = recording.start().actions().parse_list(value["actions"].text());
  if (!actions) return Error{"", path + "/actions", actions.error().text()};
  for (const Action action : *actions) recording.append(index, action);
  return Done{};
}

Result<Done> read_bookmarks(const Value& bookmarks, Recording& recording) {
  if (!bookmarks.is_null() && !bookmarks.is_list()) return wrong("/bookmarks", "a list", bookmarks);
  for (std::size_t i = 0; i < bookmarks.items().size(); ++i) {
    const Result<Point> point = read_point(bookmarks.items()[i], recording, pointer_to("/bookmarks", i));
    if (!point) return point.error();
    recording.bookmarks().push_back({bookmarks.items()[i]["name"].text(), *point});
  }
  return Done{};
}

Error in_level(Error error) {
  error.place = "/level" + error.place;
  return error;
}

}  // namespace

Value play_to_value(const Timeline& timeline, const DebugSetup& setup, const std::string& path) {
  const Recording& recording = timeline.recording();
  Value::List branches;
  for (std::size_t index = 0; index < recording.branches().size(); ++index)
    branches.push_back(branch_value(recording, index));
  Value::List bookmarks;
  for (const Bookmark& bookmark : recording.bookmarks()) {
    bookmarks.push_back(point_value(recording.clamped(bookmark.point)));
    bookmarks.back().set("name", bookmark.name);
  }
  const Level level = with_art_from(standalone(with_project_art(recording.level())), path);
  Value document = Value::object({{"format", kPlayFormat},
                                  {"version", setup.is_empty() ? 1 : kPlayVersion},
                                  {"level", level_to_value(level, recording.catalog())},
                                  {"branches", Value::list(std::move(branches))},
                                  {"bookmarks", Value::list(std::move(bookmarks))},
                                  {"cursor", point_value(timeline.cursor())}});
  write_debug_setup(setup, recording.start(), document);
  return document;
}

Result<Timeline> play_from_value(const Value& document, const Catalog& catalog, DebugSetup* setup,
                                 const std::string& path) {
  if (const Result<Done> checked = check_format(document, kPlayFormat, kPlayVersion); !checked) return checked.error();
  const std::vector<std::string> keys{"format",    "version", "level",       "branches",
                                      "bookmarks", "cursor",  "breakpoints", "watches"};
  if (const Result<Done> known = check_play_keys(document, keys, ""); !known) return known.error();
  if (const Result<Done> size = check_play_size(document["branches"].items()); !size) return size.error();
  if (!document["level"].is_object()) return wrong("/level", "a level", document["level"]);
  const Result<Level> level = with_art_located(level_from_value(document["level"], catalog), path);
  if (!level) return in_level(level.error());
  Result<Recording> recording = Recording::of(*level, catalog);
  if (!recording) return in_level(recording.error());

  const Value::List& branches = document["branches"].items();
  if (branches.empty()) return wrong("/branches", "a list of at least one branch", document["branches"]);
  for (std::size_t index = 0; index < branches.size(); ++index) {
    if (const Result<Done> read = read_branch(branches[index], *recording, index); !read) return read.error();
  }
  if (const Result<Done> read = read_bookmarks(document["bookmarks"], *recording); !read) return read.error();
  const Result<Point> cursor = document["cursor"].is_null() ? Point{0, recording->branch(0).last_turn()}
                                                            : read_point(document["cursor"], *recording, "/cursor");
  if (!cursor) return cursor.error();
  Result<DebugSetup> read = read_debug_setup(document, recording->start());
  if (!read) return read.error();
  if (setup != nullptr) *setup = *std::move(read);
  return Timeline(*std::move(recording), *cursor);
}

Result<std::string> write_play(const Timeline& timeline, const DebugSetup& setup, const std::string& path) {
  std::string bytes =
      to_json_file(play_to_value(timeline, setup, path), {"level", "branches", "bookmarks", "breakpoints", "watches"});
  const Result<Value> document = read_within_memory([&] { return parse_json(bytes); });
  const Result<Timeline> reread =
      document ? play_from_value(*document, timeline.recording().catalog()) : document.error();
  if (!reread) return Error{"", "", "not saved, since it would not open again: " + reread.error().text()};
  return bytes;
}

Result<Done> save_play(const Timeline& timeline, const std::string& path, const DebugSetup& setup) {
  const Result<std::string> bytes = write_play(timeline, setup, path);
  return bytes ? write_file(path, *bytes) : bytes.error().in_file(path);
}

Result<Timeline> load_play(const std::string& path, const Catalog& catalog, DebugSetup* setup) {
  const Result<Value> document = read_json_file(path);
  if (!document) return document.error();
  Result<Timeline> timeline = play_from_value(*document, catalog, setup, path);
  if (!timeline) return timeline.error().in_file(path);
  return timeline;
}

bool is_play_file(const std::string& path) { return is_file_of_format(path, kPlayFormat); }

bool is_file_of_format(const std::string& path, std::string_view format) {
  // A pipe can be read only once, and that is left to the level reader.
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return false;
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return false;
  const std::string text = lossy_utf8_text(*bytes);
  if (text.find(fmt::format("\"{}\"", format)) == std::string::npos) return false;
  const Result<Value> document = read_within_memory([&] { return parse_json(text); });
  return document ? (*document)["format"].text() == format : trim(text).starts_with('{');
}

}  // namespace gridwright
