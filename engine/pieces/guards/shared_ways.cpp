#include "engine/pieces/guards/shared_ways.hpp"

namespace gridwright {
namespace {

/// Each field is as large as the board.
constexpr std::size_t kMostFieldCells = 1U << 24U;

}  // namespace

[[gnu::noinline]] SharedWays::Field* SharedWays::field(const World& world, Entity walker, Cell goal,
                                                       std::uint8_t variant) {
  if (world.has<Footprint>(walker) || is_player(world, walker)) return nullptr;
  const auto* masks = world.try_get<Collision>(walker);
  const auto mask = static_cast<std::uint64_t>(masks != nullptr ? masks->from : Collision::kAllBits);
  const std::uint64_t key = std::uint64_t{world.size().number(goal)} << 32U | mask << 16U |
                            std::uint64_t{variant} << 1U | (room_needed(world, walker) == Room::own ? 1U : 0U);
  if (!index_.find(key)) {
    index_.add(key, static_cast<std::uint32_t>(askers_.size()));
    askers_.emplace_back();
  }
  Askers& askers = askers_[*index_.find(key)];
  if (++askers.count > kAskersAlone && askers.field == nullptr &&
      (in_use_ + 1) * world.size().area() <= kMostFieldCells) {
    if (in_use_ == fields_.size()) fields_.emplace_back();
    askers.field = &fields_[in_use_++];
    askers.field->reset(world.size(), goal);
    askers.field->a_star.reset();
  }
  return askers.field;
}

}  // namespace gridwright
