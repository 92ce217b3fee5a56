#pragma once

#include "engine/debug/timeline.hpp"

namespace gridwright {

/// Every value that one field, or one component such as `position`, has along the cursor's branch, later turns too.
/// It serves "why", a watch and a plot.
class History {
 public:
  struct Entry {
    Point point;  ///< Just after the write.
    Symbol system;
    Entity cause;        ///< What hit or teleported it, if the system said.
    std::string before;  ///< Empty where the component is absent, as is the next.
    std::string after;
    double number = 0;  ///< `after`, or NaN if that is no number.
    std::string cause_label{};
    int line = 0;  ///< The rule that wrote it, or that gave the intent by which the piece moved.
  };

  explicit History(Probe probe) : probe_(std::move(probe)) {}

  /// Call it every frame: it replays only turns that it has not seen.
  void update(const Timeline& timeline);

  const Probe& probe() const { return probe_; }
  /// The entity's, even where it does not exist, as a shot does not before it is fired.
  const std::string& label() const { return label_; }
  /// The value at the cursor.
  const Value& value() const { return value_; }
  const std::vector<Entry>& entries() const { return entries_; }
  /// How many entries there are up to the point. The last of them is why the value is what it is there.
  std::size_t count_until(Point point) const;
  /// The number at the end of each turn of the branch, from 0, with NaN where there is none. With more turns than
  /// `samples`, each sample stands for a slice of them and is the value that strays furthest, so spikes show.
  std::vector<float> series(std::size_t samples) const;

 private:
  void scan(const Recording& recording, FieldPath path, int first_turn);
  double number_until(std::size_t count) const { return count == 0 ? first_number_ : entries_[count - 1].number; }

  Probe probe_;
  std::string label_;
  Value value_;
  double first_number_ = 0;
  std::vector<Entry> entries_;
  std::uint64_t timeline_revision_ = 0;
  std::uint64_t recording_revision_ = 0;
  std::uint64_t recording_identity_ = 0;
  std::size_t branch_ = 0;
  int last_turn_ = 0;
  mutable std::vector<float> series_;
};

}  // namespace gridwright
