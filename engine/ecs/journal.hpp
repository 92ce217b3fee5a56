#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// One write to a world.
struct Change {
  enum class Kind : std::uint8_t { changed, added, removed, created, destroyed };

  Entity entity;
  const Schema* schema = nullptr;  ///< Null when an entity is created or destroyed.
  Symbol system;
  std::uint32_t offset = 0;  ///< Where the journal keeps the rows.
  Kind kind = Kind::changed;

  bool has_before() const { return kind == Kind::changed || kind == Kind::removed; }
  bool has_after() const { return kind == Kind::changed || kind == Kind::added; }
};

/// Every write to the world that it is attached to, in order, with the rows before and after. A write that changes
/// nothing is left out. Destroying an entity removes its components first, each as a change of its own.
class Journal {
 public:
  std::span<const Change> changes() const { return {changes_.data(), size_}; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// Null where the component is absent. Valid until the next write.
  const Word* before(const Change& change) const { return change.has_before() ? &rows_[change.offset] : nullptr; }
  const Word* after(const Change& change) const {
    return change.has_after() ? &rows_[change.offset + change.schema->defaults.size()] : nullptr;
  }

  /// Later writes are put down to this system.
  void set_system(Symbol system) { system_ = system; }
  Symbol system() const { return system_; }

  /// Keeps the first `size` changes. The memory stays, so a warm journal does not allocate.
  void truncate(std::size_t size) {
    if (size >= size_) return;
    rows_used_ = changes_[size].offset;
    size_ = size;
  }
  void clear() { truncate(0); }

  /// Returns room for the row before, followed by room for the row after.
  Word* record(Change::Kind kind, Entity entity, const Schema* schema, std::size_t row_words) {
    const std::size_t offset = rows_used_;
    rows_used_ += 2 * row_words;
    if (size_ == changes_.size() || rows_used_ >= rows_.size()) [[unlikely]]
      grow();
    // Member by member: GCC copies a padded temporary in a way that stalls the processor.
    Change& change = changes_[size_++];
    change.entity = entity;
    change.schema = schema;
    change.system = system_;
    change.offset = static_cast<std::uint32_t>(offset);
    change.kind = kind;
    return &rows_[offset];
  }

 private:
  void grow();

  std::vector<Change> changes_;
  std::vector<Word> rows_;
  std::size_t size_ = 0;
  std::size_t rows_used_ = 0;
  Symbol system_;
};

}  // namespace gridwright
