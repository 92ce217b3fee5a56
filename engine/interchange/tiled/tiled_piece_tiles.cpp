#include "engine/interchange/tiled/tiled_piece_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "engine/base/json.hpp"
#include "engine/level/looks.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright::foreign {
namespace {

constexpr int kPieceColumns = 16;
constexpr std::size_t kMostPieceTiles = 2048;
constexpr int kLargestPiecePicture = 2048;

}  // namespace

PieceTiles::PieceTiles(const Level& level, const Resolver& resolver, Painter& painter, WrittenTilesets& tilesets,
                       int side, bool keeps_sizes, Describe describe)
    : level_(&level),
      resolver_(&resolver),
      painter_(&painter),
      tilesets_(&tilesets),
      side_(side),
      keeps_sizes_(keeps_sizes),
      describe_(std::move(describe)),
      main_(&tilesets.add("gridwright", {side, side}, kPieceColumns, kMostPieceTiles)) {
  std::unordered_set<const void*> seen;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (std::ranges::all_of(stack, &EntitySpec::is_plain) || !seen.insert(stack.identity()).second) return;
    for (const Piece& piece : resolver.resolve(stack)) {
      if (const auto link = piece.mutual_link(); link && !link->target.empty())
        named_by_.try_emplace({link->field, link->target}, piece.id);
    }
  });
}

bool PieceTiles::has(Cell cell, Symbol appearance) const {
  return std::ranges::any_of(resolver_->resolve(level_->board.at(cell)), [&](const Piece& piece) {
    return piece.get<Appearance>().value_or(Appearance{}).name == appearance;
  });
}

PieceTiles::Found PieceTiles::find(EntitySpec spec, std::optional<Cell> cell) {
  // The colour of one of a pair depends on its id.
  if (!spec.id.empty() && !resolver_->resolve(spec).mutual_link()) spec.id.clear();
  const std::string key = to_json(spec_to_value(spec));
  auto known = kinds_.find(key);
  if (known == kinds_.end()) {
    if (kinds_.size() >= 2 * kMostPieceTiles) return {};
    Piece piece = resolver_->resolve(spec);
    // A piece whose mutual link is unset is given the one that names it, so that the two share a colour.
    const auto link = piece.mutual_link();
    const auto partner = link && link->target.empty() ? named_by_.find({link->field, piece.id}) : named_by_.end();
    if (partner != named_by_.end()) piece.set_target(*link->schema, *link->field, partner->second);
    const bool varies = painter_->dependence_of({&piece, 1}).on_place;
    known = kinds_.emplace(key, Kind{std::move(piece), varies}).first;
  }
  Kind& kind = known->second;
  if (!kind.depends_on_place && !kind.tiles.empty()) return kind.tiles.begin()->second;
  Surroundings surroundings;
  if (cell) surroundings = {*cell, level_->size(), [this](Cell other, Symbol name) { return has(other, name); }};
  const DrawList list = painter_->draw_cell({&kind.piece, 1}, level_->seed, surroundings);
  std::vector<Sprite> sprites;
  for (const DrawItem& item : list) sprites.push_back(item.sprite);
  const auto [tile, is_new] = kind.tiles.try_emplace(std::move(sprites));
  if (is_new) tile->second = add(spec, span_of(kind.piece), list);
  return tile->second;
}

PieceTiles::Found PieceTiles::add(const EntitySpec& spec, Size span, const DrawList& list) {
  Margins margins;
  if (keeps_sizes_) margins.include(list, {}, span, side_);
  const auto is_too_long = [](Size size) { return std::max(size.width, size.height) > kLargestPiecePicture; };
  if (is_too_long(margins.around(span, side_))) margins = {};
  const Size size = margins.around(span, side_);
  // A wide piece in the bundled art has more pixels than the map can use anyway.
  const auto is_coarse = [&](const DrawItem& item) {
    return item.sprite && item.sprite->size != Size{kSpriteSide, kSpriteSide};
  };
  const bool is_apart = margins != Margins{} ||
                        (keeps_sizes_ && span.area() > 1 && !is_too_long(size) && std::ranges::any_of(list, is_coarse));
  WrittenTileset* tileset = main_;
  if (is_apart) {
    WrittenTileset*& other =
        others_[{span.width, span.height, margins.left, margins.top, margins.right, margins.bottom}];
    if (other == nullptr) {
      other = &tilesets_->add(fmt::format("gridwright {}x{}", size.width, size.height), size, kPieceColumns / 2,
                              kMostPieceTiles);
      other->offset = {-margins.left, margins.bottom};
      other->own = Value::object({{"span", Value::list({span.width, span.height})}});
    }
    tileset = other;
  }
  if (tileset->pictures.size() == tileset->capacity) return {};
  Image picture = render_board(span, side_, [&](Cell cell) { return cell == Cell{} ? list : DrawList{}; }, {margins});
  if (picture.size != tileset->tile) picture = resized(picture, tileset->tile);
  Value tile = describe_(spec);
  tile.members().insert(tile.members().begin(), {"id", tileset->pictures.size()});
  tileset->tiles.push_back(std::move(tile));
  return {tileset->add(std::make_shared<const Image>(std::move(picture))), size, is_apart};
}

}  // namespace gridwright::foreign
