#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>

#include "engine/solver/solver.hpp"

namespace gridwright {

/// A search's clock, and whether its time is up or it has been cancelled. Any thread may ask.
class Deadline {
 public:
  explicit Deadline(const SolveOptions& options)
      : monitor_(options.monitor), timeout_seconds_(options.timeout_seconds) {}

  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count(); }
  bool is_cancelled() const { return monitor_ != nullptr && monitor_->cancel.load(std::memory_order_relaxed); }
  Limit reached() const {
    if (is_cancelled()) return Limit::cancelled;
    return timeout_seconds_ && seconds() >= *timeout_seconds_ ? Limit::time : Limit::none;
  }
  /// For another search in the time that is left.
  SolveOptions rest_of(SolveOptions options) const {
    if (timeout_seconds_) options.timeout_seconds = *timeout_seconds_ - seconds();
    return options;
  }

 private:
  const SearchMonitor* monitor_;
  std::optional<double> timeout_seconds_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// A moment beyond a deadline, in which a win that has been found can still be written out and replayed.
class GracePeriod {
 public:
  explicit GracePeriod(const Deadline& deadline, double seconds = 0.06) : deadline_(&deadline), seconds_(seconds) {}

  bool is_over() {
    if (deadline_->reached() == Limit::none) return false;
    ends_ = std::min(ends_, deadline_->seconds() + seconds_);
    return deadline_->seconds() >= ends_;
  }

 private:
  const Deadline* deadline_;
  double seconds_;
  double ends_ = std::numeric_limits<double>::infinity();
};

}  // namespace gridwright
