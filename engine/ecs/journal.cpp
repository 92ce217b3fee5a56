#include "engine/ecs/journal.hpp"

namespace gridwright {

void Journal::grow() {
  constexpr std::size_t kSpare = 16;
  if (size_ == changes_.size()) changes_.resize(2 * size_ + kSpare);
  if (rows_used_ >= rows_.size()) rows_.resize(2 * rows_used_ + kSpare);
}

}  // namespace gridwright
