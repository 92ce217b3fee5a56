#include "engine/language/slot_mirror.hpp"

#include <algorithm>

#include "engine/rules/identity.hpp"

namespace gridwright::language {
namespace {

Entity live_piece_at(const Round& round, Occupant occupant, Cell cell) {
  const Symbol name = round.program->vocabulary.kinds[static_cast<std::size_t>(kind_of(occupant))].name;
  Entity found;
  round.world().each_live_at(cell, [&](Entity entity) {
    if (const auto* kind = round.world().try_get<Kind>(entity); kind != nullptr && kind->prefab == name) found = entity;
  });
  return found;
}

}  // namespace

[[gnu::noinline]] void SlotMirror::follow(Round& round, std::size_t first, Symbol system, Offset direction) {
  Journal& journal = *round.world().journal();
  const Symbol outer = journal.system();
  if (!system.empty()) journal.set_system(system);
  SlotBoard& board = round.index->slots();
  const SlotRules& rules = board.rules();
  leaving_.clear();
  arriving_.clear();
  board.all_differences(first, [&](SlotBoard::Change change) {
    if (change.before != kVacant)
      leaving_.push_back({change.before, change.slot, live_piece_at(round, change.before, rules.cell_of(change.slot))});
    if (board.occupant(change.slot) != kVacant) arriving_.push_back({board.occupant(change.slot), change.slot});
    return true;
  });
  std::erase_if(leaving_, [](const Piece& piece) { return !piece.entity; });
  const auto order = [](const Piece& piece) { return std::pair(piece.occupant, piece.slot); };
  std::ranges::sort(leaving_, {}, order);
  std::ranges::sort(arriving_, {}, order);
  auto partner = arriving_.begin();
  for (const Piece& piece : leaving_) {
    while (partner != arriving_.end() && partner->occupant < piece.occupant) ++partner;
    if (partner != arriving_.end() && partner->occupant == piece.occupant) {
      (partner++)->entity = piece.entity;
    } else {
      round.world().destroy(piece.entity);
    }
  }
  for (const Piece& piece : arriving_) {
    const Cell cell = rules.cell_of(piece.slot);
    if (piece.entity) {
      round.turn->move(piece.entity, cell, direction);
    } else {
      make_piece(*round.turn, blueprint_of(round.turn->state().setup(), kind_of(piece.occupant)), cell);
    }
  }
  journal.set_system(outer);
}

[[gnu::noinline]] void SlotMirror::tell_intent(Round& round, std::uint32_t slot, Intent intent) {
  const SlotRules& rules = round.index->slots().rules();
  round.intents.set({{}, rules.cell_of(slot), rules.outline->layers[rules.layer_of(slot)].number}, intent);
}

}  // namespace gridwright::language
