#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ecs/position.hpp"
#include "engine/ecs/table.hpp"

namespace gridwright {

/// The entities that no system can change, such as floors and walls. Built once, then shared by every copy of a world.
class Scenery {
 public:
  /// `extra_components` counts those defined at run time, whose ids follow the C++ types'.
  explicit Scenery(Size size, std::size_t extra_components = 0);

  Entity create(Cell cell);
  void add(Entity entity, const Schema& schema, const Word* row);
  /// Builds the index by cell. Nothing is created afterwards.
  void finish();

  Size size() const { return size_; }
  std::uint32_t count() const { return count_; }
  std::size_t table_count() const { return tables_.size(); }
  const Table& table(ComponentId id) const { return tables_[id]; }
  static Entity entity(std::uint32_t slot) { return {slot | Entity::kSceneryBit, 1}; }

  /// The slots on a cell of the board, in order of creation.
  std::span<const std::uint32_t> slots_at(Cell cell) const {
    const unsigned number = size_.number(cell);
    return {by_cell_.data() + starts_[number], by_cell_.data() + starts_[number + 1]};
  }

  /// Whether any scenery on a cell of the board has the component.
  bool any_at(ComponentId id, Cell cell) const {
    const unsigned number = size_.number(cell);
    return ((cell_bits_[bits_start_[id] + number / 64] >> (number % 64)) & 1U) != 0;
  }

 private:
  Cell cell_of(std::uint32_t slot) const { return from_row<Position>(tables_[component_id<Position>].row(slot)); }

  Size size_;
  std::uint32_t count_ = 0;
  std::vector<Table> tables_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> by_cell_;
  /// A bitmap of cells for each component in use, after one of zeros that the others share.
  std::vector<Word> cell_bits_;
  std::vector<std::size_t> bits_start_;
};

}  // namespace gridwright
