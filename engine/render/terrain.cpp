#include "engine/render/terrain.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace gridwright {
namespace {

constexpr std::uint8_t kSideBits = 0x55;
constexpr std::uint8_t kCornerBits = 0xAA;

/// Every mask that a cell can need, rising.
std::vector<int> masks_in_order(Terrain::Kind kind, std::size_t count) {
  std::vector<int> masks;
  for (int mask = 0; mask < 256; ++mask) {
    if (terrain_mask(kind, static_cast<std::uint8_t>(mask)) == mask) masks.push_back(mask);
  }
  masks.resize(count, -1);
  return masks;
}

std::vector<TerrainLayout> make_terrain_layouts() {
  using Kind = Terrain::Kind;
  // clang-format off
  return {
      {"box_3x3", "A box: four corners, four sides and the middle.", Kind::edges, {3, 3},
       {20, 84, 80,
        21, 85, 81,
        5,  69, 65}},
      {"edges_4x4", "A 3 by 3 box, with a column on its right, a row below it, and a lone tile.", Kind::edges, {4, 4},
       {20, 84, 80, 16,
        21, 85, 81, 17,
        5,  69, 65, 1,
        4,  68, 64, 0}},
      {"edges_godot", "A column on the left of a 3 by 3 box, then a lone tile and a row.", Kind::edges, {4, 4},
       {16, 20, 84, 80,
        17, 21, 85, 81,
        1,  5,  69, 65,
        0,  4,  68, 64}},
      {"edges_counted", "In order of up 1, right 2, down 4 and left 8, four to a row.", Kind::edges, {4, 4},
       masks_in_order(Kind::edges, 16)},
      {"corners_4x4", "The two-corner Wang set, as in Godot's 2x2 template.", Kind::corners, {4, 4},
       {32,  10,  168, 40,
        136, 42,  170, 162,
        2,   130, 138, 160,
        -1,  8,   34,  128}},
      {"blob_7x7", "The 47 tiles as a square Wang blob.", Kind::mixed, {7, 7},
       {0,  4,   92,  124, 116, 80,  -1,
        16, 20,  87,  223, 241, 21,  64,
        29, 117, 85,  71,  221, 125, 112,
        31, 253, 113, 28,  127, 247, 209,
        23, 199, 213, 95,  255, 245, 81,
        5,  84,  93,  119, 215, 193, 17,
        -1, 1,   7,   197, 69,  68,  65}},
      {"blob_12x4", "The 47 tiles as in Godot's 3x3 minimal template.", Kind::mixed, {12, 4},
       {16, 20, 84, 80, 213, 92,  116, 87,  28, 125, 124, 112,
        17, 21, 85, 81, 29,  127, 253, 113, 31, 119, -1,  245,
        1,  5,  69, 65, 23,  223, 247, 209, 95, 255, 221, 241,
        0,  4,  68, 64, 117, 71,  197, 93,  7,  199, 215, 193}},
      {"blob_counted", "The 47 tiles in order of their masks, eight to a row.", Kind::mixed, {8, 6},
       masks_in_order(Kind::mixed, 48)}};
  // clang-format on
}

/// A wrong side shows more than all four corners do.
int mismatch(Terrain::Kind kind, std::uint8_t drawn, std::uint8_t wanted) {
  const auto wrong = static_cast<unsigned>(drawn ^ wanted);
  return (kind == Terrain::Kind::corners ? 0 : 5 * std::popcount(wrong & kSideBits)) +
         (kind == Terrain::Kind::edges ? 0 : std::popcount(wrong & kCornerBits));
}

}  // namespace

std::span<const TerrainLayout> terrain_layouts() {
  static const std::vector<TerrainLayout> layouts = make_terrain_layouts();
  return layouts;
}

const TerrainLayout* find_terrain_layout(std::string_view name) {
  const auto layouts = terrain_layouts();
  const auto found = std::ranges::find(layouts, name, &TerrainLayout::name);
  return found == layouts.end() ? nullptr : &*found;
}

std::optional<Terrain> terrain_from_layout(const TerrainLayout& layout, int first, int columns) {
  if (first < 0 || columns < 1 || first % columns + layout.size.width > columns) return std::nullopt;
  if (first + std::int64_t{columns} * layout.size.height > kLargestTileNumber) return std::nullopt;
  Terrain terrain{layout.kind};
  for (unsigned i = 0; i < layout.masks.size(); ++i) {
    const Cell place = layout.size.cell(i);
    if (layout.masks[i] >= 0)
      terrain.matches.push_back({static_cast<std::uint8_t>(layout.masks[i]), first + place.y * columns + place.x});
  }
  return terrain;
}

std::uint8_t terrain_mask(Terrain::Kind kind, std::uint8_t neighbours) {
  const auto sides = static_cast<std::uint8_t>(neighbours & kSideBits);
  const auto corners = static_cast<std::uint8_t>(neighbours & std::rotl(sides, 1) & std::rotr(sides, 1));
  if (kind == Terrain::Kind::mixed) return sides | corners;
  return kind == Terrain::Kind::edges ? sides : corners;
}

std::optional<int> terrain_tile(const Terrain& terrain, std::uint8_t neighbours, std::uint32_t chance) {
  std::uint8_t wanted = terrain_mask(terrain.kind, neighbours);
  // A wall one cell thick has no corner inside it. The full tile keeps it in sight.
  if (terrain.kind == Terrain::Kind::corners && wanted == 0 &&
      std::ranges::count(terrain.matches, 0, &Terrain::Match::mask) == 0) {
    wanted = kCornerBits;
  }
  const Terrain::Match* nearest = nullptr;
  int least = std::numeric_limits<int>::max();
  for (const Terrain::Match& match : terrain.matches) {
    if (const int wrong = mismatch(terrain.kind, match.mask, wanted); wrong < least) {
      least = wrong;
      nearest = &match;
    }
  }
  if (nearest == nullptr) return std::nullopt;
  const auto weight_of = [&](const Terrain::Match& match) {
    return mismatch(terrain.kind, match.mask, nearest->mask) == 0 ? match.weight : 0;
  };
  double left = 0;
  for (const Terrain::Match& match : terrain.matches) left += weight_of(match);
  left *= chance / 0x1p32;
  for (const Terrain::Match& match : terrain.matches) {
    left -= weight_of(match);
    if (left < 0) return match.tile;
  }
  return nearest->tile;
}

std::optional<int> pick_tile(const TextureEntry& entry, std::uint8_t neighbours, std::uint32_t chance) {
  if (entry.terrain) return terrain_tile(*entry.terrain, neighbours, chance);
  if (entry.tiles.empty()) return std::nullopt;
  return entry.tiles[(std::uint64_t{chance} * entry.tiles.size()) >> 32U];
}

}  // namespace gridwright
