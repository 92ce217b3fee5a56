#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// Something that is worked out from a world's entities, and brought up to date by what has changed since.
class WorldIndex {
 public:
  virtual ~WorldIndex() = default;
  virtual std::unique_ptr<WorldIndex> copy() const = 0;
};

/// A world's index, and what has been written since the index last looked. Undoing counts as writing.
class Tracking {
 public:
  static constexpr std::uint8_t kMoved = 1;
  static constexpr std::uint8_t kWritten = 2;

  Tracking() = default;
  Tracking(const Tracking& other) { *this = other; }
  Tracking(Tracking&&) = default;
  Tracking& operator=(const Tracking& other);
  Tracking& operator=(Tracking&&) = default;
  ~Tracking() = default;

  void start(std::unique_ptr<WorldIndex> index, std::size_t components);
  bool is_on() const { return index_ != nullptr; }
  WorldIndex* index() const { return index_.get(); }

  void touch(std::uint32_t slot, std::uint8_t how);
  void write(std::uint32_t slot, ComponentId component);

  bool is_clean() const { return slots_.empty(); }
  /// Each once. Call `take` for all of them, and then `clear`.
  std::span<const std::uint32_t> slots() const { return slots_; }
  std::uint8_t take(std::uint32_t slot) { return std::exchange(marks_[slot], 0) & (kMoved | kWritten); }
  /// After `take`: the slot's moves are of no interest until it is next written to.
  void ignore_moves(std::uint32_t slot) { marks_[slot] = kIgnored; }
  bool take_written(ComponentId component) { return std::exchange(written_[component], 0) != 0; }
  void clear() { slots_.clear(); }

 private:
  static constexpr std::uint8_t kIgnored = 4;

  std::unique_ptr<WorldIndex> index_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint8_t> marks_;    ///< By slot.
  std::vector<std::uint8_t> written_;  ///< By component.
};

}  // namespace gridwright
