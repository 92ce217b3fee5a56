#include "engine/language/slot_board.hpp"

#include <cstring>

namespace gridwright::language {
namespace {

constexpr std::size_t kSavedSlotBytes = sizeof(std::uint32_t) + sizeof(Occupant);

}  // namespace

SlotBoard::SlotBoard(std::shared_ptr<const SlotRules> rules) : rules_(std::move(rules)) {
  if (!is_used()) return;
  marks_ = rules_->marks.data();
  intent_marks_ = rules_->intent_marks.data();
  layer_bits_ = rules_->layer_bits;
  slots_.resize(rules_->slot_count());
  planes_ = rules_->empty_planes;
  counts_.resize(rules_->plane_count);
  open_ = rules_->ungated;
  awake_.assign(open_[0].size(), ~Word{0});
}

[[gnu::noinline]] void SlotBoard::restamp() {
  for (Slot& slot : slots_) slot.stamp = 0;
  stamp_ = 1;
}

[[gnu::noinline]] std::string slot_bytes(const SlotBoard& board) {
  const std::uint32_t layers = 1U << board.rules().layer_bits;
  std::string bytes;
  for (std::uint32_t slot = 0; slot < board.rules().slot_count(); ++slot) {
    const Occupant occupant = board.occupant(slot);
    if (occupant == (slot < layers ? kVacant : board.occupant(slot - layers))) continue;
    bytes.append(reinterpret_cast<const char*>(&slot), sizeof slot);
    bytes.append(reinterpret_cast<const char*>(&occupant), sizeof occupant);
  }
  return bytes;
}

[[gnu::noinline]] std::vector<Occupant> occupants_in(const SlotRules& rules, std::string_view bytes) {
  const std::uint32_t layers = 1U << rules.layer_bits;
  std::vector<Occupant> occupants(rules.slot_count());
  for (std::uint32_t slot = 0; slot < occupants.size(); ++slot) {
    if (slot >= layers) occupants[slot] = occupants[slot - layers];
    if (bytes.empty() || std::memcmp(bytes.data(), &slot, sizeof slot) != 0) continue;
    std::memcpy(&occupants[slot], bytes.data() + sizeof slot, sizeof(Occupant));
    bytes.remove_prefix(kSavedSlotBytes);
  }
  return occupants;
}

}  // namespace gridwright::language
