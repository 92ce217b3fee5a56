#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/project_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/language/syntax.hpp"
#include "engine/level/size_estimate.hpp"
#include "engine/render/texture_map.hpp"
#include "engine/rules/game.hpp"

namespace gridwright {
namespace {

bool looks_like_rules(const Value& lines) {
  return std::ranges::any_of(lines.items(), [](const Value& line) {
    const std::string text = lower_case(trim(line.text()));
    return (text.find('[') != std::string::npos && text.find("->") != std::string::npos) ||
           std::ranges::any_of(
               std::array{"[", "player =", "win all ", "win some ", "win no ", "lose all ", "lose some ", "lose no "},
               [&](const char* start) { return text.starts_with(start); });
  });
}

/// Reads on after a mistake, doing nothing harmful, and reports the first.
class Reader {
 public:
  Reader(const Value& document, std::shared_ptr<const Project> project, const Catalog& catalog)
      : document_(&document), project_(std::move(project)), catalog_(&catalog) {}

  Result<Level> read() && {
    for (const char* key : {"width", "height"}) {
      if (document_->find(key) == nullptr) return Error{"", pointer_to("", key), fmt::format("{} is missing", key)};
    }
    const auto width = static_cast<int>(whole(take("width"), "/width", 1, kLargestSide));
    const auto height = static_cast<int>(whole(take("height"), "/height", 1, kLargestSide));
    level_.board = Board({width, height});
    read_settings();
    read_claims();
    // Where a level can bring actions of its own, any part of it may decide which, so its solution has to come last.
    read_rules();
    const bool may_add_actions = !catalog_->level_rules.empty() || !level_.rules.empty() || project_;
    if (!error_ && !may_add_actions) read_actions();
    take(kMarkKey);  // And dropped: what is saved from an export is no export.
    if (!error_) read_definitions();
    if (!error_) read_project();
    if (!error_) read_legend();
    if (!error_) read_map();
    if (!error_) weigh_entities();
    if (!error_) read_entities();
    if (!error_) error_ = SizeEstimator(level_).check();
    // Version 1 keeps these two as it does any other key that a studio adds.
    if (!error_ && (*document_)["version"].integer() != 1) read_art();
    if (!error_ && (*document_)["version"].integer() != 1) read_decoration();
    if (error_) return std::move(*error_);
    for (const Value::Member& member : document_->members()) {
      if (std::ranges::count(taken_, member.key) == 0) level_.unread.members().push_back(member);
    }
    if (may_add_actions) read_actions();
    if (error_) return std::move(*error_);
    return std::move(level_);
  }

 private:
  const Value& take(std::string_view key) {
    taken_.push_back(key);
    return (*document_)[key];
  }

  void fail(std::string path, std::string message) {
    if (!error_) error_ = Error{"", std::move(path), std::move(message), Error::Kind::invalid};
  }

  /// Says whether the estimate is too much.
  bool is_excess(const SizeEstimate& estimate, const char* path) {
    const std::optional<std::string> why = excess(estimate);
    if (why && !error_) error_ = Error{"", path, *why};
    return why.has_value();
  }

  void refuse(const Value& value, const std::string& path, std::string_view wanted) {
    fail(path, value.is_null() ? fmt::format("missing: it must be {}", wanted)
                               : fmt::format("must be {}, not {}", wanted, excerpt(value)));
  }

  /// An optional key's value, which must be of this kind if it is there.
  const Value& take(std::string_view key, Value::Kind kind, std::string_view wanted) {
    const Value& value = take(key);
    if (!value.is_null() && value.kind() != kind) refuse(value, pointer_to("", key), wanted);
    return value;
  }

  std::int64_t whole(const Value& value, const std::string& path, std::int64_t low, std::int64_t high) {
    const std::optional<std::int64_t> number = value.integer();
    if (number && *number >= low && *number <= high) return *number;
    refuse(value, path, fmt::format("a whole number from {} to {}", low, high));
    return low;
  }

  template <class Number>
  std::optional<Number> take_whole(std::string_view key, std::int64_t low, std::int64_t high) {
    const Value& value = take(key);
    if (value.is_null()) return std::nullopt;
    return static_cast<Number>(whole(value, pointer_to("", key), low, high));
  }

  RuleChoice take_choice(std::string_view key) {
    const Value& value = take(key);
    if (value.is_null()) return {};
    if (value.is_text()) return {value.text()};
    if (!value["name"].is_text()) refuse(value, pointer_to("", key), "a name, or an object with a name");
    RuleChoice choice{value["name"].text(), value};
    choice.parameters.erase("name");
    return choice;
  }

  void read_settings() {
    level_.name = take("name", Value::Kind::text, "text").text();
    level_.message = take("message", Value::Kind::text, "text").text();
    level_.move = take_choice("move");
    level_.objective = take_choice("objective");
    const Value& judge = take("judge");
    if (!judge.is_null() && judge != "turn" && judge != "submove") refuse(judge, "/judge", R"("turn" or "submove")");
    level_.judge = judge == "submove" ? Judge::submove : Judge::turn;
    level_.seed = take_whole<std::uint32_t>("seed", 0, std::numeric_limits<std::uint32_t>::max()).value_or(0);
    level_.turn_limit = take_whole<int>("turn_limit", 1, kLargestAmount);
    level_.turn = take_whole<int>("turn", 0, kLargestAmount).value_or(0);
    level_.score = take_whole<std::int64_t>("score", -kLargestScore, kLargestScore).value_or(0);
  }

  void read_claims() {
    const Value& stars = take("stars", Value::Kind::object, R"(an object with "three" and "two")");
    for (const auto& [key, value] : stars.members()) {
      if (key != "three" && key != "two") fail(pointer_to("/stars", key), unknown_name("key", key, {"three", "two"}));
    }
    if (stars.is_object()) {
      level_.stars = {whole(stars["three"], "/stars/three", 0, kLargestAmount),
                      whole(stars["two"], "/stars/two", 0, kLargestAmount)};
    }
    level_.minimum = take_whole<int>("minimum", 0, kLargestAmount);
    take("solution", Value::Kind::list, "a list of actions");
  }

  void read_rules() {
    // Version 1 had no rules, and kept a key of that name as it does any other that a studio adds.
    if ((*document_)["version"].integer() == 1 && !project_ && !looks_like_rules((*document_)["rules"])) return;
    const Value::List& lines = take("rules", Value::Kind::list, "a list of lines").items();
    for (std::size_t i = 0; i < lines.size() && !error_; ++i) {
      if (!lines[i].is_text()) return refuse(lines[i], pointer_to("/rules", i), "a line of text");
      for (std::string_view line : split(lines[i].text(), '\n')) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        level_.rules.emplace_back(line);
        if (level_.rules.size() > language::kMostLines)
          return fail("/rules", fmt::format("rules can have at most {} lines", language::kMostLines));
      }
    }
  }

  void read_actions() {
    if (const Result<Done> read = read_solution((*document_)["solution"], level_, *catalog_); !read)
      error_ = read.error();
  }

  void read_definitions() {
    level_.components = Value::object(take("components", Value::Kind::object, "an object").members());
    const Value::Members& prefabs = take("prefabs", Value::Kind::object, "an object").members();
    if (is_excess(plain_entities(prefabs.size()), "/prefabs")) return;
    for (const auto& [name, spec] : prefabs) {
      if (!spec.is_object()) refuse(spec, pointer_to("/prefabs", name), "an object");
      if (name.empty()) fail("/prefabs/", "a prefab needs a name");
      level_.prefabs.push_back({name, spec_from_value(spec)});
    }
  }

  void read_project() {
    const std::string link = project_link(*document_);
    if (link.empty() && (*document_)["version"].integer() == 1) return;
    take("project", Value::Kind::text, "the path of a gridwright.json");
    if (link.empty()) return;
    if (project_ == nullptr) {
      error_ = Error{"", "/project", "a level in a project has to be read from its file, or exported first"};
      return;
    }
    level_ = joined(std::move(level_), project_, link);
  }

  void read_legend() {
    std::size_t names = 0;
    for (const auto& [character, stack] : take("legend", Value::Kind::object, "an object").members()) {
      const std::string path = pointer_to("/legend", character);
      if (character.size() > 4 || characters(character).size() != 1)
        return fail(path, "a legend's key must be one character");
      names += stack.items().size();
      if (is_excess(plain_entities(names), "/legend")) return;
      if (!stack.is_list()) refuse(stack, path, "a list of prefab names");
      LegendEntry entry{character, {}};
      std::vector<EntitySpec> specs;
      for (const Value& name : stack.items()) {
        if (name.text().empty()) refuse(name, pointer_to(path, specs.size()), "a prefab's name");
        entry.prefabs.push_back(name.text());
        specs.push_back(EntitySpec::of(name.text()));
      }
      level_.legend.push_back(std::move(entry));
      stacks_[character] = Stack(std::move(specs));
    }
  }

  void read_map() {
    const Value& map = take("map", Value::Kind::list, "a list of rows");
    if (!map.is_list()) return;
    const Size size = level_.size();
    if (std::ssize(map.items()) != size.height) {
      return fail("/map", fmt::format("the map has {}, but height is {}", counted(std::ssize(map.items()), "row"),
                                      size.height));
    }
    SizeEstimate estimate;
    for (int y = 0; y < size.height; ++y) {
      const Value& row = map.items()[static_cast<std::size_t>(y)];
      const std::string path = pointer_to("/map", static_cast<std::size_t>(y));
      if (!row.is_text()) return refuse(row, path, "text");
      if (row.text().size() > 4 * std::size_t{kLargestSide})
        return fail(path, fmt::format("the row has more than {} characters", kLargestSide));
      const std::vector<std::string_view> cells = characters(row.text());
      if (std::ssize(cells) != size.width) {
        return fail(
            path, fmt::format("the row has {}, but width is {}", counted(std::ssize(cells), "character"), size.width));
      }
      for (int x = 0; x < size.width; ++x) {
        const std::string_view character = cells[static_cast<std::size_t>(x)];
        const auto stack = stacks_.find(character);
        if (stack == stacks_.end())
          return fail(path, fmt::format("\"{}\" at [{}, {}] is not in the legend", character, x, y));
        estimate.entities += static_cast<double>(stack->second.size());
        level_.board.set({x, y}, stack->second);
      }
      if (is_excess(estimate, "/map")) return;
    }
  }

  /// Before any is copied. A cell with an entity on it also needs its own copy of what the map put there.
  void weigh_entities() {
    SizeEstimator estimator(level_);
    std::vector<bool> is_copied(level_.size().area());
    const auto coordinate = [](const Value& at, std::size_t axis) {
      return at.items().size() == 2 ? static_cast<int>(std::clamp(at.items()[axis].number(), -1.0, 1e6)) : -1;
    };
    SizeEstimate estimate;
    for (const Value& entity : (*document_)["entities"].items()) {
      const Cell cell{coordinate(entity["at"], 0), coordinate(entity["at"], 1)};
      if (level_.size().contains(cell) && !is_copied[level_.size().number(cell)]) {
        is_copied[level_.size().number(cell)] = true;
        estimate += estimator.of(level_.board.at(cell));
      }
      if (is_excess(estimate += estimator.of(entity), "/entities")) return;
    }
  }

  void read_entities() {
    std::map<std::pair<int, int>, std::vector<EntitySpec>> by_cell;
    const Value::List& entities = take("entities", Value::Kind::list, "a list").items();
    for (std::size_t i = 0; i < entities.size() && !error_; ++i) {
      const std::string path = pointer_to("/entities", i);
      if (!entities[i].is_object()) return refuse(entities[i], path, "an object");
      const Value& at = entities[i]["at"];
      if (at.items().size() != 2) return refuse(at, path + "/at", "[x, y]");
      const Cell cell{static_cast<int>(whole(at.items()[0], path + "/at/0", -kLargestAmount, kLargestAmount)),
                      static_cast<int>(whole(at.items()[1], path + "/at/1", -kLargestAmount, kLargestAmount))};
      EntitySpec spec = spec_from_value(entities[i]);
      spec.unread.erase("at");
      spec.file_index = static_cast<int>(i);
      if (level_.size().contains(cell)) {
        by_cell.try_emplace({cell.x, cell.y}, level_.board.at(cell).specs()).first->second.push_back(std::move(spec));
      } else {
        level_.off_board.push_back({cell, std::move(spec)});
      }
    }
    for (auto& [cell, specs] : by_cell) level_.board.set({cell.first, cell.second}, Stack(std::move(specs)));
  }

  void read_art() {
    const Value& art = take("art", Value::Kind::object, "an object with a texture map's keys");
    if (!art.is_object()) return;
    Result<TextureMap> map = texture_map_from_value(art);
    if (!map) return fail("/art" + map.error().place, map.error().message);
    level_.art = SharedArt(*std::move(map));
  }

  void read_decoration() {
    Result<std::vector<DecorationLayer>> layers =
        decoration_from_value(take("decoration", Value::Kind::list, "a list of layers"));
    if (layers) {
      level_.decoration = *std::move(layers);
    } else {
      error_ = layers.error();
    }
  }

  const Value* document_;
  std::shared_ptr<const Project> project_;
  const Catalog* catalog_;
  Level level_;
  std::vector<std::string_view> taken_{"format", "version"};
  std::map<std::string, Stack, std::less<>> stacks_;
  std::optional<Error> error_;
};

}  // namespace

Result<Level> level_from_value(const Value& document, const Catalog& catalog) {
  return level_in_project(document, nullptr, catalog);
}

Result<Level> level_in_project(const Value& document, std::shared_ptr<const Project> project, const Catalog& catalog) {
  if (const Result<Done> known = check_format(document, kLevelFormat, kLevelVersion); !known) return known.error();
  return Reader(document, std::move(project), catalog).read();
}

Result<Level> parse_level(std::string_view json, const Catalog& catalog) {
  const Result<Value> document = parse_json(json);
  if (!document) return document.error();
  return level_from_value(*document, catalog);
}

}  // namespace gridwright
