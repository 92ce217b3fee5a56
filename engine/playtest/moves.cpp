#include "engine/playtest/moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/debug/labels.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::playtest {
namespace {

/// Boards are compared by kind and cell, since rules may move a piece by making another.
struct Placed {
  std::string kind;
  Cell cell;
  bool may_be_moved = false;

  bool operator<(const Placed& other) const {
    return std::tie(kind, cell.y, cell.x) < std::tie(other.kind, other.cell.y, other.cell.x);
  }
};

std::vector<Placed> pieces_but_players(const State& state) {
  const World& world = state.world();
  const Journal none;
  const Labels labels(state, none);
  std::vector<bool> is_player(world.slot_count());
  for (const Entity player : players_of(state)) is_player[player.index] = true;
  std::vector<Placed> pieces;
  world.each_live<Position>([&](Entity entity) {
    if (is_player[entity.index]) return;
    const std::string kind = labels.kind(entity).text();
    pieces.push_back({kind.empty() ? "piece" : kind, world.cell_of(entity),
                      world.has<Pushable>(entity) || state.setup().program != nullptr});
  });
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

std::vector<Placed> without(const std::vector<Placed>& these, const std::vector<Placed>& those) {
  std::vector<Placed> rest;
  std::set_difference(these.begin(), these.end(), those.begin(), those.end(), std::back_inserter(rest));
  return rest;
}

std::string at_text(std::string_view word, std::optional<Cell> cell) {
  return cell ? fmt::format(" {} ({}, {})", word, cell->x, cell->y) : "";
}

/// What a player at `from` did to a piece that has left its cell, or nothing. `came` has the pieces on new cells.
std::string_view verb_for(const Placed& gone, Cell from, Action action, const std::vector<Placed>& came,
                          const World& before) {
  if (action == Action::pick_up) return gone.cell == from ? "picked up" : "";
  if (!is_direction(action) || !gone.may_be_moved) return "";
  const Offset way = kDirections.at(static_cast<std::size_t>(action));
  if (gone.cell != from + way && gone.cell + way != from) return "";
  const bool went_that_way = std::ranges::any_of(came, [&](const Placed& piece) {
    return piece.kind == gone.kind && direction_between(gone.cell, piece.cell) == way;
  });
  if (gone.cell + way == from) return went_that_way ? "pulled" : "";
  return went_that_way || before.any_at<Pushable>(gone.cell) ? "pushed" : "";
}

std::optional<Move> move_of_piece(const State& before, Action action) {
  State after = before;
  step(after, action);
  const std::vector<Placed> old_pieces = pieces_but_players(before);
  const std::vector<Placed> new_pieces = pieces_but_players(after);
  const std::vector<Placed> gone = without(old_pieces, new_pieces);
  const std::vector<Placed> came = without(new_pieces, old_pieces);
  const std::string& name = before.actions().name(action);
  for (const Entity player : players_of(before)) {
    const Cell from = before.world().cell_of(player);
    for (const Placed& piece : gone) {
      const std::string_view verb = verb_for(piece, from, action, came, before.world());
      if (verb.empty()) continue;
      return Move{name, from, piece.cell,
                  printable(fmt::format("{} the {}{}{}", verb, piece.kind, at_text("at", piece.cell),
                                        is_direction(action) ? " " + name : ""))};
    }
  }
  return std::nullopt;
}

Move move_of_player(const Step& before, const Step& after, const std::string& name) {
  const std::string at = at_text("at", before.cell);
  Move move{name, before.cell, before.cell, fmt::format("pressed {}{}", name, at)};
  if (after.effect == Effect::tick) {
    move.action = Playthrough::kTick;
    move.text = "let time pass" + at;
  } else if (after.action == Action::wait) {
    move.text = "waited" + at;
  } else if (after.action == Action::use_key) {
    move.text = "tried a key" + at;
  } else if (is_direction(after.action) && before.cell != after.cell) {
    move.text = fmt::format("moved {}{}", name, at_text("from", before.cell));
  }
  return move;
}

}  // namespace

Move MoveTeller::operator()(const Step& before, const Step& after) {
  Move plain = move_of_player(before, after, table_->name(after.action));
  if (states_ == nullptr) return plain;
  const auto [told, is_new] = told_.try_emplace({before.node, after.action}, std::move(plain));
  if (is_new) told->second = move_of_piece(states_->state_of(before.node), after.action).value_or(told->second);
  return told->second;
}

}  // namespace gridwright::playtest
