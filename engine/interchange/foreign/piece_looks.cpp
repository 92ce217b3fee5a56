#include "engine/interchange/foreign/piece_looks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/json.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/level/looks.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright::foreign {
namespace {

/// What a transform can hold.
constexpr double kMostStretch = 16;
constexpr double kMostShear = 4;

/// From the unit square to itself.
Affine flipping(std::uint8_t flips) {
  Affine flip;
  if ((flips & Tile::kFlipDiagonal) != 0) flip = {{}, {0, 1}, {1, 0}};
  if ((flips & Tile::kFlipX) != 0) flip = composed({{1, 0}, {-1, 0}, {0, 1}}, flip);
  if ((flips & Tile::kFlipY) != 0) flip = composed({{0, 1}, {1, 0}, {0, -1}}, flip);
  return flip;
}

/// The transform that takes a tile from where the painter would draw it for this piece to `wanted`.
Affine correction(const Piece& piece, const Sheet& sheet, Size pixels, const Affine& wanted) {
  const Orientation turn = sprite_orientation(piece);
  const Size span = span_of(piece);
  const Affine drawn = composed({{}, as_vector(turn.right), as_vector(turn.down)},
                                sprite_place(pixels, sheet.cell_pixels(), span, {}, sheet.offset));
  const Affine unspread = upright({-0.5, -0.5, 1.0 / span.width, 1.0 / span.height});
  return composed(composed(unspread, wanted), drawn.inverse().value_or(Affine{}));
}

Transform transform_of(const Affine& map) {
  const double angle = std::atan2(-map.down.x, map.down.y);
  const Vec2 right{map.right.x * std::cos(angle) + map.right.y * std::sin(angle),
                   map.right.y * std::cos(angle) - map.right.x * std::sin(angle)};
  const auto held = [](double value, double most = kMostStretch) { return tidy(std::clamp(value, -most, most)); };
  return {{held(map.origin.x), held(map.origin.y)},
          std::fmod(tidy(angle * 180 / std::numbers::pi) + 360, 360),
          {held(right.x), held(std::hypot(map.down.x, map.down.y))},
          {0, right.x == 0 ? 0 : held(right.y / right.x, kMostShear)}};
}

bool fits_a_transform(const Affine& map) {
  return std::max({std::abs(map.origin.x), std::abs(map.origin.y), std::hypot(map.right.x, map.right.y),
                   std::hypot(map.down.x, map.down.y)}) <= kMostStretch;
}

void set_transform(EntitySpec& spec, const Transform& had, const Transform& wanted) {
  const auto set_pair = [&](const char* field, Vec2 before, Vec2 after) {
    if (before != after) spec.set("transform", field, Value::list({after.x, after.y}));
  };
  set_pair("offset", had.offset, wanted.offset);
  if (had.rotation != wanted.rotation) spec.set("transform", "rotation", wanted.rotation);
  set_pair("scale", had.scale, wanted.scale);
  set_pair("shear", had.shear, wanted.shear);
}

}  // namespace

void PieceLooks::show(EntitySpec& spec, const Look& look, Offset stand, bool is_tile) {
  if (look.tint.alpha == 0) return hide(spec);
  const bool was_plain = spec.is_plain();
  spec.components.erase("transform");
  const Piece piece = piece_of(spec);
  const Picture& picture = look.picture;
  Affine wanted = composed(picture.frame, flipping(picture.tile.flips));
  wanted.origin = wanted.origin - as_vector(stand);
  Tile tile = picture.tile;
  if (!fits_a_transform(correction(piece, art_->sheet(tile.sheet), picture.pixels, wanted))) {
    tile = art_->sized(tile, picture.pixels,
                       {std::hypot(wanted.right.x, wanted.right.y), std::hypot(wanted.down.x, wanted.down.y)});
  }

  const Appearance appearance = piece.get<Appearance>().value_or(Appearance{});
  const std::string name = art_->appearance_of(tile);
  if (appearance.name.text() != name) spec.set("appearance", "name", name);
  if (appearance.icon) spec.set("appearance", "icon", false);
  if (appearance.background && look.is_raised) spec.set("appearance", "background", false);
  set_transform(spec, piece.get<Transform>().value_or(Transform{}),
                transform_of(correction(piece, art_->sheet(tile.sheet), picture.pixels, wanted)));
  if (look.tint != Rgba{}) spec.set("colour", "tint", colour_text(look.tint));
  if (look.depth != 0 && !piece.has<Depth>()) spec.set("depth", "z", look.depth);
  if (was_plain && is_tile) make_prefab(spec, snake_case(tile.sheet.text()) + "_" + std::to_string(tile.number));
}

void PieceLooks::hide(EntitySpec& spec) {
  const bool was_plain = spec.is_plain();
  spec.set("colour", "tint", colour_text({.alpha = 0}));
  if (was_plain) make_prefab(spec, "unseen");
}

const std::string& PieceLooks::base_of(const std::string& prefab) const {
  const auto found = bases_.find(prefab);
  return found == bases_.end() ? prefab : found->second;
}

Piece PieceLooks::piece_of(const EntitySpec& spec) {
  catch_up();
  const auto decoration = prefabs_.find(spec.prefab);
  const bool is_decoration = resolver_->prefab(spec.prefab) == nullptr && decoration != prefabs_.end();
  return resolver_->resolve(is_decoration ? level_->prefabs[decoration->second].spec : spec);
}

void PieceLooks::make_prefab(EntitySpec& spec, const std::string& ending) {
  std::string& name = names_[to_json(spec_to_value(spec))];
  if (name.empty()) {
    catch_up();
    const std::string stem = spec.prefab + "_" + ending;
    int& uses = uses_[stem];
    do {
      name = ++uses == 1 ? stem : stem + "_" + std::to_string(uses);
    } while (prefabs_.contains(name) || resolver_->prefab(name) != nullptr);
    bases_[name] = spec.prefab;
    level_->prefabs.push_back({name, spec});
  }
  spec = EntitySpec::of(name);
}

void PieceLooks::catch_up() {
  for (std::size_t i = prefabs_.size(); i < level_->prefabs.size(); ++i) prefabs_[level_->prefabs[i].name] = i;
}

}  // namespace gridwright::foreign
