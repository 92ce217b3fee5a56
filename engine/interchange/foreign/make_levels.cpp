#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/json_size.hpp"
#include "engine/base/spelling.hpp"
#include "engine/interchange/foreign/coverage.hpp"
#include "engine/interchange/foreign/kept_data.hpp"
#include "engine/interchange/foreign/map_settings.hpp"
#include "engine/interchange/foreign/piece_looks.hpp"
#include "engine/interchange/foreign/piles.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/property_values.hpp"
#include "engine/interchange/foreign/report_builder.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/language/program.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/traits.hpp"
#include "engine/level/turning.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright::foreign {
namespace {

/// How a piece takes the cells that its thing covers.
enum class Spread { one_cell, every_cell, footprint };

Spread spread_of(const Piece& piece) {
  // Pieces with this drawing priority or more are ground and fixtures.
  constexpr int kFixturePriority = 6;
  if (piece.has<Footprint>()) return Spread::footprint;
  const bool is_fixture = piece.get<Appearance>().value_or(Appearance{}).priority >= kFixturePriority;
  return is_fixture && !piece.mutual_link() ? Spread::every_cell : Spread::one_cell;
}

bool is_wall_or_floor(const EntitySpec& spec) { return spec.prefab == "wall" || spec.prefab == "floor"; }

void turn_picture(EntitySpec& spec, Orientation orientation) {
  constexpr std::array<Offset, 4> kDownAfterTurns{kDown, kLeft, kUp, kRight};
  const auto turns = std::ranges::find(kDownAfterTurns, orientation.down) - kDownAfterTurns.begin();
  if (turns != 0) spec.set("transform", "rotation", 90 * turns);
  if (orientation.right.x * orientation.down.y < orientation.right.y * orientation.down.x)
    spec.set("transform", "scale", Value::list({-1, 1}));
}

/// A map that Gridwright wrote has art of its own, to which tilesets may have been added in Tiled.
SharedArt with_own_art(const SharedArt& added, const SharedArt& own) {
  if (own.get() == nullptr) return added;
  TextureMap map = *own.get();
  map.folder = added.get()->folder;
  for (const Sheet& sheet : added.get()->sheets) {
    if (own.get()->find_sheet(sheet.name) == nullptr) map.sheets.push_back(sheet);
  }
  std::set<std::string> known;
  for (const TextureEntry& entry : map.entries) known.insert(entry.appearance);
  std::ranges::copy_if(added.get()->entries, std::back_inserter(map.entries),
                       [&](const TextureEntry& entry) { return !known.contains(entry.appearance); });
  return SharedArt(std::move(map));
}

class Builder {
 public:
  Builder(const Map& map, const Mapping& mapping, const Catalog& catalog, File& file)
      : map_(&map),
        mapping_(&mapping),
        file_(&file),
        is_own_map_(map.is_own()),
        settings_(read_settings(map, mapping, catalog, file.notes)),
        resolver_(settings_.level, catalog),
        coverage_(map, file),
        piles_(map.size),
        made_(map.things.size()),
        looks_(settings_.level, resolver_, file.art) {}

  bool has_art() const { return artwork_->has_art(); }

  /// Call it once. The level is yet to be given the file's art.
  Level build(ReportBuilder& report) {
    Level& level = settings_.level;
    check_mapping(*mapping_, level, resolver_);
    for (const Thing& thing : map_->things) matches_.push_back(match(thing, *mapping_, resolver_, is_own_map_));
    for (const Placement& placement : map_->placements) survey(placement);
    artwork_.emplace(*map_, roles(), *mapping_, *file_);
    level.decoration.insert(level.decoration.end(), map_->decoration.begin(), map_->decoration.end());
    for (DecorationLayer& layer : artwork_->take_decoration()) level.decoration.push_back(std::move(layer));
    for (std::size_t i = 0; i < made_.size(); ++i) {
      report.count(map_->things[i], matches_[i], made_[i].count, artwork_->sample_of(i));
      if (is_only_a_picture(i)) made_[i] = {};
      // So that it has no id, and no reference leads to it.
      if (made_[i].count == 0) matches_[i] = {.kind = "", .is_decoration = false};
    }
    const Ids ids(*map_, matches_, resolver_);
    for (std::size_t i = 0; i < made_.size(); ++i) {
      if (!matches_[i].is_left_out()) made_[i].part = piles_.add_part(make(i, ids, made_[i].stand, true));
    }
    for (std::size_t i = 0; i < map_->placements.size(); ++i) place(i, ids);
    for (std::size_t i = 0; i < made_.size(); ++i) note_placing(i);
    keep_map_properties(settings_.others, ids, level.components, file_->notes);
    file_->unfold(piles_.estimate(level));
    level.board = piles_.board([this](std::vector<EntitySpec>& specs) { lay_floor(specs); });
    if (const std::optional<Error> error = SizeEstimator(level).check()) throw Refusal(error->message);
    guess_objective();
    settings_.add_solution(resolver_.catalog());
    return std::move(level);
  }

 private:
  /// What becomes of a thing.
  struct Made {
    std::size_t count = 0;  ///< Of its placements that enter the level. The next three count what befell others.
    std::size_t outside = 0;
    std::size_t cut = 0;
    std::size_t too_thin = 0;
    bool holds_no_centre = false;
    Cell stand{};  ///< Of an object, or of a tile's largest placement, as is the next.
    CellBox bounds{};
    Spread spread = Spread::one_cell;
    std::uint32_t part = 0;
    std::optional<std::uint32_t> filler{};  ///< For the other cells that it fills, if they have no id and it has.
    bool has_points = false;
    bool is_box = false;
    bool is_exit = false;
  };

  /// Finds whether a placement enters the level, which ids and references depend on.
  void survey(const Placement& placement) {
    const Thing& thing = map_->things[placement.thing];
    const Match& found = matches_[placement.thing];
    Made& made = made_[placement.thing];
    coverage_.find(placement);
    if (coverage_.empty()) {
      made.outside += found.is_left_out() ? 0U : 1U;
      return;
    }
    if (coverage_.holds_no_centre() && thing.shape.is_longer_than_a_cell() && made.count == 0 && !found.specs.empty() &&
        (made.too_thin > 0 || spread_of(resolver_.resolve(found.specs.back())) == Spread::every_cell)) {
      ++made.too_thin;
      return;
    }
    made.cut += coverage_.is_cut() ? 1U : 0U;
    made.holds_no_centre = coverage_.holds_no_centre();
    if (++made.count > 1 && coverage_.bounds().size().area() <= made.bounds.size().area()) return;
    made.bounds = coverage_.bounds();
    made.stand = stand_of(placement, found.is_decoration && !thing.is_tile());
  }

  std::vector<Role> roles() const {
    std::vector<Role> all(matches_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Match& found = matches_[i];
      const bool is_tile = map_->things[i].is_tile();
      if (found.is_left_out() || (made_[i].count == 0 && !is_tile)) all[i].kind = Role::Kind::left_out;
      if (found.specs.empty() || made_[i].count == 0) continue;
      const Piece piece = resolver_.resolve(found.specs.back());
      all[i] = {spread_of(piece) == Spread::every_cell ? Role::Kind::fixture : Role::Kind::other_piece,
                piece.get<Appearance>().value_or(Appearance{}).background};
      if (is_wall_or_floor(found.specs.back())) all[i].kind = Role::Kind::wall_or_floor;
    }
    return all;
  }

  /// A tile that says nothing of itself needs no entity beside its place in a decoration layer.
  bool is_only_a_picture(std::size_t index) const {
    const Thing& thing = map_->things[index];
    return matches_[index].is_decoration && thing.is_tile() && !artwork_->sample_of(index).empty() &&
           thing.classes.empty() && thing.properties.values.members().empty() && !thing.is_value;
  }

  bool is_marker(const EntitySpec& spec) const {
    const Piece* prefab = resolver_.prefab(spec.prefab);
    return prefab != nullptr && is_placed_as(*prefab, Placing::marker) && spread_of(*prefab) == Spread::every_cell;
  }

  /// A part as it looks on one cell of a placement. `stand` is the cell that has the placement's picture.
  std::uint32_t dressed(std::uint32_t part, std::size_t index, Cell cell, Cell stand) {
    if (!artwork_->has_art() || artwork_->is_missing(index)) return part;
    const Placement& placement = map_->placements[index];
    const Look* look = artwork_->look_of(index);
    const bool is_painted = artwork_->is_painted(cell) && !is_own_map_;
    const Offset from = look != nullptr && cell == stand ? stand - placement.cell : Offset{};
    const auto [known, is_new] = dressed_.try_emplace({part, look, cell == stand, is_painted, from.x, from.y}, part);
    if (!is_new) return known->second;
    std::vector<EntitySpec> specs = piles_.part(part);
    for (EntitySpec& spec : specs) {
      const bool is_top = &spec == &specs.back();
      if (is_top && look != nullptr && cell == stand) {
        looks_.show(spec, *look, from, map_->things[placement.thing].is_tile());
      } else if ((is_top && (look != nullptr || matches_[placement.thing].is_decoration)) ||
                 (is_painted && (is_wall_or_floor(spec) || is_marker(spec)))) {
        looks_.hide(spec);
      }
    }
    return known->second = piles_.add_part(std::move(specs));
  }

  /// Decoration stays where its polygon's points are counted from, which the polygon need not cover.
  Cell stand_of(const Placement& placement, bool keeps_its_foot) const {
    const Cell foot = map_->things[placement.thing].foot + (placement.cell - Cell{});
    return keeps_its_foot && map_->size.contains(foot) ? foot : coverage_.nearest_to(foot);
  }

  EntitySpec decoration(const std::string& kind, const Thing& thing, bool is_unknown) {
    const bool is_tile = thing.is_tile();
    const auto [known, is_new] = decorations_.try_emplace(kind, kind);
    std::string& name = known->second;
    if (is_new) {
      if (const auto slip = is_unknown && kind != thing.tile
                                ? likely_slip("prefab", snake_case(kind), resolver_.prefab_names())
                                : std::nullopt)
        file_->notes.warn(fmt::format("layer \"{}\": {}", thing.layer, *slip));
      while (resolver_.prefab(name) != nullptr || looks_.base_of(name) != name ||
             !decoration_names_.insert(name).second)
        name += "_decoration";
      EntitySpec spec;
      spec.set("appearance", "name", kind).set("appearance", "priority", is_tile ? 9 : 8);
      if (is_tile) spec.set("appearance", "background", true);
      settings_.level.prefabs.push_back({name, std::move(spec)});
    }
    return EntitySpec::of(name);
  }

  /// A thing's entities, for a cell that it covers. Only the first has its id.
  std::vector<EntitySpec> make(std::size_t index, const Ids& ids, Cell cell, bool is_first) {
    const Thing& thing = map_->things[index];
    const Match& found = matches_[index];
    Made& made = made_[index];
    std::vector<EntitySpec> specs = found.specs;
    if (found.is_decoration)
      specs.push_back(decoration(found.kind, thing, found.basis == ImportReport::Basis::unknown));
    EntitySpec& top = specs.back();
    Notes repeated;
    Notes& notes = is_first ? file_->notes : repeated;
    Properties rest =
        apply_properties(top, thing, {resolver_, *mapping_, ids, notes, cell, found.is_decoration, is_own_map_});
    if (found.is_decoration) {
      turn_picture(top, thing.orientation);
      made.spread = thing.is_tile() ? Spread::every_cell : Spread::one_cell;
      const Size span = made.bounds.size();
      if (!thing.is_tile() && span.area() > 1 && rest.values.find("span") == nullptr)
        rest.set("span", Value::list({span.width, span.height}));
    } else {
      fit(top, thing, made, notes);
    }
    for (const auto& [name, value] : thing.drawing.values.members()) {
      const bool is_spent = made.spread == Spread::every_cell && value.is_list();
      if (!is_spent && rest.values.find(name) == nullptr) rest.set(name, value);
    }
    keep_properties(top, rest, found.kind, ids, cell, settings_.level.components, notes);
    if (!is_first) return specs;
    made.has_points = has_points(thing.properties.values);
    if (!ids.of_thing(index).empty()) {
      if (made.spread == Spread::every_cell && made.bounds.size().area() > 1) made.filler = piles_.add_part(specs);
      top.id = ids.of_thing(index);
    }
    for (const EntitySpec& spec : specs) {
      const Piece* prefab = resolver_.prefab(spec.prefab);
      made.is_box = made.is_box || (prefab != nullptr && prefab->has<Pushable>());
      made.is_exit = made.is_exit || (prefab != nullptr && prefab->has<Exit>());
    }
    return specs;
  }

  /// Turns a piece as its thing is turned, and gives it its thing's size if it can have one.
  void fit(EntitySpec& spec, const Thing& thing, Made& made, Notes& notes) const {
    const Piece piece = resolver_.resolve(spec);
    if (thing.orientation.right != kRight || thing.orientation.down != kDown) {
      each_turned_field(piece, thing.orientation, [&](const Schema& schema, const Field& field, const Value& value) {
        spec.set(schema.name, field.name, value);
      });
    }
    bool faces = false;
    if (thing.is_tilted) each_turned_field(piece, kClockwise, [&](auto&&...) { faces = true; });
    if (faces) notes.add("these face the nearest quarter turn to their rotation", map_->describe(thing));
    made.spread = spread_of(piece);
    const std::string& footprint = schema_of<Footprint>().name;
    if (!piece.has<Footprint>() || thing.shape.is_one_cell() || is_own_map_ ||
        spec.components.find(footprint) != nullptr)
      return;
    const Size span = made.bounds.size();
    for (const auto& [side, length] : {std::pair("width", span.width), std::pair("height", span.height)}) {
      spec.set(footprint, side, std::min(length, Footprint::kLongestSide));
      if (length > Footprint::kLongestSide) notes.add("these are cut to the largest footprint", map_->describe(thing));
    }
  }

  void place(std::size_t index, const Ids& ids) {
    const Placement& placement = map_->placements[index];
    if (matches_[placement.thing].is_left_out()) return;
    Made& made = made_[placement.thing];
    const Thing& thing = map_->things[placement.thing];
    coverage_.find(placement);
    if (coverage_.empty()) return;
    const Cell stand = thing.is_tile() ? stand_of(placement, false) : made.stand;
    const auto put = [&](Cell cell, std::uint32_t part) {
      piles_.put(cell, dressed(part, index, cell, made.spread == Spread::every_cell ? stand : cell));
      boxes_ += made.is_box ? 1 : 0;
      exits_ += made.is_exit ? 1 : 0;
    };
    // Points are offsets, which differ from cell to cell.
    const auto part_for = [&](Cell cell) {
      if (cell == made.stand) return made.part;
      if (!made.has_points) return made.filler.value_or(made.part);
      const JsonSize size = json_size(thing.properties.values);
      file_->spend(64 + 8 * size.values + size.text_bytes / 8);
      return piles_.add_part(make(placement.thing, ids, cell, false));
    };
    file_->spend(made.spread == Spread::every_cell ? coverage_.area() : 1);
    if (made.spread == Spread::one_cell) return put(stand, made.part);
    if (made.spread == Spread::footprint) {
      // All of a tile's placements have one size.
      if (coverage_.bounds().size() == made.bounds.size()) return put(coverage_.bounds().first, made.part);
      ++made.outside;
      --made.cut;
      return;
    }
    for (const CellBox& box : coverage_.boxes()) each_cell(box, [&](Cell cell) { put(cell, part_for(cell)); });
  }

  void note_placing(std::size_t index) const {
    const Thing& thing = map_->things[index];
    const Made& made = made_[index];
    const auto note = [&](std::string_view topic, std::size_t count) {
      if (count > 0) file_->notes.add(topic, map_->describe(thing), count);
    };
    note("left out, as they lie outside the map", made.outside);
    note("left out, as they are too thin to hold the centre of any cell", made.too_thin);
    if (matches_[index].is_left_out()) return;
    note("cut off where they lie outside the map", made.cut);
    if (matches_[index].is_decoration) {
      const bool is_turned = thing.is_tilted && artwork_->sample_of(index).empty();
      return note("these face the nearest quarter turn to their rotation", is_turned ? made.count : 0);
    }
    if (made.spread == Spread::one_cell && made.bounds.size().area() > 1) {
      note("these take one of the cells that they cover", made.count);
    } else if (thing.shape.is_between_cells() || (made.holds_no_centre && !thing.shape.lies_in_one_cell())) {
      note("these lie between cells, and are moved onto the grid", made.count);
    }
  }

  /// Other tools' games walk on empty cells, and seldom paint a floor under a wall or a goal.
  void lay_floor(std::vector<EntitySpec>& specs) {
    const auto is_floor = [&](const EntitySpec& spec) {
      const Piece* prefab = resolver_.prefab(looks_.base_of(spec.prefab));
      return prefab != nullptr && is_placed_as(*prefab, Placing::floor);
    };
    if (is_own_map_ || std::ranges::any_of(specs, is_floor)) return;
    specs.insert(specs.begin(), EntitySpec::of("floor"));
    if (artwork_->has_art()) looks_.hide(specs.front());
  }

  void guess_objective() {
    const bool has_goals =
        std::ranges::any_of(matches_, [](const Match& found) { return snake_case(found.kind).starts_with("goal"); });
    if (is_own_map_ || settings_.has_objective || boxes_ == 0 || boxes_ != exits_ || (boxes_ == 1 && !has_goals))
      return;
    if (const auto& rules = settings_.level.rules;
        !rules.empty() && !Resolver(settings_.level, resolver_.catalog()).program(rules)->wins.empty())
      return;
    settings_.level.objective.name = "push";
    file_->notes.add("there is a goal for each box, so the objective is push", map_->name);
  }

  const Map* map_;
  const Mapping* mapping_;
  File* file_;
  bool is_own_map_;
  MapSettings settings_;
  Resolver resolver_;  ///< From before any decoration was declared.
  Coverage coverage_;
  Piles piles_;
  std::vector<Match> matches_;
  std::vector<Made> made_;
  std::map<std::string, std::string> decorations_;  ///< The prefab for each kind.
  std::set<std::string> decoration_names_;
  std::optional<Artwork> artwork_;
  PieceLooks looks_;
  std::map<std::tuple<std::uint32_t, const Look*, bool, bool, int, int>, std::uint32_t> dressed_;
  int boxes_ = 0;
  int exits_ = 0;
};

}  // namespace

std::vector<Level> make_levels(File file, const Mapping& mapping, const Catalog& catalog, ImportReport& report) {
  ReportBuilder counter(report);
  std::vector<Level> levels;
  std::vector<std::size_t> with_art;
  levels.reserve(file.maps.size());
  for (const Map& map : file.maps) {
    Builder builder(map, mapping, catalog, file);
    levels.push_back(builder.build(counter));
    if (builder.has_art()) with_art.push_back(levels.size() - 1);
  }
  const SharedArt art(file.art.map());
  for (Level& level : levels) level = *with_art_located(std::move(level), art.get()->folder + "/map");
  for (const std::size_t index : with_art) levels[index].art = with_own_art(art, levels[index].art);
  counter.finish();
  file.notes.write_to(report);
  return levels;
}

}  // namespace gridwright::foreign
