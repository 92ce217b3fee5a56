#include "engine/language/sweeps.hpp"

#include <map>

#include "engine/rules/precedence.hpp"

namespace gridwright::language {
namespace {

Offset step_of(const Intents::Entry& entry) { return kDirections[static_cast<std::size_t>(entry.intent)]; }

std::optional<Entity> obstacle_in_slot(const Round& round, int layer, Cell cell, Entity mover) {
  if (!round.world().size().contains(cell)) return Entity{};
  std::optional<Entity> obstacle;
  round.index->each_on_layer(round.world(), layer, cell, [&](Entity other) {
    if (other != mover) obstacle = other;
  });
  return obstacle;
}

/// What keeps a piece with a collision layer from putting its own cell on `to`. The edge is no entity.
std::optional<Entity> obstacle_on_layer(const Round& round, Entity piece, Cell to) {
  std::optional<Entity> obstacle;
  each_cell_under(round.world(), piece, to, [&](Cell cell) {
    if (!obstacle) obstacle = obstacle_in_slot(round, round.index->entry(piece).layer, cell, piece);
  });
  return obstacle;
}

std::optional<Entity> agent_in_the_way(const World& world, Entity piece, Cell to) {
  std::optional<Entity> agent;
  each_cell_under(world, piece, to, [&](Cell cell) {
    each_covering(world, cell, [&](Entity other) {
      if (other != piece && world.has<Agent>(other) && masks_meet(world, piece, other)) agent = other;
    });
  });
  return agent;
}

bool is_stopped(const Round& round, const Slot& slot, Offset step) {
  const World& world = round.world();
  const Cell to = slot.cell + step;
  if (!slot.piece) return obstacle_in_slot(round, slot.layer, to, {}).has_value();
  if (slot.layer >= 0) return obstacle_on_layer(round, slot.piece, to).has_value();
  if (is_solid(world, to, slot.piece, step)) return true;
  if (room_needed(world, slot.piece) == Room::shared) return false;
  return has_refined_blocking(world) ? agent_in_the_way(world, slot.piece, to).has_value() : world.any_at<Agent>(to);
}

}  // namespace

[[gnu::noinline, gnu::flatten]] void Sweeper::sweep(Round& round) {
  Turn& turn = *round.turn;
  const World& world = turn.world();
  waiting_.clear();
  for (Intents::Entry& entry : round.intents.entries()) {
    const Entity piece = entry.slot.piece;
    if (!is_heading(entry.intent) || (piece && piece == turn.agent())) continue;
    if (piece && !world.has<Position>(piece)) {
      round.intents.set(entry, Intent::none);
      continue;
    }
    if (piece) entry.slot.cell = world.cell_of(piece);
    waiting_.push_back(&entry);
  }
  if (waiting_.size() > 1) {
    const auto place = [](const Intents::Entry* entry) {
      return std::tuple(entry->slot.cell.x, entry->slot.cell.y, static_cast<unsigned>(entry->slot.layer),
                        static_cast<bool>(entry->slot.piece), entry->intent);
    };
    std::ranges::sort(waiting_, [&](const Intents::Entry* a, const Intents::Entry* b) {
      return place(a) != place(b) ? place(a) < place(b) : goes_before(turn.state(), a->slot.piece, b->slot.piece);
    });
  }
  const auto moves = [&](Intents::Entry* entry) {
    const Slot slot = entry->slot;
    const Offset step = step_of(*entry);
    if (is_stopped(round, slot, step)) return false;
    movers_.clear();
    if (slot.piece) {
      movers_.push_back(slot.piece);
    } else {
      round.index->each_on_layer(world, slot.layer, slot.cell, [&](Entity piece) { movers_.push_back(piece); });
      const auto stays = [&](Entity piece) {
        return piece == turn.agent() || piece.is_scenery() || round.slot_of(piece, slot.cell).piece;
      };
      if (std::ranges::any_of(movers_, stays)) return false;
    }
    for (const Entity piece : movers_) turn.move(piece, slot.cell + step, step);
    round.intents.set(*entry, Intent::none);
    return true;
  };
  for (std::size_t before = 0; !waiting_.empty() && std::exchange(before, waiting_.size()) != waiting_.size();) {
    if ((round.matcher.budget -= std::ssize(waiting_)) < 0) [[unlikely]]
      return turn.abandon({.fault = kJam});
    std::size_t kept = 0;
    for (Intents::Entry* entry : waiting_) {
      if (!moves(entry)) waiting_[kept++] = entry;
    }
    waiting_.resize(kept);
  }
}

[[gnu::noinline]] std::uint32_t Sweeper::failed_groups(Round& round) {
  std::uint32_t failed = 0;
  // Of a cell's slots, only the lowest counts.
  std::map<unsigned, std::pair<int, int>> lowest;
  for (const Intents::Entry& entry : round.intents.entries()) {
    if (entry.mark == 0 || !is_heading(entry.intent)) continue;
    if (entry.slot.piece) {
      failed |= 1U << entry.mark;
      continue;
    }
    const std::pair stuck(entry.slot.layer, entry.mark);
    auto& known = lowest.try_emplace(round.world().size().number(entry.slot.cell), stuck).first->second;
    known = std::min(known, stuck);
  }
  for (const auto& [cell, stuck] : lowest) failed |= 1U << stuck.second;
  return failed;
}

[[gnu::noinline]] void Sweeper::note_stuck(Round& round) {
  const World& world = round.world();
  for (const Intents::Entry& entry : round.intents.entries()) {
    Entity piece = entry.slot.piece;
    if (!is_heading(entry.intent)) continue;
    if (!piece)
      round.index->each_on_layer(world, entry.slot.layer, entry.slot.cell, [&](Entity other) { piece = other; });
    if (!world.has<Position>(piece) || piece == round.turn->agent()) continue;
    const Cell to = world.cell_of(piece) + step_of(entry);
    std::optional<Entity> obstacle =
        entry.slot.layer >= 0 ? obstacle_on_layer(round, piece, to) : find_obstacle(world, {piece, to, step_of(entry)});
    if (!obstacle) obstacle = agent_in_the_way(world, piece, to);
    round.turn->note({Note::Kind::blocked, piece, obstacle.value_or(Entity{}), to});
  }
}

}  // namespace gridwright::language
