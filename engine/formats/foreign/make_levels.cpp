#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/foreign/matching.hpp"
#include "engine/formats/foreign/properties.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/turning.hpp"
#include "engine/rules/looks.hpp"

namespace gridwright::foreign {
namespace {

/// Pieces with this drawing priority or more are ground and fixtures.
constexpr int kFixturePriority = 6;

/// The map's own property, then its properties that are named like settings, then the mapping's.
Level empty_level(const Map& map, const Mapping& mapping, File& file) {
  Value document = Value::object(own_property(map.properties).members());
  if (!map.name.empty()) document.set("name", map.name);
  for (const auto& [key, value] : Value::Members{{"format", kLevelFormat},
                                                 {"version", kLevelVersion},
                                                 {"width", map.size.width},
                                                 {"height", map.size.height}}) {
    document.set(key, value);
  }
  for (const auto& [name, value] : map.properties.values.members()) {
    if (name == kOwnProperty || value.is_null()) continue;
    const std::string key = snake_case(name);
    const bool is_number = key == "seed" || key == "turn_limit";
    const bool is_text = std::ranges::count(split("name message move objective judge", ' '), key) > 0;
    if ((is_number && value.is_number()) || (is_text && value.is_text())) {
      document.set(key, value);
    } else if (const auto slip = likely_slip("setting", key,
                                             {"name", "message", "move", "objective", "judge", "seed", "turn_limit"})) {
      file.warn("a property of the map is left out: " + *slip);
    } else {
      file.note(fmt::format("the map's property \"{}\", {}, is left out", name, excerpt(value)));
    }
  }
  for (const auto& [key, value] : mapping.level.members()) {
    if ((key != "prefabs" && key != "components") || !document[key].is_object()) {
      document.set(key, value);
      continue;
    }
    for (const Value::Member& definition : value.members()) document.find(key)->set(definition.key, definition.value);
  }
  Result<Level> level = level_from_value(document);
  if (!level) throw Refusal("the map's properties: " + level.error().text());
  return *std::move(level);
}

/// Piles things on cells so that cells with the same pile share one stack.
class Piles {
 public:
  explicit Piles(Size size) : size_(size), tops_(size.area()) {}

  std::uint32_t add_part(std::vector<EntitySpec> specs) {
    parts_.push_back(std::move(specs));
    return static_cast<std::uint32_t>(parts_.size() - 1);
  }

  void put(Cell cell, std::uint32_t part) {
    std::uint32_t& top = tops_[size_.number(cell)];
    const auto [found, is_new] =
        known_.try_emplace(std::uint64_t{top} << 32U | part, static_cast<std::uint32_t>(piles_.size()));
    if (is_new) piles_.push_back({top, part});
    if (const auto why = is_new ? excess(plain_entities(piles_.size())) : std::nullopt) throw Refusal(*why);
    top = found->second;
  }

  /// What `board` would make.
  Bulk bulk(const Level& level) const {
    Scales scales(level);
    std::vector<Bulk> parts(parts_.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const EntitySpec& spec : parts_[i]) parts[i] += scales.of(spec);
    }
    std::vector<Bulk> piles(piles_.size());
    for (std::size_t i = 1; i < piles.size(); ++i) (piles[i] = piles[piles_[i].below]) += parts[piles_[i].part];
    Bulk total;
    for (const std::uint32_t top : tops_) {
      total += piles[top];
      piles[top].bytes = 0;
    }
    return total;
  }

  /// `finish` may change each different stack.
  Board board(const std::function<void(std::vector<EntitySpec>&)>& finish) const {
    Board board(size_);
    std::unordered_map<std::uint32_t, Stack> stacks;
    for (unsigned i = 0; i < tops_.size(); ++i) {
      const auto [stack, is_new] = stacks.try_emplace(tops_[i]);
      if (is_new) {
        std::vector<EntitySpec> specs;
        for (std::uint32_t at = tops_[i]; at != 0; at = piles_[at].below)
          specs.insert(specs.end(), parts_[piles_[at].part].rbegin(), parts_[piles_[at].part].rend());
        std::ranges::reverse(specs);
        finish(specs);
        stack->second = Stack(std::move(specs));
      }
      board.set(size_.cell(i), stack->second);
    }
    return board;
  }

 private:
  struct Pile {
    std::uint32_t below = 0;
    std::uint32_t part = 0;
  };

  Size size_;
  std::vector<std::uint32_t> tops_;
  std::vector<Pile> piles_{1};  ///< The first is the empty one.
  std::vector<std::vector<EntitySpec>> parts_;
  std::unordered_map<std::uint64_t, std::uint32_t> known_;
};

void turn_picture(EntitySpec& spec, Orientation orientation) {
  constexpr std::array<Offset, 4> kDownAfterTurns{kDown, kLeft, kUp, kRight};
  const auto turns = std::ranges::find(kDownAfterTurns, orientation.down) - kDownAfterTurns.begin();
  if (turns != 0) spec.set("transform", "rotation", 90 * turns);
  if (orientation.right.x * orientation.down.y < orientation.right.y * orientation.down.x)
    spec.set("transform", "scale", Value::list({-1, 1}));
}

class Builder {
 public:
  Builder(const Map& map, const Mapping& mapping, const Catalog& catalog, File& file)
      : map_(&map),
        mapping_(&mapping),
        file_(&file),
        is_own_map_(map.properties.values.find(kOwnProperty) != nullptr),
        level_(empty_level(map, mapping, file)),
        resolver_(level_, catalog),
        piles_(map.size) {}

  /// Calls `count` for each thing, with its match and how often it was placed.
  Level build(const std::function<void(const Thing&, const Match&, std::size_t)>& count) && {
    check_mapping(*mapping_, level_, resolver_);
    for (const Thing& thing : map_->things) matches_.push_back(match(thing, *mapping_, resolver_, is_own_map_));
    choose_ids();
    std::vector<Made> made;
    made.reserve(matches_.size());
    for (std::size_t i = 0; i < matches_.size(); ++i) made.push_back(make(i));
    for (const Placement& placement : map_->placements) place(placement, made[placement.thing]);
    for (std::size_t i = 0; i < matches_.size(); ++i) count(map_->things[i], matches_[i], made[i].count);
    file_->unfold(piles_.bulk(level_));
    level_.board = piles_.board([this](std::vector<EntitySpec>& specs) { lay_floor(specs); });
    if (const std::optional<Error> error = Scales(level_).check()) throw Refusal(error->message);
    guess_objective();
    return std::move(level_);
  }

 private:
  struct Made {
    std::uint32_t part = 0;
    std::optional<std::uint32_t> filler{};  ///< For the other cells of its span, if it fills them.
    bool stands_in_corner = false;
    bool is_box = false;
    bool is_exit = false;
    std::size_t count = 0;
  };

  /// An object gets an id if it has a name or something refers to it.
  void choose_ids() {
    std::set<std::string> wanted;
    std::set<std::string> names;
    for (const Thing& thing : map_->things) {
      names.insert(thing.name);
      for (const std::string& reference : thing.properties.references) {
        const Value& value = thing.properties.values[reference];
        wanted.insert(value.text());
        for (const Value& item : value.items()) wanted.insert(item.text());
      }
    }
    std::map<std::string, int> uses;
    ids_.resize(matches_.size());
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      const Thing& thing = map_->things[i];
      if (thing.key.empty() || (!matches_[i].is_decoration && matches_[i].specs.empty())) continue;
      if (thing.name.empty() && !wanted.contains(thing.key)) continue;
      const std::string stem = thing.name.empty() ? snake_case(matches_[i].kind) : thing.name;
      if (!thing.name.empty() && uses[stem] == 0) {
        uses[stem] = 1;
        ids_[i] = stem;
      }
      while (ids_[i].empty()) {
        const std::string id = fmt::format("{}_{}", stem, ++uses[stem]);
        if (names.insert(id).second) ids_[i] = id;
      }
      id_of_key_[thing.key] = ids_[i];
    }
  }

  /// With ids in place of keys. A reference to what is not in this level stays as it was, as plain text.
  Properties linked(const Thing& thing) const {
    Properties properties = thing.properties;
    properties.values.erase(kOwnProperty);
    for (const std::string& name : thing.properties.references) {
      const auto link = [&](Value& value) {
        if (value.is_null()) return;
        if (const auto id = id_of_key_.find(value.text()); id != id_of_key_.end()) {
          value = id->second;
          return;
        }
        file_->note(fmt::format("the reference \"{}\" is to something that is not in its level", name));
        properties.references.erase(name);
        value = "unresolved:" + value.text();
      };
      Value* value = properties.values.find(name);
      if (value == nullptr) continue;
      if (!value->is_list()) link(*value);
      std::ranges::for_each(value->items(), link);
    }
    return properties;
  }

  EntitySpec decoration(const std::string& kind, const Thing& thing, bool is_unknown) {
    const bool is_tile = thing.key.empty();
    const auto [known, is_new] = decorations_.try_emplace(kind, kind);
    std::string& name = known->second;
    if (is_new) {
      if (const auto slip = is_unknown && kind != thing.tile
                                ? likely_slip("prefab", snake_case(kind), resolver_.prefab_names())
                                : std::nullopt)
        file_->warn(fmt::format("layer \"{}\": {}", thing.layer, *slip));
      while (resolver_.prefab(name) != nullptr || !decoration_names_.insert(name).second) name += "_decoration";
      EntitySpec spec;
      spec.set("appearance", "name", kind).set("appearance", "priority", is_tile ? 9 : 8);
      if (is_tile) spec.set("appearance", "background", true);
      level_.prefabs.push_back({name, std::move(spec)});
    }
    return EntitySpec::of(name);
  }

  Made make(std::size_t index) {
    const Thing& thing = map_->things[index];
    const Match& found = matches_[index];
    std::vector<EntitySpec> specs = found.specs;
    if (found.is_decoration)
      specs.push_back(decoration(found.kind, thing, found.basis == ImportReport::Basis::unknown));
    if (specs.empty()) return {piles_.add_part({})};

    EntitySpec& top = specs.back();
    Properties rest =
        apply_properties(top, linked(thing), thing.layer, found.is_decoration, resolver_, *mapping_, *file_);
    Made made;
    bool fills = false;
    if (found.is_decoration) {
      turn_picture(top, thing.orientation);
      if (thing.span.area() > 1 && rest.values.find("span") == nullptr)
        rest.set("span", Value::list({thing.span.width, thing.span.height}));
    } else {
      fills = fit(top, thing, made);
    }
    keep_properties(top, rest, found.kind, level_.components);
    if (fills) made.filler = piles_.add_part(specs);
    if (!ids_[index].empty()) top.id = ids_[index];
    for (const EntitySpec& spec : specs) {
      const Piece* prefab = resolver_.prefab(spec.prefab);
      made.is_box = made.is_box || (prefab != nullptr && prefab->find("pushable") != nullptr);
      made.is_exit = made.is_exit || (prefab != nullptr && prefab->find("exit") != nullptr);
    }
    made.part = piles_.add_part(std::move(specs));
    return made;
  }

  /// Turns a piece as its thing is turned. Says whether it is of a kind that fills the thing's span.
  bool fit(EntitySpec& spec, const Thing& thing, Made& made) const {
    const Piece piece = resolver_.resolve(spec);
    if (thing.orientation.right != kRight || thing.orientation.down != kDown) {
      each_turned_field(piece, thing.orientation, [&](const Schema& schema, const Field& field, const Value& value) {
        spec.set(schema.name, field.name, value);
      });
    }
    made.stands_in_corner = piece.find("footprint") != nullptr;
    if (thing.span.area() == 1) return false;
    if (made.stands_in_corner && !is_own_map_ && spec.components.find("footprint") == nullptr)
      spec.set("footprint", "width", thing.span.width).set("footprint", "height", thing.span.height);
    return !made.stands_in_corner && piece.find("portal") == nullptr &&
           piece.get<Appearance>().value_or(Appearance{}).priority >= kFixturePriority;
  }

  void place(const Placement& placement, Made& made) {
    const Thing& thing = map_->things[placement.thing];
    const Cell corner = placement.cell + thing.to_corner;
    const auto put = [&](Cell cell, std::uint32_t part) {
      piles_.put(cell, part);
      boxes_ += made.is_box ? 1 : 0;
      exits_ += made.is_exit ? 1 : 0;
    };
    ++made.count;
    file_->spend(made.filler ? thing.span.area() : 1);
    put(made.stands_in_corner && map_->size.contains(corner) ? corner : placement.cell, made.part);
    for (unsigned i = 0; made.filler && i < thing.span.area(); ++i) {
      const Cell cell = corner + (thing.span.cell(i) - Cell{});
      if (cell != placement.cell && map_->size.contains(cell)) put(cell, *made.filler);
    }
  }

  /// Other tools' games walk on empty cells, and seldom paint a floor under a wall or a goal.
  void lay_floor(std::vector<EntitySpec>& specs) const {
    const auto is_floor = [&](const EntitySpec& spec) {
      const Piece* prefab = resolver_.prefab(spec.prefab);
      return prefab != nullptr && prefab->find("cost") != nullptr;
    };
    if (!is_own_map_ && std::ranges::none_of(specs, is_floor)) specs.insert(specs.begin(), EntitySpec::of("floor"));
  }

  void guess_objective() {
    const bool is_given = is_own_map_ || level_.objective != RuleChoice{} || !mapping_->level["objective"].is_null() ||
                          !map_->properties.values["objective"].is_null();
    const bool has_goals =
        std::ranges::any_of(matches_, [](const Match& found) { return snake_case(found.kind).starts_with("goal"); });
    if (is_given || boxes_ == 0 || boxes_ != exits_ || (boxes_ == 1 && !has_goals)) return;
    level_.objective.name = "push";
    file_->note("there is a goal for each box, so the objective is push");
  }

  const Map* map_;
  const Mapping* mapping_;
  File* file_;
  bool is_own_map_;
  Level level_;
  Resolver resolver_;  ///< From before any decoration was declared.
  Piles piles_;
  std::vector<Match> matches_;
  std::vector<std::string> ids_;
  std::map<std::string, std::string> id_of_key_;
  std::map<std::string, std::string> decorations_;  ///< The prefab for each kind.
  std::set<std::string> decoration_names_;
  int boxes_ = 0;
  int exits_ = 0;
};

}  // namespace

std::vector<Level> make_levels(File file, const Mapping& mapping, const Catalog& catalog, ImportReport& report) {
  std::map<std::pair<std::string, std::string>, std::size_t> rows;
  std::set<std::string> layers;
  const auto count = [&](const Thing& thing, const Match& found, std::size_t times) {
    if (times == 0) return;
    if (found.basis == ImportReport::Basis::unknown && found.kind == thing.tile && layers.insert(thing.layer).second)
      report.nameless_layers.push_back("layer:" + thing.layer);
    const auto [row, is_new] = rows.try_emplace({found.kind, found.becomes()}, report.kinds.size());
    if (is_new) report.kinds.push_back({found.kind, found.basis, found.becomes()});
    report.kinds[row->second].count += times;
  };
  std::vector<Level> levels;
  levels.reserve(file.maps.size());
  for (const Map& map : file.maps) levels.push_back(Builder(map, mapping, catalog, file).build(count));
  report.notes = std::move(file.notes);
  report.warnings = std::move(file.warnings);
  return levels;
}

}  // namespace gridwright::foreign
