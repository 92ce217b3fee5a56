#include "engine/render/painter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/traits.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright {
namespace {

constexpr double kIconSize = 0.4;
constexpr std::array<Vec2, 4> kCorners{
    {{0, 0}, {1 - kIconSize, 0}, {0, 1 - kIconSize}, {1 - kIconSize, 1 - kIconSize}}};

void draw_mark(const std::string& group, Rgba colour, DrawList& list, Vec2 centre = {0.83, 0.83}) {
  list.push_back(disc(centre, 0.155, kMarkEdge));
  DrawItem mark{.points = stable_mark(group), .colour = colour};
  for (Vec2& point : mark.points) point = centre + point * 0.115;
  list.push_back(std::move(mark));
}

/// Faint, since it goes over a map's own art.
void draw_unseen(DrawList& list, Rgba colour = {255, 255, 255, 70}) {
  list.push_back(
      {.points = {{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}, {0.1, 0.1}}, .line_width = 0.04, .colour = colour});
}

/// Stands for a picture with nothing to see. Its name gives it a shape, a colour and a place, to tell several apart.
void draw_blank(const std::string& appearance, DrawList& list) {
  const std::uint32_t chance = Mulberry32(fnv1a(appearance)).next();
  const std::string group = std::to_string(chance % 72);
  const Vec2 centre = Vec2{0.3, 0.3} + Vec2{0.4 * (chance >> 30U & 1U), 0.4 * (chance >> 31U)};
  draw_unseen(list, {150, 156, 170, 150});
  draw_mark(group, stable_colour(group), list, centre);
}

/// Stretches a piece's items over its footprint, within `frame`, and says where they come in the board's order.
void spread_items(const Piece& piece, const Affine& frame, std::span<DrawItem> items) {
  const Size span = span_of(piece);
  const Affine spread = composed(frame, {{}, as_vector({span.width, 0}), as_vector({0, span.height})});
  // A wide piece goes over the cells that it reaches into, with its marks.
  const int lift = span.area() > 1 ? 1 : 0;
  const int depth = piece.get<Depth>().value_or(Depth{}).z + lift;
  // So does what a transform or a shape puts on a lower row. A sprite's own overhang goes behind that row.
  const bool is_displaced = piece.has<Transform>() || piece.has<Shape>();
  const bool is_inert = is_displaced && std::ranges::all_of(piece.components, [](const Piece::Component& component) {
                          return component.schema->promises.still && component.schema->promises.unread;
                        });
  for (DrawItem& item : items) {
    item.is_scenery = is_inert;
    item.depth += depth;
    item.lift += lift;
    item.place = composed(spread, item.place);
    item.line_width *= std::min(spread.right.x, spread.down.y);
    for (Vec2& point : item.points) point = spread(point);
    item.foot = span.height - 1;
    if (!is_displaced) continue;
    const Rectangle box = bounds_of(item);
    item.foot = static_cast<int>(std::clamp<double>(box.y + box.height - 1e-6, item.foot, kLargestSide));
  }
}

std::vector<Piece> pieces_on(const State& state, Cell cell) {
  std::vector<Piece> pieces;
  for (const Entity entity : state.entities_at(cell)) pieces.push_back(piece_of(state, entity));
  return pieces;
}

/// A bit for each neighbour that the terrain joins.
std::uint8_t joined_neighbours(const TextureEntry& entry, const Surroundings& surroundings) {
  if (!entry.terrain || !surroundings.has) return 0;
  std::vector<Symbol> kin{Symbol(entry.appearance)};
  for (const std::string& name : entry.terrain->joins) kin.emplace_back(name);
  unsigned bits = 0;
  for (unsigned i = 0; i < kMaskNeighbours.size(); ++i) {
    const Cell cell = surroundings.cell + kMaskNeighbours.at(i);
    const auto is_there = [&](Symbol appearance) { return surroundings.has(cell, appearance); };
    if (surroundings.board.contains(cell) ? std::ranges::any_of(kin, is_there) : entry.terrain->joins_outside)
      bits |= 1U << i;
  }
  return static_cast<std::uint8_t>(bits);
}

std::uint32_t chance_at(Cell cell, std::uint32_t seed) {
  const std::uint32_t row = Mulberry32(Mulberry32(seed).next() ^ static_cast<std::uint32_t>(cell.y)).next();
  return Mulberry32(row ^ static_cast<std::uint32_t>(cell.x)).next();
}

bool is_animated(const TextureEntry& entry, const Sheet& sheet) {
  const auto has_frames = [&](int number) {
    const auto tile = sheet.tiles.find(number);
    return tile != sheet.tiles.end() && tile->second.frames.size() > 1;
  };
  return entry.terrain ? std::ranges::any_of(entry.terrain->matches, has_frames, &Terrain::Match::tile)
                       : std::ranges::any_of(entry.tiles, has_frames);
}

}  // namespace

/// A piece that is being drawn.
struct Painter::Subject {
  const Piece& piece;
  const Surroundings& surroundings;
  std::uint32_t seed = 0;
  Cell home{};
  std::optional<Offset> heading{};
  const TextureEntry* entry = nullptr;
};

Surroundings surroundings_in(const State& state, Cell cell, const Headings& headings) {
  const auto has = [&state](Cell other, Symbol appearance) {
    bool found = false;
    state.world().each_at(other, [&](Entity entity) {
      const auto* look = state.world().try_get<Appearance>(entity);
      found = found || (look != nullptr && look->name == appearance);
    });
    return found;
  };
  Surroundings surroundings{cell, state.world().size(), has};
  if (headings.empty()) return surroundings;
  const auto entities = std::make_shared<const std::vector<Entity>>(state.entities_at(cell));
  surroundings.heading = [&headings, entities](std::size_t piece) { return headings.heading(entities->at(piece)); };
  surroundings.home = [&headings, entities](std::size_t piece) { return headings.home(entities->at(piece)); };
  return surroundings;
}

Painter::Painter(TextureMap map, Style style, std::shared_ptr<const ImageSource> images)
    : style_(std::move(style)), sprites_(std::move(images)) {
  set_map(std::move(map));
}

void Painter::set_map(TextureMap map) {
  map_ = std::move(map);
  looks_.clear();
  sheets_.clear();
  extents_.clear();
  sprites_.drop_unused();
  needs_headings_ = false;
  for (std::size_t i = 0; i < map_.sheets.size(); ++i) sheets_.emplace(map_.sheets[i].name, i);
  for (std::size_t i = 0; i < map_.entries.size(); ++i) {
    const TextureEntry& entry = map_.entries[i];
    Look& look = looks_[entry.appearance];
    look.entries.push_back(i);
    look.has_facings |= entry.facing.has_value();
    const bool varies = entry.facing || entry.terrain || entry.tiles.size() > 1;
    look.dependence.on_place |= varies;
    needs_headings_ |= varies;
    if (const auto sheet = sheets_.find(entry.sheet); sheet != sheets_.end())
      look.dependence.on_time |= is_animated(entry, map_.sheets[sheet->second]);
  }
}

const Painter::Look* Painter::look_of(Symbol appearance) const {
  const auto found = looks_.find(appearance.text());
  return found == looks_.end() ? nullptr : &found->second;
}

Painter::Dependence Painter::dependence_of(std::span<const Piece> pieces) const {
  Dependence all;
  for (const Piece& piece : pieces) {
    const auto appearance = piece.get<Appearance>();
    const Look* look = appearance ? look_of(appearance->name) : nullptr;
    if (look != nullptr) all = {all.on_place || look->dependence.on_place, all.on_time || look->dependence.on_time};
  }
  return all;
}

const TextureEntry* Painter::entry_of(const Piece& piece, std::optional<Offset> heading) const {
  const auto appearance = piece.get<Appearance>();
  const Look* look = appearance ? look_of(appearance->name) : nullptr;
  if (look == nullptr) return nullptr;
  return &map_.entries[std::ranges::max(look->entries, {},
                                        [&](std::size_t i) { return map_.entries[i].score(piece, heading); })];
}

bool Painter::shows_aids(const Piece& piece, const TextureEntry* entry) const {
  // An unseen piece stands for something that decoration shows.
  if (piece.get<Colour>().value_or(Colour{}).tint.alpha == 0) return false;
  return entry == nullptr || entry->shows_aids.value_or(map_.shows_aids);
}

std::optional<std::string> Painter::group_of(const Piece& piece) const {
  const auto& rules = style_.group_rules;
  for (std::size_t i = 0; i < (map_.group_rules ? map_.group_rules->size() : rules.size()); ++i) {
    const auto rule =
        std::ranges::find(rules, map_.group_rules ? (*map_.group_rules)[i] : rules[i].name, &GroupRule::name);
    if (rule == rules.end()) continue;
    if (auto group = rule->group_of(piece)) return group;
  }
  return std::nullopt;
}

Rgba Painter::colour_of(const std::string& group) const {
  const auto chosen = map_.group_colours.find(group);
  return chosen != map_.group_colours.end() ? chosen->second : stable_colour(group);
}

const Sheet* Painter::sheet_named(const std::string& name) {
  if (const auto found = sheets_.find(name); found != sheets_.end()) return &map_.sheets[found->second];
  sprites_.report_missing_sheet(name);
  return nullptr;
}

Sprite Painter::frame_of(const Sheet& sheet, int number, double seconds, std::optional<int> hue) {
  const auto tile = sheet.tiles.find(number);
  if (tile == sheet.tiles.end() || tile->second.frames.empty()) return sprites_.find_tile(map_, sheet, number, hue);
  const std::vector<Frame>& frames = tile->second.frames;
  std::int64_t length = 0;
  for (const Frame frame : frames) length += std::max(frame.milliseconds, 0);
  if (length == 0 || frames.size() == 1) return sprites_.find_tile(map_, sheet, frames.front().tile, hue);
  const std::int64_t now = std::llround(std::clamp(seconds, 0.0, 1e12) * 1000);
  auto frame = frames.begin();
  std::int64_t end = now - now % length + std::max(frame->milliseconds, 0);
  while (end <= now) end += std::max((++frame)->milliseconds, 0);
  const double next = static_cast<double>(end) / 1000;
  next_frame_ = std::min(next, next_frame_.value_or(next));
  return sprites_.find_tile(map_, sheet, frame->tile, hue);
}

/// Placed about the centre of its cell.
DrawItem Painter::picture_of(const Subject& subject, std::optional<int> hue) {
  const TextureEntry* entry = subject.entry;
  const Symbol appearance = subject.piece.get<Appearance>()->name;
  const Sheet* sheet = entry != nullptr && !entry->sheet.empty() ? sheet_named(entry->sheet) : nullptr;
  Sprite sprite;
  if (sheet != nullptr) {
    const std::optional<int> number = pick_tile(*entry, joined_neighbours(*entry, subject.surroundings),
                                                chance_at(subject.home, subject.seed ^ fnv1a(entry->appearance)));
    if (number) sprite = frame_of(*sheet, *number, subject.surroundings.seconds, hue);
  } else if (entry != nullptr && entry->sheet.empty()) {
    sprite = sprites_.find_image(map_, *entry, subject.seed, hue);
  }

  Orientation orientation = sprite_orientation(subject.piece);
  Affine place{{-0.5, -0.5}};
  if (sprite) {
    const int side = entry->cell_size.value_or(map_.cell_size);
    place = sprite_place(sprite->size, sheet != nullptr ? sheet->cell_pixels() : Size{side, side},
                         span_of(subject.piece), entry->pivot, sheet != nullptr ? sheet->offset : Offset{});
    // Ground that is too low for its cell would leave a hole, and nothing says that it was meant to.
    const bool is_unmeasured = sheet == nullptr && side == 0 && !entry->pivot;
    if (is_unmeasured && place.down.y < 1 && subject.piece.get<Appearance>()->background) place = {{-0.5, -0.5}};
    if (entry->terrain || look_of(appearance)->has_facings) {
      const std::optional<Offset> facing = facing_of(subject.piece);
      const bool is_mirrored =
          entry->facing && entry->facing->y == 0 && (facing ? facing : subject.heading) == -*entry->facing;
      orientation = is_mirrored ? kFlipHorizontal : Orientation{};
    }
  }
  return {.sprite = sprite ? sprite : sprites_.placeholder(appearance.text(), hue),
          .place = composed({{}, as_vector(orientation.right), as_vector(orientation.down)}, place)};
}

void Painter::draw_piece(const Subject& subject, const Affine& frame, DrawList& list) {
  const Piece& piece = subject.piece;
  const std::size_t first = list.size();
  const Rgba tint = piece.get<Colour>().value_or(Colour{}).tint;
  const bool has_aids = subject.surroundings.is_editing || shows_aids(piece, subject.entry);
  const bool asks_for_groups = tint.alpha > 0 && (map_.group_rules || !map_.group_colours.empty());
  const std::optional<std::string> group = has_aids || asks_for_groups ? group_of(piece) : std::nullopt;
  Affine centred = piece.get<Transform>().value_or(Transform{}).affine();
  centred.origin = centred.origin + kCellCentre;

  if (subject.entry != nullptr && subject.entry->pixels && is_blank(*subject.entry->pixels)) {
    if (subject.surroundings.is_editing) draw_blank(subject.entry->appearance, list);
  } else if (piece.has<Appearance>()) {
    DrawItem item = picture_of(
        subject, group ? std::optional(static_cast<int>(std::lround(hue_of(colour_of(*group))))) : std::nullopt);
    item.place = composed(centred, item.place);
    item.colour = tint;
    list.push_back(std::move(item));
    if (group) draw_mark(*group, colour_of(*group), list);
  }
  if (subject.surroundings.is_editing && tint.alpha == 0 && !is_placed_as(piece, Placing::floor)) draw_unseen(list);
  if (const auto shape = piece.get<Shape>()) {
    DrawItem item{.points = shape->vertices(), .line_width = shape->closed ? 0 : 0.07, .colour = tint};
    for (Vec2& point : item.points) point = centred(point);
    list.push_back(std::move(item));
  }
  for (const Overlay& overlay : style_.overlays) {
    if ((has_aids || !overlay.is_aid) && (overlay.component == nullptr || piece.find(*overlay.component) != nullptr))
      overlay.draw(piece, list);
  }
  spread_items(piece, frame, std::span(list).subspan(first));
}

DrawList Painter::draw_cell(std::span<const Piece> pieces, std::uint32_t seed) { return draw_cell(pieces, seed, {}); }

DrawList Painter::draw_cell(std::span<const Piece> pieces, std::uint32_t seed, const Surroundings& surroundings) {
  std::vector<Appearance> looks;
  for (const Piece& piece : pieces) looks.push_back(piece.get<Appearance>().value_or(Appearance{}));
  std::vector<std::size_t> order(pieces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return std::pair(!looks[i].background, -looks[i].priority); });

  // The main entity is the last that has a picture. Icons under it go to the corners, and are drawn last to be seen.
  std::size_t main = pieces.size();
  for (const std::size_t i : order) main = pieces[i].has<Appearance>() ? i : main;
  const auto is_cornered = [&](std::size_t i) { return looks[i].icon && !looks[i].background && i != main; };
  const auto icons = std::stable_partition(order.begin(), order.end(), std::not_fn(is_cornered));
  std::reverse(icons, order.end());

  DrawList list;
  std::size_t corner = 0;
  for (const std::size_t i : order) {
    if (is_cornered(i) && corner == kCorners.size()) break;
    const std::size_t first = list.size();
    const std::optional<Offset> heading = surroundings.heading ? surroundings.heading(i) : std::nullopt;
    const Cell home = (surroundings.home ? surroundings.home(i) : std::nullopt).value_or(surroundings.cell);
    draw_piece({pieces[i], surroundings, seed, home, heading, entry_of(pieces[i], heading)},
               is_cornered(i) ? Affine{kCorners.at(corner++), {kIconSize, 0}, {0, kIconSize}} : Affine{}, list);
    for (std::size_t item = first; item < list.size(); ++item) {
      list[item].piece = i;
      list[item].is_background = looks[i].background;
    }
  }
  return list;
}

DrawList Painter::draw_cell(const State& state, Cell cell) {
  const Headings none;
  Surroundings surroundings = surroundings_in(state, cell, none);
  // Nothing says where a piece started, so its identity keeps its variant from changing as it moves.
  surroundings.home = [&](std::size_t piece) -> std::optional<Cell> {
    const Entity entity = needs_headings_ ? state.entities_at(cell).at(piece) : Entity{};
    return entity.is_scenery() ? cell : Cell{static_cast<int>(entity.index), -1};
  };
  return draw_cell(pieces_on(state, cell), state.setup().seed, surroundings);
}

DrawList Painter::draw_cell(const State& state, Cell cell, const Headings& headings, double seconds) {
  Surroundings surroundings = surroundings_in(state, cell, headings);
  surroundings.seconds = seconds;
  return draw_cell(pieces_on(state, cell), state.setup().seed, surroundings);
}

BoardArt Painter::draw_board_art(const State& state) const {
  const World& world = state.world();
  const auto is_wanted = [&](const BoardOverlay& overlay) {
    if (overlay.component == nullptr) return !overlay.is_aid || map_.shows_aids;
    if (world.count(overlay.component->id) == 0) return false;
    if (!overlay.is_aid) return true;
    return std::ranges::any_of(world.entities_with(overlay.component->id), [&](Entity entity) {
      const Piece piece = piece_of(state, entity);
      return shows_aids(piece, entry_of(piece, {}));
    });
  };
  BoardArt art;
  for (const BoardOverlay& overlay : style_.board_overlays) {
    if (is_wanted(overlay)) overlay.draw(state, art);
  }
  return art;
}

}  // namespace gridwright
