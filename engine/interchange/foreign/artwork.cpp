#include "engine/interchange/foreign/artwork.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "engine/render/marks.hpp"

namespace gridwright::foreign {
namespace {

using LayerKind = DrawnLayer::Kind;

constexpr int kNearestDepth = 100;

bool is_seen(const DrawnLayer& layer, const Picture& picture) {
  return layer.style.is_visible && layer.style.opacity * picture.alpha > 0;
}

}  // namespace

Artwork::Artwork(const Map& map, std::vector<Role> roles, const Mapping& mapping, File& file)
    : map_(&map), file_(&file), roles_(std::move(roles)), samples_(map.things.size()), stack_(file) {
  const auto shows_an_image = [&](const DrawnLayer& layer) {
    return layer.kind != LayerKind::colour && std::ranges::any_of(layer.tiles, [&](const DrawnTile& tile) {
             return !map.pictures[tile.picture].is_missing;
           });
  };
  if (std::ranges::none_of(map.drawn, shows_an_image)) return;
  cells_.resize(map.size.area());
  look_indexes_.resize(map.placements.size(), kNoLook);

  // What lies over every piece that can move is a canopy, wherever they go.
  std::vector<std::vector<bool>> carried;
  std::size_t first_over = map.drawn.size();
  bool has_mover = false;
  for (const DrawnLayer& layer : map.drawn) {
    carried.push_back(carried_tiles(layer));
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      if (!carried.back()[i]) continue;
      has_mover = has_mover || role_of(layer.tiles[i]).kind == Role::Kind::other_piece;
      if (has_mover) first_over = carried.size();
    }
  }

  for (std::size_t index = 0; index < map.drawn.size(); ++index) {
    const DrawnLayer& layer = map.drawn[index];
    const bool is_dropped = mapping.pieces["layer:" + layer.style.name] == Value::list();
    stack_.begin(layer);
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      const DrawnTile& tile = layer.tiles[i];
      const bool shows_thing = tile.placement != DrawnTile::kNoPlacement;
      if (shows_thing) samples_[map.placements[tile.placement].thing] = map.pictures[tile.picture].tile;
      if (carried[index][i]) {
        carry(layer, tile);
      } else if (shows_thing ? role_of(tile).kind != Role::Kind::left_out : !is_dropped) {
        paint(layer, tile, index >= first_over ? Place::over : Place::under);
      }
    }
  }
}

const Look* Artwork::look_of(std::size_t placement) const {
  return has_art() && look_indexes_[placement] < kMissing ? &looks_[look_indexes_[placement]] : nullptr;
}

Role Artwork::role_of(const DrawnTile& tile) const {
  return tile.placement == DrawnTile::kNoPlacement ? Role{} : roles_[map_->placements[tile.placement].thing];
}

bool Artwork::is_carried(const DrawnLayer& layer, const DrawnTile& tile) const {
  const Role::Kind role = role_of(tile).kind;
  if (role == Role::Kind::left_out) return false;
  if (role == Role::Kind::decoration) return layer.kind == LayerKind::objects;
  // The tiles that rules draw for walls and floors fit together, and overlap in an order that pieces do not keep.
  return role != Role::Kind::wall_or_floor || layer.kind != LayerKind::rule_tiles;
}

std::vector<bool> Artwork::carried_tiles(const DrawnLayer& layer) const {
  std::vector<bool> carried(layer.tiles.size());
  std::unordered_set<std::uint32_t> shown;
  for (std::size_t i = carried.size(); i-- > 0;) {
    carried[i] = is_carried(layer, layer.tiles[i]) &&
                 (layer.kind != LayerKind::rule_tiles || shown.insert(layer.tiles[i].placement).second);
  }
  return carried;
}

Affine Artwork::frame_of(const DrawnLayer& layer, const DrawnTile& tile) const {
  Affine frame = map_->pictures[tile.picture].frame;
  frame.origin = frame.origin + Vec2{tile.cell.x * layer.style.step.x, tile.cell.y * layer.style.step.y};
  return frame;
}

CellBox Artwork::on_board(CellBox cells) {
  cells = cells.within({{}, {map_->size.width - 1, map_->size.height - 1}});
  if (!cells.empty()) file_->spend(cells.size().area() / 4);
  return cells;
}

void Artwork::paint(const DrawnLayer& layer, const DrawnTile& tile, Place lowest) {
  const Picture& picture = map_->pictures[tile.picture];
  CellBox reach = cells_under(frame_of(layer, tile));
  if (layer.style.repeats_x) std::tie(reach.first.x, reach.last.x) = std::pair(0, map_->size.width);
  if (layer.style.repeats_y) std::tie(reach.first.y, reach.last.y) = std::pair(0, map_->size.height);
  reach = on_board(reach);
  if (reach.empty()) return;
  Place place = lowest;
  each_cell(reach, [&](Cell cell) { place = std::max(place, cells_[map_->size.number(cell)].place); });
  stack_.add(tile.cell, picture, place);
  if (!is_seen(layer, picture) || layer.kind == LayerKind::colour) return;
  each_cell(reach, [&](Cell cell) {
    Drawn& drawn = cells_[map_->size.number(cell)];
    drawn.place = place;
    drawn.is_painted = drawn.is_painted || !picture.is_missing;
    drawn.has_raised_tile = place != Place::under;
  });
}

void Artwork::carry(const DrawnLayer& layer, const DrawnTile& tile) {
  const Role role = role_of(tile);
  Look look{map_->pictures[tile.picture], layer.style.tint};
  // A collision layer is meant to be unseen, but a hidden box has to be seen to be played with.
  const bool is_hidden = !is_seen(layer, look.picture) && role.kind != Role::Kind::other_piece;
  if (look.picture.is_missing && role.kind != Role::Kind::decoration && !is_hidden) {
    look_indexes_[tile.placement] = kMissing;
    return;
  }
  const double opacity = is_seen(layer, look.picture) ? layer.style.opacity * look.picture.alpha : 1;
  look.tint.alpha = is_hidden ? 0 : static_cast<std::uint8_t>(std::lround(look.tint.alpha * opacity));
  look.picture.frame = frame_of(layer, tile);

  const CellBox whole = cells_under(look.picture.frame);
  const CellBox reach = is_hidden ? CellBox{{1, 1}, {}} : on_board(whole);
  const bool overhangs = whole.first != whole.last;
  each_cell(reach, [&](Cell cell) {
    const Drawn& drawn = cells_[map_->size.number(cell)];
    look.depth = std::max(look.depth, drawn.depth + (overhangs || drawn.is_overhung ? 1 : 0));
    look.is_raised = look.is_raised || (role.is_background && drawn.has_raised_tile);
  });
  look.depth = std::min(look.depth, kNearestDepth);
  each_cell(reach, [&](Cell cell) {
    Drawn& drawn = cells_[map_->size.number(cell)];
    const bool is_low = role.is_background && !look.is_raised && look.depth == 0 && !overhangs;
    drawn.place = std::max(drawn.place, is_low ? Place::ground : Place::over);
    drawn.is_painted = true;
    if (layer.kind != LayerKind::objects) return;
    drawn.depth = static_cast<std::int8_t>(look.depth);
    drawn.is_overhung = drawn.is_overhung || overhangs;
  });

  Vec2& origin = look.picture.frame.origin;
  origin = origin - as_vector(map_->placements[tile.placement].cell - Cell{});
  const auto [known, is_new] =
      known_looks_.try_emplace({&layer, tile.picture, tidy(origin.x), tidy(origin.y), look.depth, look.is_raised},
                               static_cast<std::uint32_t>(looks_.size()));
  if (is_new) looks_.push_back(look);
  look_indexes_[tile.placement] = known->second;
}

}  // namespace gridwright::foreign
