#include "engine/pictures/art_in_use.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/spawns.hpp"
#include "engine/level/traits.hpp"
#include "engine/pictures/assigned_looks.hpp"

namespace gridwright {
namespace {

void note_appearances(const Piece& piece, Spawns& spawns, std::set<std::string>& names) {
  if (const auto appearance = piece.get<Appearance>()) names.insert(appearance->name.text());
  for (const Piece::Component& component : piece.components) {
    if (const Traits* traits = component.schema->traits) names.emplace(traits->later_look);
  }
  each_spawn(piece,
             [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) { spawns.add(name); });
  for (const Piece::Holding& holding : piece.held) note_appearances(holding.piece, spawns, names);
}

}  // namespace

void ArtInUse::add(const ArtInUse& other) {
  appearances.insert(other.appearances.begin(), other.appearances.end());
  for (const auto& [sheet, numbers] : other.tiles) tiles[sheet].insert(numbers.begin(), numbers.end());
  for (const std::uint32_t seed : other.seeds) {
    if (std::ranges::find(seeds, seed) == seeds.end()) seeds.push_back(seed);
  }
}

ArtInUse art_in_use(const Level& level, const Catalog& catalog) {
  ArtInUse used{.seeds = {level.seed}};
  const Resolver resolver(level, catalog);
  Spawns spawns(resolver);
  std::unordered_set<const void*> seen;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (!seen.insert(stack.identity()).second) return;
    for (const Piece& piece : resolver.resolve(stack)) note_appearances(piece, spawns, used.appearances);
  });
  if (const auto program = program_of(level, resolver)) {
    add_made_prefabs(*program, spawns);
    for (const AssignedLook& look : assigned_looks(*program)) used.appearances.insert(look.appearance);
  }
  for (const auto& [name, piece] : spawns.prefabs()) note_appearances(*piece, spawns, used.appearances);
  used.appearances.erase("");
  for (const DecorationLayer& layer : level.decoration) {
    Tile last;
    layer.tiles.each([&](Cell /*cell*/, Tile tile) {
      if (std::exchange(last, tile) != tile) used.tiles[tile.sheet.text()].insert(tile.number);
    });
  }
  return used;
}

bool is_like_bundled(const TextureMap& map, const TextureEntry& entry) {
  return entry.sheet.empty() && !entry.pixels && entry.cell_size.value_or(map.cell_size) == 0 && !entry.pivot &&
         entry.shows_aids.value_or(map.shows_aids);
}

int usual_cell_pixels(const TextureMap& map, SpriteBank& bank) {
  std::map<int, int> uses;
  for (const Sheet& sheet : map.sheets) ++uses[sheet.cell_pixels().width];
  for (const TextureEntry& entry : map.entries) {
    if (is_like_bundled(map, entry)) continue;
    if (const Sheet* sheet = map.find_sheet(entry.sheet)) {
      ++uses[sheet->cell_pixels().width];
    } else if (const int side = entry.cell_size.value_or(map.cell_size); side > 0) {
      ++uses[side];
    } else if (const Sprite sprite = bank.find_image(map, entry, 0)) {
      ++uses[sprite->size.width];
    }
  }
  // So small a picture is a plain colour, to be stretched.
  constexpr int kLeastPixels = 4;
  uses.erase(uses.begin(), uses.lower_bound(kLeastPixels));
  return uses.empty() ? 0 : std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

}  // namespace gridwright
