#include "engine/ecs/scenery.hpp"

#include <numeric>

namespace gridwright {

Scenery::Scenery(Size size, std::size_t extra_components)
    : size_(size), tables_(component_type_count() + extra_components) {}

Entity Scenery::create(Cell cell) {
  const Entity created = entity(count_++);
  const auto row = std::bit_cast<Word>(cell);
  add(created, schema_of<Position>(), &row);
  return created;
}

void Scenery::add(Entity entity, const Schema& schema, const Word* row) {
  tables_[schema.id].insert(schema, entity.slot(), row);
}

void Scenery::finish() {
  starts_.assign(size_.area() + 1, 0);
  for (std::uint32_t slot = 0; slot < count_; ++slot) ++starts_[size_.number(cell_of(slot))];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  by_cell_.resize(count_);
  for (std::uint32_t slot = count_; slot-- > 0;) by_cell_[--starts_[size_.number(cell_of(slot))]] = slot;

  const std::size_t bitmap_words = size_.area() / 64 + 1;
  cell_bits_.assign(bitmap_words, 0);
  bits_start_.assign(tables_.size(), 0);
  for (std::size_t id = 0; id < tables_.size(); ++id) {
    const Table& rows = tables_[id];
    if (rows.count() == 0) continue;
    bits_start_[id] = cell_bits_.size();
    cell_bits_.resize(cell_bits_.size() + bitmap_words);
    for (std::uint32_t slot = rows.next(0); slot != Table::kEnd; slot = rows.next(slot + 1)) {
      const unsigned number = size_.number(cell_of(slot));
      cell_bits_[bits_start_[id] + number / 64] |= Word{1} << (number % 64);
    }
  }
}

}  // namespace gridwright
