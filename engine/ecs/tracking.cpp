#include "engine/ecs/tracking.hpp"

namespace gridwright {

Tracking& Tracking::operator=(const Tracking& other) {
  if (this == &other || (!is_on() && !other.is_on())) return *this;
  index_ = other.is_on() ? other.index_->copy() : nullptr;
  slots_ = other.slots_;
  marks_ = other.marks_;
  written_ = other.written_;
  return *this;
}

void Tracking::start(std::unique_ptr<WorldIndex> index, std::size_t components) {
  index_ = std::move(index);
  slots_.clear();
  marks_.clear();
  written_.assign(components, 0);
}

[[gnu::noinline]] void Tracking::touch(std::uint32_t slot, std::uint8_t how) {
  if (slot >= marks_.size()) [[unlikely]]
    marks_.resize(slot + 1);
  const std::uint8_t before = marks_[slot];
  if (before == kIgnored && how == kMoved) return;
  marks_[slot] = before | how;
  if ((before & (kMoved | kWritten)) == 0) slots_.push_back(slot);
}

[[gnu::noinline]] void Tracking::write(std::uint32_t slot, ComponentId component) {
  written_[component] = 1;
  touch(slot, kWritten);
}

}  // namespace gridwright
