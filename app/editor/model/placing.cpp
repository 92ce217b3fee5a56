#include "app/editor/model/placing.hpp"

#include <algorithm>
#include <limits>

#include "app/editor/model/shapes.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

bool is_wall(const Piece& piece) { return layer_of(piece) == Layer::terrain && piece.has<Blocking>(); }

/// What takes no room, and may as well be on a wall.
bool is_marker(const Piece& piece) {
  return layer_of(piece) == Layer::items && !piece.has<Blocking>() && is_placed_as(piece, Placing::marker);
}

int usual_height(const Piece& piece) {
  if (is_ground(piece)) return 0;
  if (layer_of(piece) == Layer::terrain) return is_placed_as(piece, Placing::cable) ? 2 : 1;
  return 2 + static_cast<int>(layer_of(piece));
}

bool usually_displaces(const Piece& added, const Piece& old) {
  if (is_marker(added) || is_marker(old)) return is_marker(added) && is_marker(old) && added.prefab == old.prefab;
  if (is_wall(added)) return !is_ground(old);
  if (is_wall(old)) return true;
  const Layer layer = layer_of(added);
  if (layer == layer_of(old)) {
    if (layer != Layer::items) return usual_height(added) == usual_height(old);
    const bool is_pick_up = is_placed_as(added, Placing::pick_up);
    return is_pick_up == is_placed_as(old, Placing::pick_up) && (!is_pick_up || added.prefab == old.prefab);
  }
  // A door and an actor do not share a cell.
  const auto is_door = [](const Piece& piece) { return layer_of(piece) == Layer::items && piece.has<Blocking>(); };
  return (is_door(added) && layer_of(old) == Layer::actors) || (is_door(old) && layer == Layer::actors);
}

bool needs_floor(const Piece& piece) {
  return !is_ground(piece) && (!is_wall(piece) || is_placed_as(piece, Placing::fragile));
}

bool stands_alike(const Piece& a, const Piece& b) {
  return sprite_orientation(a).right == sprite_orientation(b).right &&
         sprite_orientation(a).down == sprite_orientation(b).down;
}

}  // namespace

int Placer::height_of(const Piece& piece) const {
  if (objects_.empty()) return usual_height(piece);
  return objects_.of(piece.prefab).value_or(std::numeric_limits<int>::max());
}

bool Placer::displaces(const Piece& added, const Piece& old) const {
  const std::optional<int> layer = objects_.of(added.prefab);
  return layer || objects_.of(old.prefab) ? layer == objects_.of(old.prefab) : usually_displaces(added, old);
}

bool Placer::is_bottom(const Piece& piece) const {
  return objects_.empty() ? is_ground(piece) : objects_.is_background(piece.prefab);
}

bool Placer::is_protected(const Piece& piece) const { return piece.has<Agent>() || !layers_->can_edit(piece); }

std::optional<Stack> Placer::painted(const Stack& stack, const EntitySpec& brush) const {
  const Piece added = resolver_->resolve(brush);
  if (!layers_->can_edit(added)) return std::nullopt;
  const std::vector<Piece>& pieces = resolver_->resolve(stack);
  bool has_twin = false;
  std::size_t displaced = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!displaces(added, pieces[i])) continue;
    if (is_protected(pieces[i])) return std::nullopt;
    ++displaced;
    // Painting over one of the same kind keeps its id and links.
    has_twin = has_twin || (stack[i].prefab == brush.prefab &&
                            (stack[i].components == brush.components ||
                             (brush.is_plain() && layer_of(added) == Layer::items && stands_alike(added, pieces[i]))));
  }
  if (has_twin && displaced == 1) return stack;
  std::vector<EntitySpec> specs = stack.specs();
  drop(specs, brush);
  if (objects_.empty() && needs_floor(added) && layers_->can_edit(Layer::terrain) &&
      std::ranges::none_of(pieces, is_ground)) {
    add(specs, EntitySpec::of("floor"));
  }
  return Stack(std::move(specs));
}

std::size_t Placer::drop(std::vector<EntitySpec>& specs, const EntitySpec& spec) const {
  const Piece added = resolver_->resolve(spec);
  std::erase_if(specs, [&](const EntitySpec& old_spec) {
    const Piece old = resolver_->resolve(old_spec);
    return displaces(added, old) && !is_protected(old);
  });
  return add(specs, spec);
}

std::size_t Placer::add(std::vector<EntitySpec>& specs, const EntitySpec& spec) const {
  const int height = height_of(resolver_->resolve(spec));
  std::size_t place = specs.size();
  while (place > 0 && height_of(resolver_->resolve(specs[place - 1])) > height) --place;
  specs.insert(specs.begin() + static_cast<std::ptrdiff_t>(place), spec)->file_index = -1;
  return place;
}

Stack Placer::erased(const Stack& stack, bool everything) const {
  const std::vector<Piece>& pieces = resolver_->resolve(stack);
  const std::optional<std::size_t> topmost = top(stack);
  std::vector<EntitySpec> specs;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool goes = everything ? layers_->can_edit(pieces[i]) : i == topmost && !is_bottom(pieces[i]);
    if (!goes) specs.push_back(stack[i]);
  }
  if (specs.size() == stack.size()) return stack;
  if (!objects_.empty()) return objects_.settled(Stack(std::move(specs)));
  // A wall with no floor under it would leave a hole.
  if (specs.empty() && !everything && is_wall(pieces.front())) specs.push_back(EntitySpec::of("floor"));
  return Stack(std::move(specs));
}

std::optional<std::size_t> Placer::top(const Stack& stack) const {
  const std::vector<Piece>& pieces = resolver_->resolve(stack);
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (layers_->can_edit(pieces[i]) && (!best || height_of(pieces[i]) >= height_of(pieces[*best]))) best = i;
  }
  return best;
}

std::optional<Spot> spot_under_pointer(const Document& document, const Layers& layers, Cell cell) {
  const Placer placer(document, layers);
  const std::optional<std::size_t> top = placer.top(document.level().board.at(cell));
  const std::optional<Spot> wide = document.index().reaching_over(cell);
  if (wide && layers.can_edit(document.piece(*wide)) &&
      (!top || placer.height_of(document.piece({cell, *top})) < placer.height_of(document.piece(*wide))))
    return wide;
  return top ? std::optional(Spot{cell, *top}) : std::nullopt;
}

std::vector<Cell> cells_under(const Document& document, Spot spot) {
  return box_cells(Box::from(spot.cell, span_of(document.piece(spot))), document.level().size(), true);
}

}  // namespace gridwright::editor
