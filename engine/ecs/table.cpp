#include "engine/ecs/table.hpp"

#include <algorithm>

namespace gridwright {

void Table::insert(const Schema& schema, std::uint32_t slot, const Word* values) {
  if (slot >= capacity_) {
    schema_ = &schema;
    row_words_ = static_cast<std::uint32_t>(schema.defaults.size());
    capacity_ = slot + 1;
    present_.resize(slot / 64 + 1);
    // One spare word, so that a tag's empty row still has an address.
    rows_.resize(std::size_t{capacity_} * row_words_ + 1);
  }
  present_[slot / 64] |= Word{1} << (slot % 64);
  ++count_;
  std::copy_n(values, row_words_, row(slot));
}

}  // namespace gridwright
