#include "app/editor/model/terrain_marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridwright::editor {

namespace {

/// A corner set's tile has a corner without its sides.
std::uint8_t fitted_mask(std::uint8_t mask, Terrain::Kind kind) {
  constexpr std::uint8_t kSides = 0x55;
  return terrain_mask(kind, kind == Terrain::Kind::corners ? mask | kSides : mask);
}

}  // namespace

std::vector<std::uint8_t> missing_masks(const Terrain& terrain) {
  std::array<bool, 256> has{};
  for (const Terrain::Match& match : terrain.matches) has.at(fitted_mask(match.mask, terrain.kind)) = true;
  // With corners alone, the full tile stands in for the empty one.
  has[0] = has[0] || terrain.kind == Terrain::Kind::corners;
  std::vector<std::uint8_t> masks;
  for (unsigned number = 0; number < has.size(); ++number) {
    const auto mask = static_cast<std::uint8_t>(number);
    if (!has.at(mask) && fitted_mask(mask, terrain.kind) == mask) masks.push_back(mask);
  }
  return masks;
}

std::uint8_t mask_bit_at(Terrain::Kind kind, Vec2 point) {
  const Vec2 away = point - Vec2{0.5, 0.5};
  const auto third = [](double value) {
    return static_cast<int>(value > 1.0 / 6) - static_cast<int>(value < -1.0 / 6);
  };
  Offset way{third(away.x), third(away.y)};
  if (way == Offset{}) return 0;
  const Offset quarter{away.x < 0 ? -1 : 1, away.y < 0 ? -1 : 1};
  if (kind == Terrain::Kind::corners) way = quarter;
  if (kind == Terrain::Kind::edges)
    way = std::abs(away.x) > std::abs(away.y) ? Offset{quarter.x, 0} : Offset{0, quarter.y};
  return static_cast<std::uint8_t>(1U << (std::ranges::find(kMaskNeighbours, way) - kMaskNeighbours.begin()));
}

void set_terrain_mask(Terrain& terrain, int tile, std::uint8_t mask) {
  const auto match = std::ranges::find(terrain.matches, tile, &Terrain::Match::tile);
  (match != terrain.matches.end() ? *match : terrain.matches.emplace_back(Terrain::Match{0, tile})).mask = mask;
}

void mark_terrain(Terrain& terrain, int tile, std::uint8_t bit, bool is_marked) {
  const auto match = std::ranges::find(terrain.matches, tile, &Terrain::Match::tile);
  if (is_marked) return set_terrain_mask(terrain, tile, match != terrain.matches.end() ? match->mask | bit : bit);
  if (match == terrain.matches.end()) return;
  match->mask &= static_cast<std::uint8_t>(~bit);
  if (bit == 0) terrain.matches.erase(match);
}

void set_terrain_kind(Terrain& terrain, Terrain::Kind kind) {
  if (std::exchange(terrain.kind, kind) == kind) return;
  for (Terrain::Match& match : terrain.matches) match.mask = fitted_mask(match.mask, kind);
}

bool apply_layout(Terrain& terrain, const TerrainLayout& layout, int first_tile, Size grid) {
  std::optional<Terrain> laid = terrain_from_layout(layout, first_tile, grid.width);
  if (!laid || first_tile / grid.width + layout.size.height > grid.height) return false;
  terrain.kind = laid->kind;
  terrain.matches = std::move(laid->matches);
  return true;
}

}  // namespace gridwright::editor
