#pragma once

#include "engine/solver/slots/slot_level.hpp"

// Which kinds an abstraction tracks and follows. Any choice is sound: these only decide its size and its strength.
namespace gridwright::slots {

/// The players, and the kinds that start with no more than so many pieces and bear on them or on a win. Those
/// that move are left out if they could stand in more ways than there may be states.
KindSet kinds_to_track(const SlotLevel& level, int most_pieces, std::uint32_t most_states);
/// For each condition, the kinds in it that move, but for those that are tracked.
std::vector<KindSet> kinds_to_follow(const SlotLevel& level, const KindSet& tracked);

/// For an abstraction that has outgrown its limits with these states: takes out the kinds that multiply, or else the
/// one that most of the states differ by. False if none is left.
bool drop_guilty(const SlotLevel& level, std::span<const AbstractState> states, KindSet& tracked);

}  // namespace gridwright::slots
