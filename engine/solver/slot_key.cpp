#include "engine/solver/slot_key.hpp"

#include <bit>

#include "engine/language/checkpoints.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {
namespace {

/// Enough for all the boards that Checkpoints has room for.
constexpr std::uint32_t kCheckpointBits = 24;

Word checkpoint_of(const State& state) {
  const auto* checkpoint = state.world().try_get<language::Checkpoint>(State::kGameEntity);
  return checkpoint != nullptr ? static_cast<Word>(checkpoint->number) : 0;
}

}  // namespace

SlotKey::SlotKey(State& start) : codes_(start.setup().program->vocabulary.kinds.size() + 1) {
  const language::SlotBoard& board = slots_of(start);
  const language::SlotRules& rules = board.rules();
  first_bits_.assign(rules.slot_count(), kNoBits);
  for (const language::SlotOutline::Layer& kinds : rules.outline->layers) {
    Layer& layer = layers_.emplace_back();
    for (const language::Occupant occupant : kinds.occupants) {
      if (rules.stand_ins[occupant] != occupant) continue;
      codes_[occupant] = static_cast<std::uint16_t>(layer.occupants.size());
      layer.occupants.push_back(occupant);
    }
    layer.width = static_cast<std::uint32_t>(std::bit_width(layer.occupants.size() - 1));
  }
  const language::Commands& commands = start.setup().program->commands;
  if (!commands.restart || !commands.checkpoint) return;
  owners_.resize(bits_ = kCheckpointBits);
  checkpoint_mask_ = (Word{1} << kCheckpointBits) - 1;
  first_checkpoint_ = checkpoint_of(start);
}

[[gnu::noinline]] void SlotKey::add_bits(std::uint32_t slot, std::uint32_t width) {
  if (bits_ % 64 + width > 64) bits_ += 64 - bits_ % 64;
  first_bits_[slot] = bits_;
  owners_.resize(bits_);
  owners_.resize(bits_ += width, slot);
}

bool SlotKey::pack_as_it_is(State& state, Word* key) const {
  language::SlotBoard& board = slots_of(state);
  if (checkpoint_mask_ != 0) key[0] = (key[0] & ~checkpoint_mask_) | (checkpoint_of(state) ^ first_checkpoint_);
  return board.all_differences(0, [&](language::SlotBoard::Change change) {
    const std::uint32_t bit = first_bits_[change.slot];
    if (bit != kNoBits)
      key[bit / 64] ^= (Word{codes_[change.before]} ^ codes_[board.occupant(change.slot)]) << (bit % 64);
    return bit != kNoBits;
  });
}

bool SlotKey::pack(State& state, const Word* parent, Word* key) {
  const std::size_t room = words();
  copy_key(parent, room, key);
  if (pack_as_it_is(state, key)) [[likely]]
    return true;
  language::SlotBoard& board = slots_of(state);
  board.all_differences(0, [&](language::SlotBoard::Change change) {
    if (first_bits_[change.slot] == kNoBits) add_bits(change.slot, layers_[board.rules().layer_of(change.slot)].width);
    return true;
  });
  return words() == room && pack(state, parent, key);
}

void SlotKey::unpack(State& state, Word* current, const Word* wanted) const {
  language::SlotBoard& board = slots_of(state);
  if (((current[0] ^ wanted[0]) & checkpoint_mask_) != 0) {
    const Word number = (wanted[0] & checkpoint_mask_) ^ first_checkpoint_;
    const Row row = to_row(language::Checkpoint{static_cast<int>(number)});
    state.world().restore_row(State::kGameEntity.index, schema_of<language::Checkpoint>(),
                              number != 0 ? row.data() : nullptr);
    current[0] ^= (current[0] ^ wanted[0]) & checkpoint_mask_;
  }
  for (std::size_t word = 0, count = words(); word < count; ++word) {
    for (Word rest = std::exchange(current[word], wanted[word]) ^ wanted[word]; rest != 0;) {
      const std::uint32_t slot = owners_[word * 64 + static_cast<std::size_t>(std::countr_zero(rest))];
      const Layer& layer = layers_[board.rules().layer_of(slot)];
      const std::uint32_t shift = first_bits_[slot] % 64;
      const Word difference = (rest >> shift) & ((Word{1} << layer.width) - 1);
      rest ^= difference << shift;
      board.put(slot, layer.occupants[codes_[board.occupant(slot)] ^ difference]);
    }
  }
}

}  // namespace gridwright
