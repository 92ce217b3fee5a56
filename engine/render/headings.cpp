#include "engine/render/headings.hpp"

#include <cstdlib>

#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// None for a move that is not along a row or a column.
std::optional<Offset> way_taken(const State& state, Cell from, Cell to) {
  const Offset way = direction_between(from, to);
  if (way == Offset{}) return std::nullopt;
  return wraps_round(state, to - from) ? -way : way;
}

}  // namespace

bool wraps_round(const State& state, Offset moved) {
  const Size size = state.world().size();
  return state.setup().move.wraps && ((size.width > 2 && std::abs(moved.x) == size.width - 1) ||
                                      (size.height > 2 && std::abs(moved.y) == size.height - 1));
}

void Headings::follow(const State& state, const Journal& journal, std::span<const Change> changes) {
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::destroyed) moved_.erase(change.entity.index);
    if (change.kind != Change::Kind::changed || change.schema->id != component_id<Position>) continue;
    const Cell from = from_row<Position>(journal.before(change));
    const Cell to = from_row<Position>(journal.after(change));
    Moved& moved = note(change.entity, from);
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) == 1 || wraps_round(state, to - from))
      moved.heading = way_taken(state, from, to);
  }
}

void Headings::follow(const State& before, const State& after) {
  for (const Entity piece : after.world().live_entities()) {
    const auto* from = before.world().alive(piece) ? before.world().try_get<Position>(piece) : nullptr;
    const auto* to = after.world().try_get<Position>(piece);
    if (from == nullptr || to == nullptr || Cell(*from) == Cell(*to)) continue;
    Moved& moved = note(piece, *from);
    if (const std::optional<Offset> way = way_taken(after, *from, *to)) moved.heading = way;
  }
}

std::optional<Offset> Headings::heading(Entity piece) const {
  const Moved* moved = find(piece);
  return moved != nullptr ? moved->heading : std::nullopt;
}

std::optional<Cell> Headings::home(Entity piece) const {
  const Moved* moved = find(piece);
  return moved != nullptr ? std::optional(moved->home) : std::nullopt;
}

const Headings::Moved* Headings::find(Entity piece) const {
  const auto found = moved_.find(piece.index);
  return found != moved_.end() && found->second.piece == piece ? &found->second : nullptr;
}

Headings::Moved& Headings::note(Entity piece, Cell from) {
  Moved& moved = moved_[piece.index];
  if (moved.piece != piece) moved = {piece, from};
  return moved;
}

}  // namespace gridwright
